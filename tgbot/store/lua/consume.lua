-- ARGV: time, inbox entry, and if the update is to be set aside, what to keep of it.
if consume(ARGV[2]) and ARGV[3] then
  call('LPUSH', 'sh:aside', ARGV[3])
  call('LTRIM', 'sh:aside', 0, 99)
  call('EXPIRE', 'sh:aside', 7 * 86400)
end
return 1
