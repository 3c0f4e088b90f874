-- Lease the deadlines and timers that have passed. ARGV: time, the longest gap between heartbeats, how many, lease length.
-- Returns when the next is due, whether any update is waiting, then the pressing tables, other tables and timers.
local pressing, others, timers, room = {}, {}, {}, tonumber(ARGV[3])
local leased = time(now + tonumber(ARGV[4]))

local function passed(set, most)
  return most > 0 and call('ZRANGEBYSCORE', set, '-inf', ARGV[1], 'LIMIT', 0, most) or {}
end

local function earliest()
  return math.min(first_score(DEADLINES), (first_score(TIMERS)))
end

local next_at = earliest()
-- None during an outage: its length is not known yet, and has to be given back first.
if next_at > now or now - tonumber(call('GET', HEARTBEAT) or 0) > tonumber(ARGV[2]) then
  return { time(next_at > now and next_at or now + 1), 0, pressing, others, timers }
end

for _, table_id in ipairs(passed(PRESSING, room)) do
  -- That set only says which go first, and a worker of an older release does not keep it up.
  local due = call('ZSCORE', DEADLINES, table_id)
  if not due then
    call('ZREM', PRESSING, table_id)
  elseif tonumber(due) > now then
    call('ZADD', PRESSING, due, table_id)
  else
    call('ZADD', PRESSING, leased, table_id)
    call('ZADD', DEADLINES, leased, table_id)
    pressing[#pressing + 1] = table_id
  end
end
room = room - #pressing
timers = passed(TIMERS, math.ceil(room / 4))
others = passed(DEADLINES, room - #timers)
for set, taken in pairs({ [TIMERS] = timers, [DEADLINES] = others }) do
  for _, member in ipairs(taken) do
    call('ZADD', set, leased, member)
  end
end
return { time(earliest()), call('EXISTS', LATEST), pressing, others, timers }
