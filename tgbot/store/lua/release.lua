-- End a lease. ARGV: time, holder, feed, outcome, urgent, cursor or '', notes done, retry at, hold the chat until,
-- then (pace key, seconds) to give back for a booking that was not used.
local feed, outcome, urgent = ARGV[3], ARGV[4], ARGV[5] == '1'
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
for i = 10, #ARGV, 2 do
  if call('EXISTS', ARGV[i]) == 1 then
    call('INCRBYFLOAT', ARGV[i], '-' .. ARGV[i + 1])
  end
end

local again = call('HGET', AGAIN, feed)
call('HDEL', AGAIN, feed)
if outcome == 'retry' then
  call('ZADD', (urgent or again == '1') and URGENT or LATER, ARGV[8], feed)
  if ARGV[6] ~= '' then
    call('SREM', UNSURE, feed)
  end
  return 1
end
call('SREM', UNSURE, feed)
call('ZREM', SINCE, feed)
if outcome == 'more' or again then
  mark(feed, again == '1' or (outcome == 'more' and table_id == '' and urgent))
  return 1
end
return 0
