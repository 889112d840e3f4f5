-- Shared by the scripts beside it: prints a run's figures as one line of JSON,
-- after wrk's own summary.

-- run holds seconds, cpu_seconds and answers (a count for each kind of
-- answer), and may hold unanswered and ran_out.
return function(summary, latency, run)
  local answers = {}
  for kind, count in pairs(run.answers) do
    if count > 0 then
      answers[#answers + 1] = string.format('"%s":%d', kind, count)
    end
  end
  table.sort(answers)

  local errors = summary.errors
  print(string.format(
    '{"answers":{%s},"unanswered":%d,"socket_errors":%d,"ran_out":%s,' ..
    '"seconds":%.6f,"cpu_seconds":%.6f,"p99_ms":%.3f,"max_ms":%.3f}',
    table.concat(answers, ","),
    run.unanswered or 0,
    errors.connect + errors.read + errors.write + errors.timeout,
    tostring(run.ran_out == true),
    run.seconds,
    run.cpu_seconds,
    latency:percentile(99) / 1000,
    latency.max / 1000))
end
