-- Sends three purchases for each shopper, each for another product of one sale.
-- It takes the arguments of purchase.lua, for a sale without gates whose max_orders is at least 3.
-- The variable VARIANTS lists the sale's variants, three to a product, with commas between them.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local shoppers = dofile(here .. "shoppers.lua")

-- A group of shoppers all buy once before any of them buys again, so a repeat finds the earlier order on disk.
local ORDERS, SIZES, GROUP = 3, 3, 1000

local function load(args)
  local tokens = shoppers.read(args)
  local bodies = {}
  for variant in (os.getenv("VARIANTS") or ""):gmatch("%d+") do
    local body = '{"variant_id":"' .. variant .. '"}'
    bodies[#bodies + 1] = "\r\nContent-Type: application/json\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
  end
  local products, group = math.floor(#bodies / SIZES), math.min(GROUP, #tokens)
  shoppers.check(products >= ORDERS, "VARIANTS must list the variants of at least three products")
  local before_token = ("POST /api/v1/sales/%s/orders HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer "):format(args[2], wrk.headers["Host"])
  local before_key = ("\r\nIdempotency-Key: wrk-%d-"):format(os.time())
  return (#tokens - #tokens % group) * ORDERS, function(n)
    local pass = math.floor((n - 1) / group)
    local shopper = math.floor(pass / ORDERS) * group + (n - 1) % group
    local product = (shopper + pass % ORDERS) % products
    local size = math.floor(shopper / products) % SIZES
    return before_token .. tokens[shopper + 1] .. before_key .. n .. bodies[product * SIZES + size + 1]
  end
end

assert(loadfile(here .. "once.lua"))("orders", nil, load)
