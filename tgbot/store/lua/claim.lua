-- Lease feeds that may be sent now, and book one message for each against the rate limits.
-- ARGV: time, holder, how many, lease length, journal tail, then (interval, slack) overall, for a chat, for a group.
-- Returns when to ask again, then for each feed: name, urgent, unsure, waiting since, table, cursor, journal or notes.
local holder, wanted = ARGV[2], tonumber(ARGV[3])

for _, feed in ipairs(call('ZRANGEBYSCORE', LEASES, '-inf', ARGV[1])) do
  -- Its worker died, perhaps in the middle of a call.
  call('ZREM', LEASES, feed)
  call('HDEL', HOLDERS, feed)
  call('HDEL', AGAIN, feed)
  call('SADD', UNSURE, feed)
  mark(feed, true)
end

-- A pace is the time at which its allowance will be whole again.
local function pace(key, argument)
  local whole = math.max(tonumber(call('GET', key) or 0), now)
  return { key = key, free = whole - tonumber(ARGV[argument + 1]), booked = whole + tonumber(ARGV[argument]) }
end

local function book(each)
  call('SET', each.key, time(each.booked), 'EX', math.ceil(each.booked - now) + 60)
end

local function head(queue)
  local first = call('ZRANGE', queue, 0, 0, 'WITHSCORES')
  return first[1], tonumber(first[2] or now + 3600)
end

local function lease(feed, chat, table_id, seat, urgent, since)
  call('HSET', HOLDERS, feed, holder)
  call('ZADD', LEASES, time(now + tonumber(ARGV[4])), feed)
  local claim = { feed, urgent and 1 or 0, call('SISMEMBER', UNSURE, feed), since, '', '' }
  -- pcall: a key of the wrong type must stop its own feed and no other.
  local function read(...)
    local value = redis.pcall(...)
    return not (type(value) == 'table' and value.err) and value
  end
  if table_id == '' then
    claim[7] = read('LRANGE', 'sh:notes:' .. chat, 0, -1) or {}
  else
    claim[5] = read('GET', 'sh:table:' .. table_id) or ''
    claim[6] = read('HGET', 'sh:cursors:' .. table_id, seat) or ''
    claim[7] = read('LRANGE', 'sh:journal:' .. table_id, '-' .. ARGV[5], -1) or {}
  end
  return claim
end

local result = { ARGV[1] }
for _ = 1, 200 do
  local urgent_feed, urgent_at = head(URGENT)
  local later_feed, later_at = head(LATER)
  local overall = pace('sh:pace', 6)
  local next_at = math.max(math.min(urgent_at, later_at), overall.free)
  if next_at > now or #result > wanted then
    result[1] = time(next_at)
    break
  end
  -- Prompts go first, but under pressure every fourth message is a log or a receipt.
  local urgent = urgent_at <= now and (later_at > now or call('INCR', 'sh:outbox:turn') % 4 ~= 0)
  local queue, feed = urgent and URGENT or LATER, urgent and urgent_feed or later_feed
  local chat, table_id, seat = string.match(feed, '^([^|]*)|([^|]*)|(.*)$')
  local paces = { overall, pace('sh:pace:' .. chat, 8) }
  if string.sub(chat, 1, 1) == '-' then
    paces[3] = pace('sh:pace:group:' .. chat, 10)
  end
  local free = math.max(paces[2].free, paces[#paces].free)
  local since = call('ZSCORE', SINCE, feed) or ARGV[1]
  if free > now then
    -- The last term puts the feed that has waited longest at the front of its chat's queue.
    call('ZADD', queue, time(free + 0.02 / (1 + math.max(now - tonumber(since), 0))), feed)
  else
    call('ZREM', queue, feed)
    for _, each in ipairs(paces) do
      book(each)
    end
    result[#result + 1] = lease(feed, chat, table_id, seat, urgent, since)
  end
end
return result
