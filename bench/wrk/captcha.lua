-- Asks for one captcha for each shopper. It takes the arguments of purchase.lua,
-- with an open sale that has a captcha.
--
--   wrk -t1 -c256 -d60s --timeout 30s -s bench/wrk/captcha.lua http://127.0.0.1:8080 -- tokens.txt SALE_ID 5

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
assert(loadfile(here .. "once.lua"))("captchas", "{}")
