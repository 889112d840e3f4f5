-- Shared by the scripts beside it: reads the tokens, and builds requests.

local shoppers = {}

function shoppers.check(condition, message)
  if not condition then
    io.stderr:write(message, "\n")
    os.exit(2)
  end
end

-- Takes the arguments TOKENS_FILE and SALE_ID, and what to post to which of the
-- sale's resources; without content, the request is a GET. Returns how many
-- shoppers there are, and a function that gives the request of shopper n.
function shoppers.load(args, resource, content)
  shoppers.check(args[2], "usage: wrk ... URL -- TOKENS_FILE SALE_ID")
  local file, reason = io.open(args[1])
  shoppers.check(file, reason)
  local tokens = {}
  for token in file:read("*a"):gmatch("%S+") do
    tokens[#tokens + 1] = token
  end
  file:close()
  shoppers.check(#tokens > 0, args[1] .. " holds no tokens")

  -- Each request is then one concatenation. The time in the key keeps a later
  -- run from replaying this one.
  local head = "%s /api/v1/sales/%s/%s HTTP/1.1\r\nHost: %s\r\nAuthorization: Bearer "
  local before_token, sales = {}, 0
  for sale in args[2]:gmatch("[^,]+") do
    before_token[sales] = head:format(content and "POST" or "GET", sale, resource, wrk.headers["Host"])
    sales = sales + 1
  end
  if not content then
    return #tokens, function(n)
      return before_token[n % sales] .. tokens[n] .. "\r\n\r\n"
    end
  end
  local before_key = ("\r\nIdempotency-Key: wrk-%d-%.6f-"):format(os.time(), os.clock())
  local after_key = ("\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s"):format(#content, content)
  return #tokens, function(n)
    return before_token[n % sales] .. tokens[n] .. before_key .. n .. after_key
  end
end

return shoppers
