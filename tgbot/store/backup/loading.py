"""Putting a backup into an empty store: under other names first, and then all at once under its own."""

import secrets
from collections.abc import Iterable
from typing import Any

from redis.asyncio import Redis

from tgbot.settings import SetupError
from tgbot.store import keys
from tgbot.store.backup.file import Item, Reader
from tgbot.store.backup.reading import holds_documents

# Until a restore is complete: its file's checksum, and the tables that have not been taken up again.
RESTORING, TO_TAKE_UP = keys.PREFIX + "restore:file", keys.PREFIX + "restore:tables"
_STAGED = keys.PREFIX + "staged:"
_STAGED_FOR = 3600  # seconds
_BATCH = 300

# ARGV: checksum, the staged keys' prefix, then (name, milliseconds to live or 0)...
_SWITCH = """
local call = redis.call
if call('GET', KEYS[1]) == ARGV[1] then
  return 'done' -- by this very call, whose first reply was lost
end
for i = 3, #ARGV, 2 do
  if call('EXISTS', ARGV[2] .. ARGV[i]) == 0 then
    return 'lost'
  elseif ARGV[i] ~= 'outages' and call('EXISTS', 'sh:' .. ARGV[i]) == 1 then
    return 'occupied'
  end
end
call('SET', KEYS[1], ARGV[1])
for i = 3, #ARGV, 2 do
  local key = 'sh:' .. ARGV[i]
  call('RENAME', ARGV[2] .. ARGV[i], key)
  if ARGV[i + 1] == '0' then
    call('PERSIST', key)
  else
    call('PEXPIRE', key, ARGV[i + 1])
  end
  local table_id = string.match(ARGV[i], '^table:(.*)$')
  if table_id then
    call('SADD', KEYS[2], table_id)
  end
end
return 'done'
"""


async def load(redis: Redis, backup: Reader, now: float) -> None:
    """Does nothing if this backup is in the store already, by a restore that was cut short."""
    client: Any = redis
    if await client.get(RESTORING) == backup.checksum.encode():
        return
    await _require_empty(redis)
    await _clear(client, _STAGED)  # what a killed restore has left
    prefix = f"{_STAGED}{secrets.token_hex(4)}:"
    try:
        lives = await _stage(client, prefix, backup.items(), now)
        await _require_empty(redis)
        arguments = [backup.checksum, prefix, *(part for pair in lives.items() for part in pair)]
        outcome = await client.eval(_SWITCH, 2, RESTORING, TO_TAKE_UP, *arguments)
    finally:
        await _clear(client, prefix)
    if outcome != b"done":
        raise SetupError("Something else changed this Redis during the restore. Nothing was restored.")


async def _require_empty(redis: Redis) -> None:
    if await holds_documents(redis):
        raise SetupError(
            "This Redis already holds games, groups or players, so nothing was changed. "
            "Restore into an empty one: another DATA_DIR or REDIS_URL."
        )


async def _stage(client: Any, prefix: str, items: Iterable[Item], now: float) -> dict[str, int]:
    """Returns each key's life in milliseconds, 0 being for ever."""
    lives: dict[str, int] = {}
    pipeline = client.pipeline(transaction=True)
    for name, kind, expires, values in items:
        pipeline.delete(key := prefix + name)
        if kind == "none" or (expires is not None and expires <= now):
            lives.pop(name, None)
        else:
            lives[name] = 0 if expires is None else max(round(1000 * (expires - now)), 1)
            pipeline.execute_command({"string": "SET", "list": "RPUSH", "hash": "HSET"}[kind], key, *values)
            pipeline.expire(key, _STAGED_FOR)
        if len(pipeline) >= _BATCH:
            await pipeline.execute()
    await pipeline.execute()
    return lives


async def _clear(client: Any, prefix: str) -> None:
    cursor = None
    while cursor != 0:
        cursor, found = await client.scan(cursor or 0, match=prefix + "*", count=1000)
        if found:
            await client.delete(*found)
