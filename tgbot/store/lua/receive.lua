-- ARGV: time, the longest gap between heartbeats, then (bitmap key, bit, sender, update)...
-- Returns the length of the outage that this heartbeat ends, in whole seconds.
local beat = tonumber(call('GET', 'sh:heartbeat') or ARGV[1])
local outage = 0
if now - beat > tonumber(ARGV[2]) then
  outage = math.floor(now - beat)
  call('RPUSH', 'sh:outages', time(beat) .. ' ' .. time(now))
  call('LTRIM', 'sh:outages', -500, -1)
end
call('SET', 'sh:heartbeat', time(math.max(now, beat)))

for i = 3, #ARGV, 4 do
  if call('SETBIT', ARGV[i], ARGV[i + 1], 1) == 0 then
    -- Telegram keeps an update for a day, and reuses ids only after a week.
    call('EXPIRE', ARGV[i], 2 * 86400)
    local sender = ARGV[i + 2]
    local after = call('HGET', LATEST, sender) or ''
    call('HSET', LATEST, sender, call('XADD', INBOX, '*', 'sender', sender, 'after', after, 'update', ARGV[i + 3]))
  end
end
return outage
