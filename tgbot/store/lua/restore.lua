-- Store a batch of a backup's keys. Safe to repeat.
-- ARGV: time, the restore's mark, then (key, command, milliseconds to live or 0, number of values, values...)...
if call('GET', 'sh:restore:loading') ~= ARGV[2] then
  return 0
end
local i = 3
while i <= #ARGV do
  local key, last = ARGV[i], i + 3 + tonumber(ARGV[i + 3])
  call('UNLINK', key)
  for first = i + 4, last, 1000 do -- Lua's stack takes only so many at once
    call(ARGV[i + 1], key, unpack(ARGV, first, math.min(first + 999, last)))
  end
  if ARGV[i + 2] ~= '0' then
    call('PEXPIRE', key, ARGV[i + 2])
  end
  local to_take_up = string.match(key, '^sh:table:(.*)$') or string.match(key, '^sh:(group:.*)$')
  if to_take_up then
    call(last > i + 3 and 'SADD' or 'SREM', 'sh:restore:tables', to_take_up)
  end
  i = last + 1
end
return 1
