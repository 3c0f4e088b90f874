"""Reading the whole store as it is at one moment, without stopping play.

While `backup:running` exists, every commit adds the documents it touches to `backup:changed`. Those are
read again, the last of them in one atomic step, which is the moment that the backup shows.
"""

import asyncio
import secrets
from collections.abc import AsyncGenerator, Callable
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from tgbot.model.operator import THE_OPERATOR, Operator
from tgbot.model.stored import Key
from tgbot.settings import SetupError
from tgbot.store import keys
from tgbot.store.backup.file import LOOSE_KEYS, Item, document_prefixes

_RUNNING, _CHANGED = keys.PREFIX + "backup:running", keys.PREFIX + "backup:changed"
_LEASE = 30  # seconds, renewed by every read
_BATCH = 100
_MOST_ROUNDS = 1000  # of catching up, should play be faster than the reading

# Every step is safe to repeat. KEYS: the two above, then the loose keys.
# ARGV: holder, lease, step, companions as `document's prefix>its own`, then documents' keys.
_STEP = """
local call, running, changed, step = redis.call, KEYS[1], KEYS[2], ARGV[3]
if step == 'begin' and call('SET', running, ARGV[1], 'NX') then
  call('DEL', changed)
  call('SADD', changed, '') -- so that the set exists, and can expire with a backup that is killed
end
if call('GET', running) ~= ARGV[1] then
  return false
end
call('EXPIRE', running, ARGV[2])
call('EXPIRE', changed, ARGV[2])
if step == 'end' then
  call('DEL', running, changed)
end

local found = {}
local function read(key)
  local kind, values = call('TYPE', key).ok, {}
  if kind == 'string' then
    values = { call('GET', key) }
  elseif kind == 'list' then
    values = call('LRANGE', key, 0, -1)
  elseif kind == 'hash' then
    values = call('HGETALL', key)
  else
    kind = 'none'
  end
  found[#found + 1] = { key, kind, call('PTTL', key), values }
end
local function read_document(key)
  read(key)
  for prefix, companion in string.gmatch(ARGV[4], '(%S+)>(%S+)') do
    if string.sub(key, 1, #prefix) == prefix then
      read(companion .. string.sub(key, #prefix + 1))
    end
  end
end

for i = 5, #ARGV do
  call('SREM', changed, ARGV[i])
  read_document(ARGV[i])
end
if step == 'last' then
  for _, key in ipairs(call('SMEMBERS', changed)) do
    if key ~= '' then
      read_document(key)
    end
  end
  for i = 3, #KEYS do
    if call('EXISTS', KEYS[i]) == 1 then
      read(KEYS[i])
    end
  end
end
return found
"""


async def document_keys(redis: Any) -> AsyncGenerator[list[bytes], None]:
    """In batches, some of them empty."""
    cursor, prefixes = None, tuple(prefix.encode() for prefix in document_prefixes())
    while cursor != 0:
        cursor, found = await redis.scan(cursor or 0, match=keys.PREFIX + "*", count=2 * _BATCH)
        yield [key for key in found if key.startswith(prefixes) and _is_text(key)]


def _is_text(key: bytes) -> bool:
    """Any other key is not one of ours."""
    return key.decode(errors="replace").encode() == key


async def holds_documents(redis: Redis) -> bool:
    """Any start may store the operator's document, so that one does not count."""
    operators = keys.document((Operator.kind, THE_OPERATOR)).encode()
    async for batch in document_keys(redis):
        if set(batch) - {operators}:
            return True
    return False


async def stored_documents(redis: Any) -> AsyncGenerator[tuple[Key, bytes], None]:
    """Each as it is stored, though not all at one moment."""
    async for batch in document_keys(redis):
        for name, raw in zip(batch, await redis.mget(batch) if batch else [], strict=True):
            if raw:
                kind, _, document_id = name.decode().removeprefix(keys.PREFIX).partition(":")
                yield (kind, document_id), raw


async def read_everything(redis: Redis, now: Callable[[], float]) -> AsyncGenerator[list[Item], None]:
    """A later item replaces an earlier one of the same name."""
    client: Any = redis
    script, holder = redis.register_script(_STEP), secrets.token_hex(8)
    companions = " ".join(f"{own}>{each}" for own, others in document_prefixes().items() for each in others)

    async def step(name: str, *documents: bytes) -> Any:
        return await script([_RUNNING, _CHANGED, *LOOSE_KEYS], [holder, _LEASE, name, companions, *documents])

    async def read(name: str, *documents: bytes) -> list[Item]:
        if (found := await step(name, *documents)) in (None, False):
            raise SetupError("The backup was held up for too long, or Redis lost data. Run it again.")
        return [
            Item(
                key.decode().removeprefix(keys.PREFIX),
                kind.decode(),
                now() + life / 1000 if life >= 0 else None,
                values,
            )
            for key, kind, life, values in found
        ]

    while await step("begin") in (None, False):  # noqa: ASYNC110 (the other backup is another process)
        await asyncio.sleep(0.2)
    try:
        async for batch in document_keys(redis):
            yield await read("read", *batch)
        for _ in range(_MOST_ROUNDS):
            changed = await client.srandmember(_CHANGED, _BATCH)
            if len(changed) < _BATCH:
                break
            yield await read("read", *filter(None, changed))
        yield await read("last")
    finally:
        with suppress(RedisError, OSError):
            await step("end")
