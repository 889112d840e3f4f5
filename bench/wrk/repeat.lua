-- Shared by the scripts beside it: sends a request for each shopper in turn, and
-- starts again after the last.

local resource, content = ...

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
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

done = dofile(here .. "statuses.lua")
