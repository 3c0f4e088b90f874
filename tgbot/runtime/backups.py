"""Backing up and restoring, and the private Redis's week of daily backups."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import aclosing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from redis.asyncio import Redis

from tgbot.actions.play.restoring import restored
from tgbot.model.cursor import Cursor
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.store import codec, keys
from tgbot.store.backup.file import PARTIAL, Reader, Writer, replacing
from tgbot.store.backup.loading import RESTORING, TO_TAKE_UP, load
from tgbot.store.backup.reading import holds_documents, read_everything
from tgbot.store.errors import is_outage

log = logging.getLogger(__name__)

_DAYS_KEPT = 7


async def back_up(redis: Redis, path: Path, now: Callable[[], float]) -> Counter[str]:
    """Returns how many keys of each kind, such as "table", the file holds."""
    present: dict[str, bool] = {}
    with replacing(path) as file:
        writer = Writer(file)
        async with aclosing(read_everything(redis, now)) as batches:
            async for items in batches:
                writer.add(items)
                present |= {item.name: item.kind != "none" for item in items}
        await asyncio.to_thread(writer.seal)
    return Counter(name.partition(":")[0] for name, exists in present.items() if exists)


async def restore(redis: Redis, backup: Reader, service: Service) -> int:
    """Returns the number of tables taken up."""
    await load(redis, backup, service.now())
    return await finish_restore(redis, service)


async def finish_restore(redis: Redis, service: Service) -> int:
    """Take up the tables that a restore has stored. If it was cut short, a starting worker does this."""
    client: Any = redis
    tables = sorted(table.decode() for table in await client.smembers(TO_TAKE_UP))
    for table in tables:
        try:
            cursors = await client.hgetall(keys.cursors(table))
            await service.run(partial(_take_up, table_id=table, cursors=cursors), expects=[("table", table)])
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("table=%s Restored as it was, since it cannot be taken up", table)
        await client.srem(TO_TAKE_UP, table)
    await client.delete(RESTORING)
    return len(tables)


def _take_up(work: UnitOfWork, table_id: str, cursors: dict[bytes, bytes]) -> None:
    restored(work, table_id)
    table = work.table(table_id)
    if table is None or table.is_open:
        return

    # The outbox is not in a backup, so the cursors have to say who has not heard the end.
    def cursor(reader: object) -> Cursor:
        raw = cursors.get(str(reader).encode())
        return codec.read_value(f"a cursor of table {table_id}", raw, Cursor) if raw else Cursor()

    if cursor("group").part != "done":
        work.show_group(table)
    for index, seat in enumerate(table.seats if table.position else ()):
        if (cursor(index).page, cursor(index).end) != (seat.message_serial, table.journal):
            work.show_seat(table, index)


async def back_up_daily(redis: Redis, folder: Path, now: Callable[[], float]) -> None:
    """Write today's backup unless there is one, and only then delete those over a week old.

    An empty store is skipped, so that after a loss the good backups stay.
    """
    today = datetime.fromtimestamp(now(), UTC)
    path = folder / f"{today:%Y-%m-%d}.backup"
    if path.exists() or not await holds_documents(redis):
        return
    await asyncio.to_thread(folder.mkdir, mode=0o700, parents=True, exist_ok=True)
    await back_up(redis, path, now)
    log.info("Backed up to %s", path)
    await asyncio.to_thread(_prune, folder, f"{today - timedelta(_DAYS_KEPT - 1):%Y-%m-%d}", path.stem)


def _prune(folder: Path, oldest: str, today: str) -> None:
    daily = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9].backup"
    old = [path for path in folder.glob(daily) if path.stem < oldest]
    drafts = [path for path in folder.glob(f".{daily}.*{PARTIAL}") if path.name[1:] < today]
    for path in old + drafts:
        with suppress(FileNotFoundError):  # another worker was first
            path.unlink()
