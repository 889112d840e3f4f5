-- Asks for each shopper's place in a waiting room that they have joined. It takes
-- the arguments of refusal.lua, and sorts the answers as that does.
--
--   wrk -t1 -c256 -d5s -s bench/wrk/place.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
assert(loadfile(here .. "repeat.lua"))("queue")
