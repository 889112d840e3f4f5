-- Takes each shopper through several steps, and counts as "done" those who get
-- through all. It takes the arguments of purchase.lua, and these variables:
--
--   STEPS        some of buy, checkout, pay, paid and cancel, with commas between them
--                (by default buy,checkout,pay,paid; pay starts a bank transfer)
--   ADMIN_TOKEN  a manager's token, for the step paid
--   RATE         journeys a second (by default, as many as the shop takes)
--
--   seckill loadtest shoppers --count 200000 --sale SALE_ID > tokens.txt
--   STEPS=buy,checkout,pay wrk -t1 -c256 -d60s --timeout 30s -s bench/wrk/journey.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID 5
--
-- Each line of the file has a token and its pass. A sale without gates can do with
-- the shopper's id for a pass. If the first step is not buy, the id of their order stands there.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local shoppers = dofile(here .. "shoppers.lua")
local check = shoppers.check

local ADDRESS = '{"email":"shopper@example.com","name":"A Shopper","line1":"1 Market Street",' ..
  '"city":"Berlin","postcode":"10115","country":"DE"}'

local steps = {}
for step in (os.getenv("STEPS") or "buy,checkout,pay,paid"):gmatch("[^,]+") do
  steps[#steps + 1] = step
end

local BASE64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

-- wrk does not say which request an answer belongs to, so an order is matched to its
-- shopper by their id. That is the first 64 bits of a pass, which 11 characters hold.
local function shopper_of(pass)
  local function bits(at) return BASE64URL:find(pass:sub(at, at), 1, true) - 1 end
  local id = 0LL
  for at = 1, 10 do
    id = id * 64 + bits(at)
  end
  return tostring(id * 16 + math.floor(bits(11) / 4)):match("%d+")
end

local function load(args)
  local passes = {}
  local host, admin = wrk.headers["Host"], os.getenv("ADMIN_TOKEN")
  local function post(path, token, body)
    return "POST /api/v1" .. path .. " HTTP/1.1\r\nHost: " .. host .. "\r\nAuthorization: Bearer " .. token ..
      "\r\nIdempotency-Key: journey\r\nContent-Type: application/json\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
  end
  local requests = {
    buy = function(id, token) return post("/sales/" .. args[2] .. "/orders", token, '{"pass":"' .. (passes[id] or "") .. '"}') end,
    checkout = function(order, token) return post("/orders/" .. order .. "/checkout", token, ADDRESS) end,
    pay = function(order, token) return post("/orders/" .. order .. "/payments", token, '{"method":"bank_transfer"}') end,
    paid = function(order) return post("/admin/orders/" .. order .. "/mark-paid", admin, "") end,
    cancel = function(order, token) return post("/orders/" .. order .. "/cancel", token, "") end,
  }
  for _, step in ipairs(steps) do
    check(requests[step], "there is no step " .. step)
    check(step ~= "paid" or admin, "the step paid needs ADMIN_TOKEN")
  end

  local ids, tokens, done = {}, {}, {}
  local all, words = shoppers.read(args)
  for n, word in ipairs(words) do
    check(word ~= "", "each line must hold a token and a pass: make them with --sale")
    local id = word
    if not word:match("^[%dSN]+$") then
      id = shopper_of(word)
      passes[id] = word
    end
    ids[n], tokens[id] = id, all[n]
  end
  local function first(n)
    return requests[steps[1]](ids[n], tokens[ids[n]])
  end
  local function follow(body)
    local order = body:match('"(S%d+N%d+)"')
    tokens[order] = tokens[order] or tokens[body:match('"user_id":"(%d+)"')]
    done[order] = (done[order] or 0) + 1
    local step = steps[done[order] + 1]
    return step and requests[step](order, tokens[order])
  end
  return #ids, first, follow
end

local rate = tonumber(os.getenv("RATE") or "")
assert(loadfile(here .. "once.lua"))(nil, nil, load, rate and rate * #steps)
