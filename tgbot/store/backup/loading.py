"""Putting a backup into an empty store, in small steps so that Redis goes on answering.

Until the last step a mark refuses every commit, so nothing can act on half a backup.
"""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from tgbot.model.unit_of_work import Unreadable
from tgbot.settings import SetupError
from tgbot.store import codec, keys
from tgbot.store.backup.file import Item, Reader
from tgbot.store.backup.reading import holds_documents
from tgbot.store.codec import document_kinds
from tgbot.store.deadlines import has_timer, schedule
from tgbot.store.owner import note_current_version
from tgbot.store.scripts import Argument, Script

# Once all is loaded: the file's checksum, and the tables that have not been taken up again.
RESTORING, TO_TAKE_UP = keys.PREFIX + "restore:file", keys.PREFIX + "restore:tables"
_BATCH = 2000  # arguments
_COMMANDS = {"string": "SET", "list": "RPUSH", "hash": "HSET", "none": ""}
_FINISH = """
if redis.call('GET', KEYS[1]) == ARGV[1] then
  redis.call('DEL', KEYS[1])
  redis.call('SET', KEYS[2], ARGV[2])
end
return redis.call('GET', KEYS[2]) == ARGV[2] and 1 or 0
"""


async def load(redis: Redis, backup: Reader, now: float) -> None:
    """If a restore of this backup was cut short, it goes on from there."""
    client: Any = redis
    loaded, loading = await client.mget(RESTORING, keys.LOADING)
    if loaded == backup.checksum.encode():
        return
    mark = f"{backup.checksum} {secrets.token_hex(4)}"
    if loading is None:
        await _begin(client, mark)
    elif loading.startswith(backup.checksum.encode()):
        await client.set(keys.LOADING, mark, xx=True)  # which stops the other restore, if it still runs
    else:
        raise SetupError(
            "This Redis holds part of another backup, so nothing was changed. "
            "Restore that one again, or use an empty Redis."
        )
    store = Script(redis, "restore")
    for items in _batches(backup.items()):
        if not await store(now, mark, *(part for item in items for part in _arguments(item, now))):
            break
        await _set_timers(client, items, now)
    if not await client.eval(_FINISH, 2, keys.LOADING, RESTORING, mark, backup.checksum):
        raise SetupError("Something else changed this Redis during the restore. Run it again.")


async def require_no_half_restore(redis: Redis) -> None:
    if await redis.exists(keys.LOADING):
        raise SetupError("A restore into this Redis has not finished: wait for it, or run it again.")


async def _begin(client: Any, mark: str) -> None:
    # Looking first keeps the mark away from a bot in use, and looking again sees what came in between.
    if not await holds_documents(client):
        await client.set(keys.LOADING, mark, nx=True)
        if await client.get(keys.LOADING) == mark.encode():
            if not await holds_documents(client):
                await client.delete(keys.COUNTS)
                await note_current_version(client)  # the file itself is the backup from before any migration
                return
            await client.delete(keys.LOADING)
    raise SetupError(
        "This Redis already holds games, groups or players, so nothing was changed. "
        "Restore into an empty one: another DATA_DIR or REDIS_URL."
    )


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        if (size := size + 4 + len(item.values)) >= _BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _arguments(item: Item, now: float) -> list[Argument]:
    life = 0 if item.expires is None else max(round(1000 * (item.expires - now)), 1)
    values = [] if item.expires is not None and item.expires <= now else item.values
    return [keys.PREFIX + item.name, _COMMANDS[item.kind], life, len(values), *values]


async def _set_timers(client: Any, items: Iterable[Item], now: float) -> None:
    """Tables get their deadlines when they are taken up."""
    pipeline = client.pipeline(transaction=False)
    for item in items:
        kind, _, name = item.name.partition(":")
        if item.kind == "string" and kind in document_kinds() and kind != "table" and has_timer(kind):
            with suppress(Unreadable):  # it is carried over as it is
                document = codec.read_document((kind, name), item.values[0])
                for command in schedule(document.key, document, now):
                    pipeline.execute_command(*command)
    await pipeline.execute()
