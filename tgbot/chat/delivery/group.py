"""Catching up a group: the lobby, then the log, then the result and its chart."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tgbot.chat.delivery.calls import NextCall, Upload, checksum, tidy_up
from tgbot.chat.delivery.files import chart_of
from tgbot.chat.screens.league.result import result_screen
from tgbot.chat.screens.lobby.lobby import lobby_screen, moved_down_screen
from tgbot.chat.screens.play.log import fits_one_message, log_screen
from tgbot.chat.screens.play.story import Narrator
from tgbot.model.cursor import Cursor
from tgbot.model.journal import Entry
from tgbot.model.limits import HOUR
from tgbot.model.screen import Screen
from tgbot.model.table import Table
from tgbot.views.table_view import TableView, table_view

_FULL_AT = 12  # lines
_OVERFLOW = 4  # lines more, to keep one burst of moves together
_OLD_AFTER = 3 * HOUR


def journal_needed_from(table: Table, cursor: Cursor) -> int:
    return {"log": cursor.start, "chart": 0}.get(cursor.part, table.journal)


def next_group_call(
    table: Table, cursor: Cursor, entries: Sequence[Entry], now: float, bot: str
) -> NextCall | None:
    """`entries` is the journal from `journal_needed_from` on."""
    public = table_view(table, None, now)
    if cursor.chat != table.home.chat:  # a supergroup does not take over its old group's messages
        cursor = replace(cursor.without_message(), chat=table.home.chat, superseded=None)
    if cursor.part == "lobby":
        return _lobby_call(table, public, cursor, bot)
    if cursor.part == "chart":
        chart = Upload("chart.png", partial(chart_of, table, entries))
        return NextCall(Screen(""), replace(cursor, part="done"), upload=chart, optional=True)
    if cursor.part == "done":
        return None
    if call := _log_call(public, cursor, [entry.seen_by(None) for entry in entries], bot):
        return call
    if table.stage == "finished":
        return NextCall(result_screen(public), replace(cursor, part="chart"), more=True)
    return None


def _lobby_call(table: Table, public: TableView, cursor: Cursor, bot: str) -> NextCall | None:
    screen = lobby_screen(public, bot)
    after = replace(cursor, page=table.message_serial, shown=checksum(screen))
    if table.stage == "lobby" and (table.message_serial != cursor.page or cursor.message is None):
        superseded = cursor.message or cursor.superseded
        return NextCall(
            screen, replace(after, message=None, superseded=superseded), more=superseded is not None
        )
    if table.stage == "lobby" and after.shown != cursor.shown:
        more = cursor.superseded is not None
        return NextCall(screen, after, cursor.message, more=more, if_gone=cursor.without_message())
    if cursor.superseded:
        return tidy_up(cursor, moved_down_screen(public))._replace(more=table.stage != "lobby")
    if table.stage == "lobby":
        return None
    dealt = table.start is not None
    after = Cursor(table.home.chat, "log" if dealt else "done")
    return NextCall(
        screen, after, cursor.message, more=dealt, optional=not dealt, if_gone=cursor.without_message()
    )


def _log_call(public: TableView, cursor: Cursor, entries: list[Entry], bot: str) -> NextCall | None:
    narrator, told = Narrator(public, bot), cursor.end - cursor.start
    fresh = [narrator.lines(entry) for entry in entries[told:]]
    new = [line for lines in fresh for line in lines]
    end, over = cursor.end + len(fresh), public.stage == "finished"
    if cursor.message and not any(entry.announcement == "restored" for entry in entries[told:]):
        old = [line for entry in entries[:told] for line in narrator.lines(entry)]
        if fits_one_message(old + new) and (
            not new or public.style.quiet_log or _has_room(public, cursor, old, new)
        ):
            screen = log_screen(public, old + new, caught_up=True)
            if (shown := checksum(screen)) == cursor.shown:
                return None
            retell = replace(cursor.without_message(), end=cursor.start)
            return NextCall(
                screen, replace(cursor, shown=shown, end=end), cursor.message, more=over, if_gone=retell
            )
    if not new and public.stage != "playing":
        return None
    lines: list[str] = []
    reached = cursor.end
    for more_lines in fresh:
        if lines and not fits_one_message(lines + more_lines):
            break
        lines, reached = lines + more_lines, reached + 1
    screen = log_screen(public, lines, caught_up=reached == end)
    after = replace(
        cursor, message=None, opened=public.now, shown=checksum(screen), start=cursor.end, end=reached
    )
    return NextCall(screen, after, more=over or reached < end)


def _has_room(public: TableView, cursor: Cursor, old: list[str], new: list[str]) -> bool:
    is_recent = public.now - cursor.opened < _OLD_AFTER
    return is_recent and len(old) < _FULL_AT and len(old) + len(new) <= _FULL_AT + _OVERFLOW
