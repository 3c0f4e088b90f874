"""The private Redis's files: the room for them, their loss, and rewriting them to drop what was deleted."""

import asyncio
import errno
import logging
import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from redis.asyncio import Redis

from tgbot.model.limits import DAY, MINUTE
from tgbot.settings import SetupError
from tgbot.store import keys

log = logging.getLogger(__name__)

_LENGTH_FILE = "aof.length"
_ROOM = 1 << 20

_LAST = keys.PREFIX + "rewritten"
_SETTLED_AFTER = 2 * MINUTE  # the goodbye has been sent by then, and the chat's pace has expired
_AT_MOST_EVERY = 10 * MINUTE


class Extent(NamedTuple):
    """How far the append-only file has been written."""

    name: str
    inode: int
    size: int


def disk_is_full(directory: Path) -> bool:
    """Tried by writing, since free space says nothing of a quota."""
    try:
        with tempfile.TemporaryFile(dir=directory) as probe:
            probe.write(os.urandom(_ROOM))
            probe.flush()
    except OSError as error:
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return False


def extent(directory: Path) -> Extent | None:
    """Of the file that is being appended to. Redis 7 numbers them, and older servers have only one."""
    numbered = directory.glob("appendonlydir/*.incr.aof")
    path = max(numbered, key=lambda each: _number(each.name), default=directory / "appendonly.aof")
    with suppress(FileNotFoundError):
        status = path.stat()
        return Extent(path.name, status.st_ino, status.st_size)
    return None


def record(directory: Path, written: Extent) -> None:
    """Note what is known to be on disk. Redis itself takes a file that has been cut for a whole one."""
    draft = directory / f"{_LENGTH_FILE}.{os.getpid()}"
    try:
        draft.write_text(" ".join(map(str, written)))
        draft.replace(directory / _LENGTH_FILE)
    finally:
        draft.unlink(missing_ok=True)


def require_whole(directory: Path) -> None:
    try:
        name, inode, size = (directory / _LENGTH_FILE).read_text().split()
        known = Extent(name, int(inode), int(size))
    except (FileNotFoundError, ValueError):
        return
    found = extent(directory)
    if found is None or _number(found.name) < _number(known.name):
        loss = "is missing"
    elif _is_same_file(found, known) and found.size < known.size:
        loss = f"has lost its last {known.size - found.size:,} bytes"
    else:
        return
    raise SetupError(
        f"The private Redis's append-only file {loss}, and stored moves with it. Restore a backup, "
        f"or to go on with what is left, delete {directory / _LENGTH_FILE}."
    )


def _is_same_file(found: Extent, known: Extent) -> bool:
    # An unnumbered file keeps its name when it is rewritten, and so shrinks.
    return found.name == known.name and (_number(found.name) > 0 or found.inode == known.inode)


def _number(name: str) -> int:
    found = re.search(r"\.(\d+)\.incr", name)
    return int(found[1]) if found else 0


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
