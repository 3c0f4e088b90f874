"""Which bot the data belongs to. Chats, message ids and updates mean nothing to any other."""

from typing import Any

from redis.asyncio import Redis

from tgbot.settings import SetupError
from tgbot.store import keys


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
