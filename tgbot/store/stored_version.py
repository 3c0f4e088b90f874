"""The newest format and revision that a worker has been free to write to this Redis."""

from typing import Any, TypeAlias

from redis.asyncio import Redis

from tgbot.store import codec, keys
from tgbot.store.backup.reading import stored_documents

Version: TypeAlias = tuple[int, int]


def current_version() -> Version:
    return codec.FORMAT, codec.REVISION


async def noted_version(redis: Redis) -> Version | None:
    client: Any = redis
    stored_format, revision = await client.hmget(keys.FORMAT, ["format", "revision"])
    return (int(stored_format), int(revision)) if stored_format else None


async def stored_version(redis: Redis) -> Version | None:
    """None for an empty store. The first release made no note, so then the documents have to tell."""
    if noted := await noted_version(redis):
        return noted
    starts = {raw[:2] async for _, raw in stored_documents(redis)}
    # Format 1 had no revision, and what starts with no known format is for its reader to report.
    found = [(each[0], each[1] if each[0] > 1 else 0) for each in starts if len(each) == 2]
    return max((version for version in found if (1, 0) <= version <= current_version()), default=None)


async def note_current_version(redis: Redis) -> None:
    client: Any = redis
    await client.hset(keys.FORMAT, mapping={"format": codec.FORMAT, "revision": codec.REVISION})
