-- The clock has gone back, so every time that was stored lately lies in the future. ARGV: time.
-- All that waits for a time is made due at once: being early does none of it any harm.
if tonumber(call('GET', HEARTBEAT) or 0) <= now then
  return 0
end
for _, set in ipairs({ DEADLINES, PRESSING, TIMERS, LIVE, URGENT, LATER, BACKGROUND, LEASES }) do
  call('ZUNIONSTORE', set, 1, set, 'WEIGHTS', 0)
end
for _, feed in ipairs(call('ZRANGEBYSCORE', SINCE, ARGV[1], '+inf')) do
  call('ZADD', SINCE, ARGV[1], feed)
end
while true do
  local begins, ends = string.match(call('LINDEX', OUTAGES, -1) or '0 0', '(.*) (.*)')
  if tonumber(ends) <= now then
    break
  end
  call('RPOP', OUTAGES)
  if tonumber(begins) < now then
    call('RPUSH', OUTAGES, begins .. ' ' .. ARGV[1])
  end
end
call('SET', HEARTBEAT, ARGV[1])
return 1
