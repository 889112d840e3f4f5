-- Sends purchases, each with an Idempotency-Key, to a sale that is sold out.
--
--   wrk -t1 -c256 -d5s -s bench/wrk/refusal.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID
--
-- It takes the shoppers in turn, and starts again after the last. Like read.lua
-- it has no response hook, so it sorts the answers only into "ok" and "error";
-- the metric seckill_purchases_total tells the refusals apart.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
assert(loadfile(here .. "repeat.lua"))("orders", '{"quantity":1}')
