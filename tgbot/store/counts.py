"""How many players, groups and games there have been. The commit that makes one counts it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis

from tgbot.model.group import Group
from tgbot.model.limits import DAY
from tgbot.model.player import Player
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.store import codec, keys
from tgbot.store.backup.reading import stored_documents
from tgbot.store.scripts import Command

_COUNTED = ("players", "groups", "games")
_WEEK = 7
_CAUGHT_UP = "caught_up"  # with what was stored before there were counters


def increments(work: UnitOfWork, before: Mapping[Key, bytes | None]) -> Iterator[Command]:
    new = [_counter(each) for key, each in work.documents.items() if each and before.get(key) is None]
    dealt = ["games" for entries in work.entries.values() for e in entries if e.announcement == "dealt"]
    for name in filter(None, new + dealt):
        yield "COUNT", keys.COUNTS, name, f"{name}:{int(work.now // DAY)}"


async def read_counts(redis: Redis, now: float) -> list[tuple[int, int, int]]:
    """For players, groups and games: today (UTC), in the last seven days, and in all."""
    client: Any = redis
    days = [int(now // DAY) - ago for ago in range(_WEEK)]
    counts = []
    for name in _COUNTED:
        found = await client.hmget(keys.COUNTS, [name, *(f"{name}:{day}" for day in days)])
        total, *daily = (int(each or 0) for each in found)
        counts.append((daily[0], sum(daily), total))
    return counts


async def count_earlier_data(redis: Redis) -> None:
    """One pass, at the first start on data from a release that kept no counters."""
    client: Any = redis
    if await client.hexists(keys.COUNTS, _CAUGHT_UP):
        return
    found: dict[str, set[Key]] = {name: set() for name in _COUNTED}  # a scan may repeat a key
    async for key, raw in stored_documents(redis):
        with suppress(Unreadable):
            document = codec.read_document(key, raw)
            if name := "games" if isinstance(document, Table) and document.start else _counter(document):
                found[name].add(key)
    await client.hset(
        keys.COUNTS, mapping={name: len(each) for name, each in found.items()} | {_CAUGHT_UP: 1}
    )


def _counter(document: Document) -> str | None:
    if isinstance(document, Group):
        return None if document.former_id else "groups"  # an upgraded group was counted under its old id
    return "players" if isinstance(document, Player) else None
