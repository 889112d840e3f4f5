-- Shared by the scripts beside it: sends a request for each shopper in turn, and
-- starts again after the last.

local resource, content = ...

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local report = dofile(here .. "report.lua")
local shoppers = dofile(here .. "shoppers.lua")

local count, request_of
local sent = 0

function init(args)
  count, request_of = shoppers.load(args, resource, content)
end

function request()
  sent = sent % count + 1
  return request_of(sent)
end

function done(summary, latency)
  local failed = summary.errors.status
  report(summary, latency, {
    answers = { ok = summary.requests - failed, error = failed },
    seconds = summary.duration / 1e6,
    cpu_seconds = os.clock(),
  })
end
