"""One turn at catching up a feed: work out the next call, make it, and deal with the answer."""

import logging
from collections.abc import Callable
from functools import lru_cache, partial
from typing import cast

from msgspec.structs import replace

from tgbot.actions.people import groups
from tgbot.actions.timing import absence
from tgbot.chat.client.failures import Failure
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery import leftovers, private
from tgbot.chat.delivery.caller import Caller
from tgbot.chat.delivery.calls import NextCall
from tgbot.chat.delivery.group import after_group_call, journal_needed, next_group_call
from tgbot.chat.delivery.live.messages import LiveMessages
from tgbot.chat.delivery.live.takeovers import clear_old_holders_chat
from tgbot.chat.delivery.menus import set_menu
from tgbot.chat.delivery.queued import call_for_queued
from tgbot.chat.delivery.seat_feed import next_seat_call
from tgbot.model.journal import Entry
from tgbot.model.messages.cursor import Cursor
from tgbot.model.messages.live_message import live_id_of
from tgbot.model.messages.outgoing import MenuUpdate, QueuedMessage, Reply
from tgbot.model.table import LogTrouble, Table
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store import codec
from tgbot.store.outbox import Claim, Release

log = logging.getLogger(__name__)

_LOG_TROUBLES: dict[str, LogTrouble] = {
    "muted": "muted",
    "shut_out": "removed",
    "topic_closed": "topic_closed",
}

Command = Callable[[UnitOfWork], None]


class Feeds:
    def __init__(self, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._telegram, self._service, self._alerts = telegram, service, alerts
        self._caller = Caller(telegram, service, alerts)
        self._live = LiveMessages(telegram, service, self._caller)

    async def serve(self, claim: Claim) -> tuple[Release, Command | None]:
        """How to release the feed, and what to tell the table once that is done."""
        if live_id := live_id_of(claim.feed):
            return await self._live.serve(claim, live_id), None
        if not claim.feed.table:
            return await self._serve_queued(claim), None
        if not claim.table:
            return Release(called=False), None
        table = _read_table(claim.feed.table, claim.table)
        index = claim.feed.seat
        if claim.feed.chat != (table.home.chat if index is None else table.seats[index].user):
            return Release(called=False), None
        cursor = (
            codec.read_value(f"a cursor of table {table.id}", claim.cursor, Cursor)
            if claim.cursor
            else Cursor()
        )
        if index is not None:
            if private.is_old_holders(table, index, cursor) and cursor.messages:
                await self._service.run(partial(clear_old_holders_chat, table, index, cursor.messages))
            cursor = private.own_cursor(table, index, cursor)
        call = await self._next_call(claim, table, cursor)
        if claim.unsure and call and call.edit and not call.optional:
            cursor = (
                cursor.abandoned() if index is None else private.own_cursor(table, index, cursor.abandoned())
            )
            call = await self._next_call(claim, table, cursor)
        elif claim.unsure and call is None and cursor.message:
            # An edit may have landed unrecorded, and its cause have been undone since.
            call = await self._next_call(claim, table, replace(cursor, shown=0))
        if call is None:
            return Release(called=False), _delivered(table, index, cursor, sent=False)
        if call.is_empty:
            release = _advance(call, call.after)._replace(called=False)
            return release, _delivered(table, index, call.after, sent=False)
        thread = table.home.thread if index is None else None
        if claim.unsure:
            call = call._replace(ring=False)
        outcome = await self._caller.make(claim.feed.chat, thread, call)
        if isinstance(outcome, Failure):
            return await self._recover(claim, table, cursor, call, outcome)
        after = call.after.with_sent(outcome) if outcome else call.after
        if claim.only_tidying and call.delete:
            return _advance(call, after), None  # the turn before has told the table
        return _advance(call, after), _delivered(table, index, after, sent=call.posts or index is None)

    async def _next_call(self, claim: Claim, table: Table, cursor: Cursor) -> NextCall | None:
        bot, index = self._telegram.username, claim.feed.seat
        if index is None:
            entries = await self._journal(claim, table, *journal_needed(table, cursor))
            return next_group_call(table, cursor, entries, self._service.now(), bot)
        # An older worker's mark leaves `only_tidying` as it is, so the cursor is checked too.
        if claim.only_tidying and private.is_caught_up(table, index, cursor):
            return leftovers.deleting_call(cursor, self._service.now())
        entries = await self._journal(claim, table, private.journal_needed_from(table, cursor), table.journal)
        return await next_seat_call(self._service, table, index, cursor, entries, bot)

    async def _journal(self, claim: Claim, table: Table, start: int, end: int) -> list[Entry]:
        """The claim brings the journal's end with it, which is usually enough."""
        first = table.journal - len(claim.tail)
        older = (
            await self._service.documents.journal(table.id, start, min(first, end)) if start < first else []
        )
        newer = claim.tail[max(start - first, 0) : max(end - first, 0)]
        return older + [codec.read_entry(table.id, raw) for raw in newer]

    async def _recover(
        self, claim: Claim, table: Table, cursor: Cursor, call: NextCall, failure: Failure
    ) -> tuple[Release, Command | None]:
        kind, index = failure.kind, claim.feed.seat
        if call.if_no_picture and kind in ("rejected", "muted", "unsure"):
            cursor = call.if_no_picture
            if kind != "unsure":
                return Release("retry", codec.write_value(cursor), unsure=claim.unsure), None
        if kind in ("flooded", "not_sent", "unsure"):
            # That edit may yet land, over any later one. So go on in a new message.
            abandon = kind == "unsure" and call.edit and not call.optional
            cursor = cursor.abandoned() if abandon else cursor
            return self._caller.retry(claim, failure, cursor, posted=call.posts), None
        if call.if_gone and not call.posts and kind in ("message_gone", "rejected"):
            return Release("retry", codec.write_value(call.if_gone)), None
        if call.optional and kind in ("message_gone", "rejected", "muted"):
            return _advance(call, call.after), _delivered(table, index, call.after, sent=False)
        if kind == "rejected":
            log.error("table=%s Telegram rejects a message", table.id)
            self._alerts.fault()
        elif not await self._caller.learn(claim.feed.chat, failure) and index is None:
            if kind == "topic_gone":
                await self._service.run(partial(groups.topic_deleted, table_id=table.id))
                return Release("more", codec.write_value(cursor.without_message())), None
            await self._service.run(
                partial(groups.set_log_trouble, table_id=table.id, trouble=_LOG_TROUBLES.get(kind))
            )
        # The cursor stays, so whatever next marks this feed catches it up.
        if index is None:
            return Release(), None
        return Release(), partial(
            absence.prompted, table_id=table.id, index=index, token=table.seats[index].token
        )

    async def _serve_queued(self, claim: Claim) -> Release:
        if not claim.tail:
            return Release(called=False)
        done = Release("more" if len(claim.tail) > 1 else "done", messages_done=1)
        try:
            queued, *later = (codec.read_value("a queued message", raw, QueuedMessage) for raw in claim.tail)
            call = (
                None
                if _is_overtaken(queued, later)
                else await call_for_queued(queued, self._service, self._telegram)
            )
        except Unreadable as error:
            if error.newer:
                raise
            self._alerts.unreadable(error)
            return done._replace(called=False)
        if isinstance(queued, MenuUpdate):
            await set_menu(self._telegram, queued.chat, queued.language)
        if call is None:
            return done._replace(called=False)
        failure = await self._caller.make(queued.chat, queued.thread, call)
        if not isinstance(failure, Failure):
            return done
        if failure.kind in ("flooded", "not_sent", "unsure"):
            return self._caller.retry(claim, failure, posted=call.posts)
        await self._caller.learn(queued.chat, failure)
        if instead := _second_try(queued, call, failure):
            await self._service.run(lambda work: work.send(instead))
        return done


@lru_cache(maxsize=64)  # a move marks several feeds, and none of them changes the table
def _read_table(table_id: str, raw: bytes) -> Table:
    return cast(Table, codec.read_document(("table", table_id), raw))


def _advance(call: NextCall, after: Cursor) -> Release:
    return Release("more" if call.more else "tidy" if call.then_tidy else "done", codec.write_value(after))


def _delivered(table: Table, index: int | None, cursor: Cursor, sent: bool) -> Command | None:
    """What the table has to be told, now that its message has gone out or cannot."""
    if index is None:
        return after_group_call(table, cursor, sent)
    seat = table.seats[index]
    if sent and seat.user and not seat.profile.reachable:
        return partial(absence.reached, table_id=table.id, index=index, token=seat.token)
    # In quiet hours a prompt may have no message yet. Its clock starts all the same, as an unread one's does.
    is_shown = cursor.asking and cursor.page == seat.message_serial
    if seat.wait and seat.wait.started is None and is_shown:
        return partial(absence.prompted, table_id=table.id, index=index, token=seat.token)
    return None


def _is_overtaken(queued: QueuedMessage, later: list[QueuedMessage]) -> bool:
    if isinstance(queued, Reply) and queued.replaces:
        return any(isinstance(other, Reply) and other.replaces == queued.replaces for other in later)
    return queued in later


def _second_try(queued: QueuedMessage, call: NextCall, failure: Failure) -> QueuedMessage | None:
    if failure.kind == "migrated" and not call.edit:
        return replace(queued, chat=failure.new_chat)
    # A group may forbid pictures, and a menu may have been deleted.
    if (call.upload and failure.kind in ("muted", "rejected")) or failure.kind == "message_gone":
        screen = call.upload.instead if call.upload else None
        return Reply(screen or call.screen, chat=queued.chat, thread=queued.thread)
    return None
