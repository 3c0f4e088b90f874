-- Whether the inbox holds an update that came in time for a deadline. ARGV: time, the deadline, grace, then senders.
-- One that came later does not count, or a sender could stop their own clock by never falling silent.
local outage_ended = tonumber(string.match(call('LINDEX', OUTAGES, -1) or '', ' (.*)') or 0)
local in_time = math.max(tonumber(ARGV[2]), outage_ended) + tonumber(ARGV[3])
for i = 4, #ARGV do
  local entry = call('HGET', LATEST, ARGV[i]) or ''
  while entry ~= '' do
    local found = call('XRANGE', INBOX, entry, entry)[1]
    if not found then
      break
    elseif tonumber(found[2][8] or 0) <= in_time then -- older releases stored no time
      return 1
    end
    entry = found[2][4]
  end
end
return 0
