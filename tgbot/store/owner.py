"""Whose the data is: which bot's, and which release's.

Chats, message ids and updates mean nothing to any other bot. The version is the newest that a worker has
been free to write.
"""

from typing import Any, TypeAlias

from redis.asyncio import Redis

from tgbot.settings import SetupError
from tgbot.store import codec, keys
from tgbot.store.backup.reading import stored_documents

Version: TypeAlias = tuple[int, int]


async def owner(redis: Redis, bot_id: str) -> str:
    """Data that has no owner becomes this bot's."""
    client: Any = redis
    if not await client.exists(keys.BOT):
        await client.set(keys.BOT, await known_owner(redis, bot_id) or bot_id, nx=True)
    return str((await client.get(keys.BOT)).decode())


async def known_owner(redis: Redis, bot_id: str) -> str | None:
    """Only reads."""
    client: Any = redis
    if stored := await client.get(keys.BOT):
        return str(stored.decode())
    # The first release stored no id, but named the bot in its record of the updates it had seen.
    seen = client.scan_iter(f"{keys.PREFIX}seen:*", count=1000)
    earlier: set[str] = {key.decode().split(":")[2] async for key in seen}
    return bot_id if bot_id in earlier else min(earlier, default=None)


def another_bots(stored: str, ours: str) -> SetupError:
    return SetupError(
        f"The data in this Redis belongs to bot {stored}, and BOT_TOKEN is for bot {ours}. Give each bot "
        f"a Redis of its own, or to move the games to this one, start it with PREVIOUS_BOT_ID={stored}."
    )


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
