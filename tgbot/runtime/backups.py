"""Backing up, restoring, and taking up the games that have been restored."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import aclosing
from functools import partial
from pathlib import Path
from typing import Any

from redis.asyncio import Redis

from tgbot.actions.play.turns import restored
from tgbot.chat.state.cursor import read_cursor
from tgbot.chat.state.tables import SeatChat, show_group, show_seat
from tgbot.model.events import GroupRestored
from tgbot.model.group import Group
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.store.backup.file import Reader, Writer, replacing
from tgbot.store.backup.loading import RESTORING, TO_TAKE_UP, load, require_no_half_restore
from tgbot.store.backup.reading import read_everything
from tgbot.store.errors import is_outage
from tgbot.store.owner import Version

log = logging.getLogger(__name__)

_AT_ONCE = 50  # tables being taken up
_GROUP = "group:"  # begins the name of a group that is among them


async def back_up(
    redis: Redis, path: Path, now: Callable[[], float], older: Version | None = None
) -> Counter[str]:
    """Returns how many keys of each kind, such as "table", the file holds."""
    await require_no_half_restore(redis)
    present: dict[str, bool] = {}
    with replacing(path) as file:
        writer = Writer(file, older)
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
    await require_no_half_restore(redis)

    async def take_up(table: str) -> None:
        try:
            if table.startswith(_GROUP):
                return await service.run(partial(_take_up_group, chat=int(table.removeprefix(_GROUP))))
            cursors = await service.documents.cursors(table)
            await service.run(partial(_take_up, table_id=table, cursors=cursors), expects=[("table", table)])
        except Exception as error:
            if is_outage(error):
                raise
            log.exception("table=%s Restored as it was, since it cannot be taken up", table)

    count = 0
    while tables := sorted(await client.srandmember(TO_TAKE_UP, _AT_ONCE)):
        for failure in await asyncio.gather(
            *(take_up(each.decode()) for each in tables), return_exceptions=True
        ):
            if failure:
                raise failure
        await client.srem(TO_TAKE_UP, *tables)
        count += sum(not each.decode().startswith(_GROUP) for each in tables)
    await client.delete(RESTORING)
    return count


def _take_up_group(work: UnitOfWork, chat: int) -> None:
    for group in work.get_many(Group, [chat]):
        if not group.moved_to:
            work.tell(GroupRestored(group))


def _take_up(work: UnitOfWork, table_id: str, cursors: dict[int | None, bytes]) -> None:
    restored(work, table_id)
    table = work.table(table_id)
    if table is None or table.is_open:
        return
    # The outbox is not in a backup, so the cursors have to say who has not heard the end.
    if read_cursor(table_id, cursors.get(None)).part != "done":
        show_group(work, table)
    for index, seat in enumerate(table.seats if table.position else ()):
        cursor = read_cursor(table_id, cursors.get(index))
        if (cursor.serial, cursor.end) != (SeatChat.of(seat).serial, table.journal):
            show_seat(work, table, index)
