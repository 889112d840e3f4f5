-- Shared by the scripts beside it: sends a request for each shopper in turn, and
-- starts again after the last.

local resource, content = ...

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local shoppers = dofile(here .. "shoppers.lua")

local requests = {}
local sent = 0

-- The requests are built ahead, so that wrk takes little from the cores that it shares.
function init(args)
  local count, request_of = shoppers.load(args, resource, content)
  for n = 1, count do
    requests[n] = request_of(n)
  end
end

function request()
  sent = sent % #requests + 1
  return requests[sent]
end

done = dofile(here .. "statuses.lua")
