-- Takes each shopper through several steps, and counts as "done" those who get
-- through all. It takes the arguments of purchase.lua, and these variables:
--
--   STEPS        some of buy, checkout, pay, paid and cancel, with commas between them
--                (by default buy,checkout,pay,paid; pay starts a bank transfer)
--   ADMIN_TOKEN  a manager's token, for the step paid
--   RATE         journeys a second (by default, as many as the shop takes)
--
-- Each line of the file has a token, a space, and the shopper's id. If the
-- first step is not buy, it has the id of their order instead.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local check = dofile(here .. "shoppers.lua").check

local ADDRESS = '{"email":"shopper@example.com","name":"A Shopper","line1":"1 Market Street",' ..
  '"city":"Berlin","postcode":"10115","country":"DE"}'

local steps = {}
for step in (os.getenv("STEPS") or "buy,checkout,pay,paid"):gmatch("[^,]+") do
  steps[#steps + 1] = step
end

local function load(args)
  check(args[2], "usage: wrk ... URL -- FILE SALE_ID")
  local host, admin = wrk.headers["Host"], os.getenv("ADMIN_TOKEN")
  local function post(path, token, body)
    return "POST /api/v1" .. path .. " HTTP/1.1\r\nHost: " .. host .. "\r\nAuthorization: Bearer " .. token ..
      "\r\nIdempotency-Key: journey\r\nContent-Type: application/json\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
  end
  local requests = {
    buy = function(_, token) return post("/sales/" .. args[2] .. "/orders", token, '{"quantity":1}') end,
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
  for line in io.lines(args[1]) do
    local token, id = line:match("(%S+) (%S+)")
    check(token, "each line must hold a token and an id")
    ids[#ids + 1], tokens[id] = id, token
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
