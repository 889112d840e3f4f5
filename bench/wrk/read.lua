-- Reads one public address over and over, accepting gzip as a browser does.
--
--   wrk -t1 -c256 -d5s -s bench/wrk/read.lua http://127.0.0.1:8080/api/v1/sales/SALE_ID
--
-- It has no request or response hook, so wrk spends as little as it can on
-- each request. wrk then sorts the answers only into statuses below 400 ("ok")
-- and the rest ("error").

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local report = dofile(here .. "report.lua")

wrk.headers["Accept-Encoding"] = "gzip"

function done(summary, latency)
  local failed = summary.errors.status
  report(summary, latency, {
    answers = { ok = summary.requests - failed, error = failed },
    seconds = summary.duration / 1e6,
    cpu_seconds = os.clock(),
  })
end
