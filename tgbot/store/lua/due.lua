-- Lease the deadlines that have passed. ARGV: time, the longest gap between heartbeats, how many, lease length.
-- None during an outage: its length is not known yet, and has to be given back first.
if now - tonumber(call('GET', 'sh:heartbeat') or 0) > tonumber(ARGV[2]) then
  return {}
end
local due = call('ZRANGEBYSCORE', 'sh:deadlines', '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, table_id in ipairs(due) do
  call('ZADD', 'sh:deadlines', time(now + tonumber(ARGV[4])), table_id)
end
return due
