-- Goes in front of every script. ARGV[1] is the time: it is never read from Redis, so that tests can set it.
local now = tonumber(ARGV[1])
local call = redis.call
local URGENT, LATER, BACKGROUND = 'sh:outbox:urgent', 'sh:outbox:later', 'sh:outbox:background'
local LIVE = 'sh:outbox:live'
local QUEUES = { [2] = LIVE, [1] = URGENT, [0] = LATER, [-1] = BACKGROUND } -- by priority
local SINCE, LEASES, HOLDERS = 'sh:outbox:since', 'sh:outbox:leases', 'sh:outbox:holders'
local AGAIN, UNSURE = 'sh:outbox:again', 'sh:outbox:unsure'
local INBOX, LATEST = 'sh:inbox', 'sh:inbox:latest'
local DEADLINES, PRESSING, TIMERS = 'sh:deadlines', 'sh:deadlines:pressing', 'sh:timers'
local HEARTBEAT, OUTAGES = 'sh:heartbeat', 'sh:outages'

local function time(seconds)
  return string.format('%.6f', seconds)
end

-- The lowest score of a sorted set, and whose it is. An empty one has nothing for an hour.
local function first_score(set)
  local first = call('ZRANGE', set, 0, 0, 'WITHSCORES')
  return tonumber(first[2] or now + 3600), first[1]
end

-- Put a feed in the outbox, or raise its priority. One that is being sent now is looked at again afterwards.
local function mark(feed, priority)
  if call('HEXISTS', HOLDERS, feed) == 1 then
    call('HSET', AGAIN, feed, string.format('%d', math.max(priority, tonumber(call('HGET', AGAIN, feed) or -1))))
    return
  end
  for higher = priority + 1, 2 do
    if call('ZSCORE', QUEUES[higher], feed) then
      return
    end
  end
  for lower = -1, priority - 1 do
    call('ZREM', QUEUES[lower], feed)
  end
  call('ZADD', QUEUES[priority], 'NX', ARGV[1], feed)
  call('ZADD', SINCE, 'NX', ARGV[1], feed)
end

-- Take an update out of the inbox. Returns its sender, or false if it was gone already.
local function consume(entry)
  local found = call('XRANGE', INBOX, entry, entry)[1]
  if not found then
    return false
  end
  local sender = found[2][2]
  if call('HGET', LATEST, sender) == entry then
    call('HDEL', LATEST, sender)
  end
  call('XACK', INBOX, 'workers', entry)
  call('XDEL', INBOX, entry)
  return sender
end
