-- Lease feeds that may be sent now, and book one message for each against the rate limits.
-- ARGV: time, holder, how many, lease length, journal tail, then (interval, slack) overall, for a chat, for a group.
-- Returns when to ask again, then for each feed:
-- name, priority, unsure, waiting since, table, cursor, journal or notes.
local holder, wanted = ARGV[2], tonumber(ARGV[3])

local lease_ends = first_score(LEASES)
for _, feed in ipairs(lease_ends <= now and call('ZRANGEBYSCORE', LEASES, '-inf', ARGV[1]) or {}) do
  -- Its worker died, perhaps in the middle of a call.
  call('ZREM', LEASES, feed)
  call('HDEL', HOLDERS, feed)
  call('HDEL', AGAIN, feed)
  call('SADD', UNSURE, feed)
  mark(feed, 1)
end
if call('EXISTS', LIVE, URGENT, LATER, BACKGROUND) == 0 then
  return { time(lease_ends) }
end

-- A pace is the time at which its allowance will be whole again.
local function pace(key, argument)
  local whole = math.max(tonumber(call('GET', key) or 0), now)
  return { key = key, free = whole - tonumber(ARGV[argument + 1]), booked = whole + tonumber(ARGV[argument]) }
end

local function book(each)
  call('SET', each.key, time(each.booked), 'EX', math.ceil(each.booked - now) + 60)
end

-- A live game's prompts go first, then other prompts and replies. Under pressure each lower priority keeps
-- its turns in every eight: one for those, two for logs and receipts, one for what nobody is waiting for.
local TURNS = { [6] = 1, [0] = 0, [4] = 0, [2] = -1 }
local function choose(ready)
  if #ready == 1 then
    return ready[1]
  end
  local turn = TURNS[call('INCR', 'sh:outbox:turn') % 8]
  for _, each in ipairs(ready) do
    if each.priority == turn then
      return each
    end
  end
  return ready[1]
end

local function lease(feed, chat, table_id, seat, priority, since)
  call('HSET', HOLDERS, feed, holder)
  call('ZADD', LEASES, time(now + tonumber(ARGV[4])), feed)
  local claim = { feed, priority, call('SISMEMBER', UNSURE, feed), since, '', '' }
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
  local ready, earliest = {}, math.huge
  for priority = 2, -1, -1 do
    local at, feed = first_score(QUEUES[priority])
    earliest = math.min(earliest, at)
    if at <= now then
      ready[#ready + 1] = { priority = priority, feed = feed }
    end
  end
  local overall = pace('sh:pace', 6)
  local next_at = math.max(earliest, overall.free)
  if next_at > now or #result > wanted then
    result[1] = time(math.min(next_at, lease_ends))
    break
  end
  local chosen = choose(ready)
  local queue, feed = QUEUES[chosen.priority], chosen.feed
  local chat, table_id, seat = string.match(feed, '^([^|]*)|([^|]*)|(.*)$')
  local paces = { overall, pace('sh:pace:' .. chat, 8) }
  if string.sub(chat, 1, 1) == '-' then
    paces[3] = pace('sh:pace:group:' .. chat, 10)
  end
  local free = math.max(paces[2].free, paces[#paces].free)
  local since = call('ZSCORE', SINCE, feed) or ARGV[1]
  if call('HEXISTS', HOLDERS, feed) == 1 then
    -- An older worker, which does not know this queue, has taken it from another.
    call('ZREM', queue, feed)
    mark(feed, chosen.priority)
  elseif free > now then
    -- The last term puts the feed that has waited longest at the front of its chat's queue.
    call('ZADD', queue, time(free + 0.02 / (1 + math.max(now - tonumber(since), 0))), feed)
  else
    call('ZREM', queue, feed)
    for _, each in ipairs(paces) do
      book(each)
    end
    result[#result + 1] = lease(feed, chat, table_id, seat, chosen.priority, since)
  end
end
return result
