-- ARGV: time, inbox entry or '', the new header, the number of guards, (key, header as read)...,
-- then commands, each behind its length.
local entry, header, guards = ARGV[2], ARGV[3], tonumber(ARGV[4])
local stale = false
for i = 5, 4 + 2 * guards, 2 do
  local found = call('GETRANGE', ARGV[i], 0, 8)
  if found == header then
    return 'committed' -- by this very call, whose first reply was lost
  end
  stale = stale or found ~= ARGV[i + 1]
end
if stale then
  return 'conflict'
end
local copying = call('MGET', 'sh:backup:running', 'sh:restore:loading')
if copying[2] then
  return redis.error_reply('LOADING A backup is being restored')
end
-- A script that fails halfway is not undone, so a list of the wrong type has to fail it now.
local i = 5 + 2 * guards
while i <= #ARGV do
  if ARGV[i + 1] == 'RPUSH' or ARGV[i + 1] == 'NOTE' then
    call('LLEN', ARGV[i + 2])
  end
  i = i + tonumber(ARGV[i]) + 1
end
local sender = entry ~= '' and consume(entry)
if entry ~= '' and not sender then
  return 'repeated'
end

if copying[1] then
  -- A backup reads these again at its end, and so sees one moment without stopping play.
  for i = 5, 4 + 2 * guards, 2 do
    call('SADD', 'sh:backup:changed', ARGV[i])
  end
end

i = 5 + 2 * guards
while i <= #ARGV do
  local length, name = tonumber(ARGV[i]), ARGV[i + 1]
  if name == 'MARK' then
    mark(ARGV[i + 2], tonumber(ARGV[i + 3]))
  elseif name == 'CROWD' then
    -- One of many. Only whoever caused them all is waiting for theirs.
    mark(ARGV[i + 2], string.match(ARGV[i + 2], '^[^|]*') == sender and tonumber(ARGV[i + 3]) or -1)
  elseif name == 'NOTE' then
    -- Bounded, so that a chat which cannot keep up grows no queue.
    if call('LLEN', ARGV[i + 2]) < 80 then
      call('RPUSH', ARGV[i + 2], ARGV[i + 3])
      call('EXPIRE', ARGV[i + 2], 86400)
    end
  elseif name == 'COUNT' then
    -- The total and the day's. A damaged counter must not stop play.
    redis.pcall('HINCRBY', ARGV[i + 2], ARGV[i + 3], 1)
    redis.pcall('HINCRBY', ARGV[i + 2], ARGV[i + 4], 1)
  else
    call(unpack(ARGV, i + 1, i + length))
  end
  i = i + length + 1
end
return 'committed'
