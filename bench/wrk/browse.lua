-- Reads a sale's JSON and its page in turn. Every other request asks for a sale
-- that does not exist, and never for the same one twice.
--
--   wrk -t1 -c256 -d5s -s bench/wrk/browse.lua http://127.0.0.1:8080 -- SALE_ID 256 PAUSE_MS
--
-- The second argument repeats -c. Each connection waits PAUSE_MS on average
-- before a request. Like read.lua it has no response hook: the answers are "ok"
-- as long as half of them are refusals, and any beyond that are "error".

local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local report = dofile(here .. "report.lua")

local paths = { "/api/v1/sales/", "/sales/" }
local first_missing_id = 1000000
local sale_id, tail, thread
local sent = 0

function setup(only_thread)
  thread = only_thread
end

function init(args)
  sale_id, connections = args[1], tonumber(args[2])
  tail = " HTTP/1.1\r\nHost: " .. wrk.headers["Host"] .. "\r\nAccept-Encoding: gzip\r\n\r\n"
  local pause = tonumber(args[3])
  if pause > 0 then
    -- Equal pauses would keep the connections in step, and send bursts.
    delay = function() return math.random(0, 2 * pause) end
  end
end

function request()
  sent = sent + 1
  local id = sent % 2 == 0 and sale_id or first_missing_id + sent
  return "GET " .. paths[math.floor(sent / 2) % 2 + 1] .. id .. tail
end

function done(summary, latency)
  local refused = summary.errors.status
  -- The run ends with up to one request in flight on each connection, and wrk
  -- draws one more at the start that it never sends.
  local slack = thread:get("connections") + 1
  local wrong = math.max(0, math.abs(summary.requests - 2 * refused) - slack)
  report(summary, latency, {
    answers = { ok = summary.requests - wrong, error = wrong },
    seconds = summary.duration / 1e6,
    cpu_seconds = os.clock(),
  })
end
