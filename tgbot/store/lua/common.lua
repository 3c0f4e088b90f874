-- Goes in front of every script. ARGV[1] is the time: it is never read from Redis, so that tests can set it.
local now = tonumber(ARGV[1])
local call = redis.call
local URGENT, LATER, SINCE = 'sh:outbox:urgent', 'sh:outbox:later', 'sh:outbox:since'
local LEASES, HOLDERS = 'sh:outbox:leases', 'sh:outbox:holders'
local AGAIN, UNSURE = 'sh:outbox:again', 'sh:outbox:unsure'
local INBOX, LATEST = 'sh:inbox', 'sh:inbox:latest'

local function time(seconds)
  return string.format('%.6f', seconds)
end

-- Put a feed in the outbox. One that is being sent now is looked at again afterwards.
local function mark(feed, urgent)
  if call('HEXISTS', HOLDERS, feed) == 1 then
    call(urgent and 'HSET' or 'HSETNX', AGAIN, feed, urgent and '1' or '0')
    return
  end
  if urgent then
    call('ZREM', LATER, feed)
    call('ZADD', URGENT, 'NX', ARGV[1], feed)
  elseif not call('ZSCORE', URGENT, feed) then
    call('ZADD', LATER, 'NX', ARGV[1], feed)
  end
  call('ZADD', SINCE, 'NX', ARGV[1], feed)
end

-- Take an update out of the inbox. False if it was gone already.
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
  return true
end
