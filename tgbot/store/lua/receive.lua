-- ARGV: time, the longest gap between heartbeats, the bot's id, whether this is a heartbeat,
-- then (bitmap key, bit, sender, update)...
-- Returns the outage that this heartbeat ends in whole seconds, or if negative, how far the clock has gone back.
local stored = call('MGET', HEARTBEAT, 'sh:bot')
if not stored[2] then
  call('SET', 'sh:bot', ARGV[3])
elseif stored[2] ~= ARGV[3] then
  return { stored[2] }
end

local beat, longest, gap = tonumber(stored[1] or ARGV[1]), tonumber(ARGV[2]), 0
if beat - now > 2 * longest then
  gap = math.floor(now - beat) -- the heartbeat stays ahead until all has been brought back
elseif ARGV[4] == '1' then
  if now - beat > longest then
    gap = math.floor(now - beat)
    call('RPUSH', OUTAGES, time(beat) .. ' ' .. time(now))
    call('LTRIM', OUTAGES, -500, -1)
    if gap >= 120 then
      -- Deadlines that players have been told are wrong now. Halving makes every table due, in the same order.
      call('ZUNIONSTORE', DEADLINES, 1, DEADLINES, 'WEIGHTS', 0.5)
      call('ZUNIONSTORE', PRESSING, 1, PRESSING, 'WEIGHTS', 0.5)
    end
  end
  call('SET', HEARTBEAT, time(math.max(now, beat)))
end

for i = 5, #ARGV, 4 do
  if call('SETBIT', ARGV[i], ARGV[i + 1], 1) == 0 then
    -- Telegram keeps an update for a day, and reuses ids only after a week.
    call('EXPIRE', ARGV[i], 2 * 86400)
    local sender = ARGV[i + 2]
    local after = call('HGET', LATEST, sender) or ''
    local entry = call('XADD', INBOX, '*', 'sender', sender, 'after', after, 'update', ARGV[i + 3], 'at', ARGV[1])
    call('HSET', LATEST, sender, entry)
  end
end
return gap
