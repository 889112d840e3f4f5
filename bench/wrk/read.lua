-- Reads one public address over and over, accepting gzip as a browser does.
--
--   wrk -t1 -c256 -d5s -s bench/wrk/read.lua http://127.0.0.1:8080/api/v1/sales/SALE_ID
--
-- It has no request or response hook, so wrk spends as little as it can on
-- each request.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")

wrk.headers["Accept-Encoding"] = "gzip"

done = dofile(here .. "statuses.lua")
