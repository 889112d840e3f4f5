-- Exchanges each of a merchant's signed tokens for a session, once.
--
--   wrk -t1 -c256 -d60s --timeout 30s -s bench/wrk/exchange.lua http://127.0.0.1:8080 -- jwts.txt - 5
--
-- It takes the arguments of purchase.lua, with one JWT a line in the file, and anything in place of the sale.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local shoppers = dofile(here .. "shoppers.lua")

assert(loadfile(here .. "once.lua"))(nil, nil, function(args)
  local tokens = shoppers.read(args)
  local head = ("POST /api/v1/sessions/exchange HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: "):format(wrk.headers["Host"])
  return #tokens, function(n)
    local body = '{"token":"' .. tokens[n] .. '"}'
    return head .. #body .. "\r\n\r\n" .. body
  end
end)
