-- Sends one purchase for each shopper, each with its own Idempotency-Key.
--
--   seckill loadtest shoppers --count 200000 --sale SALE_ID > tokens.txt
--   wrk -t1 -c256 -d60s --timeout 30s -s bench/wrk/purchase.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID 5
--
-- Arguments:
--   1  a file with one session token a line, and after it a pass if the sale has gates
--   2  the id of a sale with one item, or of several sales without gates, with
--      commas between them, to which the shoppers are dealt in turn
--   3  the seconds to send for (optional; by default, until the shoppers run out)
--   4  a path; sending stops once a file is there (optional)
--
-- No shopper is used twice: if they run out, the run ends there and reports
-- "ran_out". When it stops sending, the script waits for the answers still on
-- their way and then ends wrk, so the 201s that it counts equal the new orders.
-- Make -d longer than the run; if it cuts in, "unanswered" says how many
-- purchases have an unknown outcome.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
assert(loadfile(here .. "once.lua"))("orders", '{"quantity":1}')
