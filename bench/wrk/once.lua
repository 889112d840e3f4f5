-- Shared by the scripts beside it: posts to a sale once for each shopper, and
-- counts every answer. purchase.lua describes the arguments and how a run ends.

--
-- journey.lua also gives its own way to load the shoppers. That returns a third
-- function, which takes a good answer's body and gives the shopper's next request, if any.
local resource, content, load, requests_per_second = ...

local ffi = require("ffi")
local here = debug.getinfo(1, "S").source:match("^@(.-)[^/]*$")
local report = dofile(here .. "report.lua")
local shoppers = dofile(here .. "shoppers.lua")

ffi.cdef([[
  typedef struct { long seconds; int microseconds; int padding; } timeval;
  int gettimeofday(timeval *now, void *zone);
  int getpid(void);
  int kill(int pid, int signal);
]])

local SIGINT = 2
local STOP_CHECK_SECONDS = 0.1
local clock = ffi.new("timeval")

-- Lua's own clock counts whole seconds.
local function now()
  ffi.C.gettimeofday(clock, nil)
  return tonumber(clock.seconds) + clock.microseconds / 1e6
end

-- wrk calls setup and done in one Lua state, and the other hooks in the
-- thread's. Only globals pass between the two, and only as flat values.
local sender
answers, unanswered, ran_out, seconds, cpu_at_start = {}, 0, false, 0, 0

function setup(thread)
  shoppers.check(not sender, "use -t1, because a second thread would send the same shoppers")
  sender = thread
end

local count, post, follow
local next_steps = {}
local sent = 0
local send_for, started, stop_file

function init(args)
  count, post, follow = (load or shoppers.load)(args, resource, content)
  send_for = args[3] == nil and math.huge or tonumber(args[3])
  shoppers.check(send_for and send_for > 0, "SECONDS must be a number above zero")
  stop_file = args[4]
  cpu_at_start = os.clock()
  if requests_per_second then
    local due = 0
    -- wrk asks this how many milliseconds to wait before each request.
    function delay()
      due = math.max(due + 1 / requests_per_second, now())
      return (due - now()) * 1000
    end
  end
end

local next_stop_check = 0

local function heed_stop_file()
  if stop_file and seconds >= next_stop_check then
    next_stop_check = seconds + STOP_CHECK_SECONDS
    local file = io.open(stop_file)
    if file then
      file:close()
      send_for = 0
    end
  end
end

local function sending()
  return not ran_out and seconds < send_for
end

function request()
  -- wrk makes its first call only to check the syntax, and sends nothing.
  if not started then
    started = now()
    return post(1)
  end
  if #next_steps > 0 then
    return table.remove(next_steps)
  end
  -- An empty request leaves its connection idle.
  if not sending() then
    return ""
  end
  sent, unanswered = sent + 1, unanswered + 1
  ran_out = sent == count
  return post(sent)
end

function response(status, _, body)
  local code = status >= 400 and body:match('"code":"([%w_]+)"')
  local kind = code and status .. " " .. code or tostring(status)
  if follow and status < 400 then
    local next_step = follow(body)
    if next_step then
      next_steps[#next_steps + 1] = next_step
      return
    end
    kind = "done"
  end
  answers[kind] = (answers[kind] or 0) + 1
  unanswered = unanswered - 1
  seconds = now() - started
  heed_stop_file()

  if unanswered == 0 and not sending() then
    wrk.thread:stop()
    -- Only an interrupt keeps wrk from sleeping out the rest of -d.
    ffi.C.kill(ffi.C.getpid(), SIGINT)
  end
end

function done(summary, latency)
  report(summary, latency, {
    answers = sender:get("answers"),
    unanswered = sender:get("unanswered"),
    ran_out = sender:get("ran_out"),
    seconds = sender:get("seconds"),
    cpu_seconds = os.clock() - sender:get("cpu_at_start"),
  })
end
