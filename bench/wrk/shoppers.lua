-- Shared by the scripts beside it: reads the tokens, and builds requests.

local shoppers = {}

function shoppers.check(condition, message)
  if not condition then
    io.stderr:write(message, "\n")
    os.exit(2)
  end
end

-- Reads a file whose lines each hold a token, and perhaps one more word. Returns both lists.
function shoppers.read(args)
  shoppers.check(args[2], "usage: wrk ... URL -- TOKENS_FILE SALE_ID")
  local file, reason = io.open(args[1])
  shoppers.check(file, reason)
  local tokens, words = {}, {}
  for token, word in file:read("*a"):gmatch("(%S+)[ \t]*(%S*)") do
    tokens[#tokens + 1], words[#words + 1] = token, word
  end
  file:close()
  shoppers.check(#tokens > 0, args[1] .. " holds no tokens")
  return tokens, words
end

-- Takes the arguments TOKENS_FILE and SALE_ID, and what to post to which of the
-- sale's resources; without content, the request is a GET. Returns how many
-- shoppers there are, and a function that gives the request of shopper n.
function shoppers.load(args, resource, content)
  local tokens, passes = shoppers.read(args)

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
  local function after_key(body)
    return "\r\nContent-Type: application/json\r\nContent-Length: " .. #body .. "\r\n\r\n" .. body
  end
  if resource == "orders" and passes[1] ~= "" then
    local before_pass = content:sub(1, -2) .. ',"pass":"'
    return #tokens, function(n)
      return before_token[n % sales] .. tokens[n] .. before_key .. n .. after_key(before_pass .. passes[n] .. '"}')
    end
  end
  local rest = after_key(content)
  return #tokens, function(n)
    return before_token[n % sales] .. tokens[n] .. before_key .. n .. rest
  end
end

return shoppers
