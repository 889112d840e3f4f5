-- Joins a waiting room once for each shopper, with wishes. It takes the arguments of join.lua,
-- for a sale without a captcha. The variable VARIANTS lists the wishes, with commas between them.

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local wishes = (os.getenv("VARIANTS") or ""):gsub("%d+", '"%0"')
assert(loadfile(here .. "once.lua"))("queue", '{"wishes":[' .. wishes .. "]}")
