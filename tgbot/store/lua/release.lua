-- End a lease. ARGV: time, holder, feed, outcome, priority, cursor or '', notes done, retry at, hold the chat until,
-- whether the call may have arrived, then (pace key, seconds) to give back for a booking that was not used.
local feed, outcome, priority = ARGV[3], ARGV[4], tonumber(ARGV[5])
if call('HGET', HOLDERS, feed) ~= ARGV[2] then
  return 0
end
local chat, table_id, seat = string.match(feed, '^([^|]*)|([^|]*)|(.*)$')
call('HDEL', HOLDERS, feed)
call('ZREM', LEASES, feed)

if ARGV[6] ~= '' then
  local life = call('PTTL', 'sh:table:' .. table_id)
  if life ~= -2 then
    call('HSET', 'sh:cursors:' .. table_id, seat, ARGV[6])
  end
  if life > 0 then
    call('PEXPIRE', 'sh:cursors:' .. table_id, string.format('%d', life))
  end
end
if ARGV[7] ~= '0' then
  call('LTRIM', 'sh:notes:' .. chat, ARGV[7], -1)
end
if ARGV[9] ~= '' then
  call('SET', 'sh:pace:' .. chat, ARGV[9], 'EX', math.ceil(tonumber(ARGV[9]) - now) + 60)
end
for i = 11, #ARGV, 2 do
  if call('EXISTS', ARGV[i]) == 1 then
    call('INCRBYFLOAT', ARGV[i], '-' .. ARGV[i + 1])
  end
end

local again = tonumber(call('HGET', AGAIN, feed) or '')
call('HDEL', AGAIN, feed)
if outcome == 'retry' then
  call('ZADD', QUEUES[math.max(priority, again or -1)], ARGV[8], feed)
  if ARGV[10] == '1' then
    call('SADD', UNSURE, feed)
  elseif ARGV[6] ~= '' then
    call('SREM', UNSURE, feed)
  end
  return 1
end
call('SREM', UNSURE, feed)
call('ZREM', SINCE, feed)
local more = outcome == 'more'
if more or again then
  -- What is left of a table's feed after its prompt can wait.
  local rest = table_id == '' and priority or math.min(priority, 0)
  mark(feed, math.max(again or -1, more and rest or -1))
  return 1
end
return 0
