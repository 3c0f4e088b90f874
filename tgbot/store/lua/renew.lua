-- ARGV: time, lease length, then (feed, holder)...
for i = 3, #ARGV, 2 do
  if call('HGET', HOLDERS, ARGV[i]) == ARGV[i + 1] then
    call('ZADD', LEASES, time(now + tonumber(ARGV[2])), ARGV[i])
  end
end
return 1
