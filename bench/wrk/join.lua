-- Joins a waiting room once for each shopper. It takes the arguments of
-- purchase.lua, with a sale of the mode queue.
--
--   wrk -t1 -c256 -d60s --timeout 30s -s bench/wrk/join.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID 5

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
assert(loadfile(here .. "once.lua"))("queue", "{}")
