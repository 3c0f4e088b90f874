"""Rewrites the private Redis's files, which otherwise keep all that has been deleted."""

import asyncio
import logging
from pathlib import Path
from typing import Any

from redis.asyncio import Redis

from tgbot.model.limits import DAY, MINUTE
from tgbot.store import keys

log = logging.getLogger(__name__)

_LAST = keys.PREFIX + "rewritten"
_SETTLED_AFTER = 2 * MINUTE  # the goodbye has been sent by then, and the chat's pace has expired
_AT_MOST_EVERY = 10 * MINUTE


async def rewrite_if_due(redis: Redis, directory: Path, now: float) -> bool:
    """Soon after a /forget, and once a day for the messages that have passed through the inbox."""
    client: Any = redis
    await client.set(_LAST, now, nx=True)
    since = abs(now - float(await client.get(_LAST)))
    if since < _AT_MOST_EVERY:
        return False
    # One that seems to lie in the future was made before the clock went back.
    forgets = await client.zrange(keys.FORGETS, 0, -1, withscores=True)
    settled = [name for name, at in forgets if abs(now - at) >= _SETTLED_AFTER]
    if not (settled or since >= DAY) or _is_busy(await client.info("persistence")):
        return False
    await client.set(_LAST, now)
    await _in_background(client, "BGREWRITEAOF", "aof_last_bgrewrite_status")
    if (directory / "dump.rdb").exists():  # we take no snapshots, but an operator may have
        await _in_background(client, "BGSAVE", "rdb_last_bgsave_status")
    if settled:
        await client.zrem(keys.FORGETS, *settled)
    log.info("Rewrote the private Redis's files, which drops what has been deleted")
    return True


class RewriteFailed(Exception):
    """Redis's log has the cause. What was asked for is still noted, and is tried again."""


async def _in_background(client: Any, command: str, status: str) -> None:
    run = (await client.info("server"))["run_id"]
    await client.execute_command(command)
    while _is_busy(await client.info("persistence")):  # noqa: ASYNC110 (Redis tells nobody)
        await asyncio.sleep(0.1)
    info = await client.info()
    if info[status] != "ok" or info["run_id"] != run:
        raise RewriteFailed


def _is_busy(info: dict[str, Any]) -> bool:
    return any(
        info[job] for job in ("aof_rewrite_in_progress", "aof_rewrite_scheduled", "rdb_bgsave_in_progress")
    )
