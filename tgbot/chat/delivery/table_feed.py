"""Catching up a group or a seat: present its table, reconcile that, and note what came of it."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias, cast

from msgspec.structs import replace

from tgbot.actions.people.groups import topic_deleted
from tgbot.actions.play.absence import turn_shown
from tgbot.chat.client.failures import Failure
from tgbot.chat.delivery import group, private
from tgbot.chat.delivery.calls import Caller
from tgbot.chat.delivery.reconciler import Presented, Progress, reconcile
from tgbot.chat.delivery.seats import clear_old_holders_chat
from tgbot.chat.screen import LogTrouble
from tgbot.chat.state.cursor import Cursor, Slot, read_cursor
from tgbot.chat.state.groups import set_log_trouble
from tgbot.model.journal import Entry
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store import codec
from tgbot.store.outbox import Claim, Release

log = logging.getLogger(__name__)

Command: TypeAlias = Callable[[UnitOfWork], None]

_LOG_TROUBLES: dict[str, LogTrouble] = {
    "muted": "muted",
    "shut_out": "removed",
    "topic_closed": "topic_closed",
}


class TableFeed(NamedTuple):
    service: Service
    caller: Caller
    alerts: Alerts
    claim: Claim
    bot: str

    async def serve(self) -> tuple[Release, Command | None]:
        """How to release the feed, and what to tell the table once that is done."""
        feed = self.claim.feed
        table = _read_table(feed.table, self.claim.table) if self.claim.table else None
        if table is None or feed.chat != (
            table.home.chat if feed.seat is None else table.seats[feed.seat].user
        ):
            return Release(called=False), None
        cursor = read_cursor(table.id, self.claim.cursor)
        return await (
            self._group(table, cursor) if feed.seat is None else self._seat(table, feed.seat, cursor)
        )

    async def _group(self, table: Table, cursor: Cursor) -> tuple[Release, Command | None]:
        if cursor.chat != table.home.chat:  # a supergroup does not take over its old group's messages
            cursor = replace(cursor, slot=Slot(), chat=table.home.chat)
        entries = await self._journal(table, *group.journal_needed(table, cursor))
        presented = group.present(table, cursor, entries, self.service.now(), self.bot)
        progress, cursor = await self._show(table.home.thread, cursor, presented)
        if (failure := progress.failure) is None:
            is_mended = progress.shown and group.is_trouble_over(table, cursor, progress.release.called)
            return progress.release, partial(
                set_log_trouble, table_id=table.id, trouble=None
            ) if is_mended else None
        if failure.kind == "topic_gone":
            await self.service.run(partial(topic_deleted, table_id=table.id))
            return Release("more", codec.write_value(replace(cursor, slot=Slot()))), None
        if not await self._learn(table, failure):
            await self.service.run(
                partial(set_log_trouble, table_id=table.id, trouble=_LOG_TROUBLES.get(failure.kind))
            )
        return Release(), None  # the cursor stays, so whatever next marks this feed catches it up

    async def _seat(self, table: Table, index: int, cursor: Cursor) -> tuple[Release, Command | None]:
        if table.seats[index].watched_until:
            return Release(called=False), None
        if private.is_old_holders(table, index, cursor):
            if cursor.slot.messages:
                await self.service.run(partial(clear_old_holders_chat, table, index, cursor.slot.messages))
            cursor = private.new_holders_cursor(table, index)
        if cursor.end > table.journal:  # a move has been taken back, so the round before it is told again
            cursor = replace(cursor, start=max(table.seats[index].last_move, 0), end=table.journal)
        entries = await self._journal(table, private.journal_needed_from(table, index, cursor), table.journal)
        chat = private.PrivateChat(table, index, cursor, entries, self.service.now(), self.bot)
        reader = await self.service.read(chat.read_player) if chat.needs_player else chat.reader()
        # Before the cursor moves on, or a crash could lose the only word of it.
        if for_the_morning := chat.news_to_hold(reader):
            await self.service.run(for_the_morning)
        progress, cursor = await self._show(None, cursor, chat.present(reader))
        if progress.failure:
            await self._learn(table, progress.failure)
            return Release(), partial(
                turn_shown, table_id=table.id, index=index, token=table.seats[index].token
            )
        return progress.release, partial(
            chat.note_shown, reader, progress.did, cursor
        ) if progress.shown else None

    async def _show(
        self, thread: int | None, cursor: Cursor, presented: Presented
    ) -> tuple[Progress, Cursor]:
        showing = presented.showing
        progress = await reconcile(self.caller, self.claim, thread, cursor.slot, showing, self.service.now())
        slot, release = progress.slot, progress.release
        if progress.shown:
            cursor, slot = presented.after, replace(slot, current=None) if showing.final else slot
            release = release._replace(outcome="more") if presented.more else release
        elif progress.setback:
            cursor = (presented.if_lost if progress.setback == "lost" else presented.if_no_picture) or cursor
        cursor = replace(cursor, slot=slot)
        return progress._replace(release=release._replace(cursor=codec.write_value(cursor))), cursor

    async def _learn(self, table: Table, failure: Failure) -> bool:
        if failure.kind != "rejected":
            return await self.caller.learn(self.claim.feed.chat, failure)
        log.error("table=%s Telegram rejects a message", table.id)
        self.alerts.fault()
        return True

    async def _journal(self, table: Table, start: int, end: int) -> list[Entry]:
        """The claim brings the journal's end with it, which is usually enough."""
        first = table.journal - len(tail := self.claim.tail)
        older = (
            await self.service.documents.journal(table.id, start, min(first, end)) if start < first else []
        )
        return older + [
            codec.read_entry(table.id, raw) for raw in tail[max(start - first, 0) : max(end - first, 0)]
        ]


@lru_cache(maxsize=64)  # a move marks several feeds, and none of them changes the table
def _read_table(table_id: str, raw: bytes) -> Table:
    return cast(Table, codec.read_document(("table", table_id), raw))
