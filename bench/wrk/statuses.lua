-- Shared by the scripts beside it: the done hook of one that has no response hook.
-- wrk then sorts the answers only into statuses below 400 ("ok") and the rest ("error").

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local report = dofile(here .. "report.lua")

return function(summary, latency)
  local failed = summary.errors.status
  report(summary, latency, {
    answers = { ok = summary.requests - failed, error = failed },
    seconds = summary.duration / 1e6,
    cpu_seconds = os.clock(),
  })
end
