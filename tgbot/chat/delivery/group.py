"""Catching up a group: the lobby, then the log, then the result and its chart."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tgbot.actions.people import groups
from tgbot.chat.delivery.calls import NextCall, Upload, checksum, tidy_up
from tgbot.chat.delivery.files import chart_of, legend_of
from tgbot.chat.screens.league.result import result_screen
from tgbot.chat.screens.lobby.lobby import lobby_screen, moved_down_screen
from tgbot.chat.screens.play.log import fits_one_message, log_screen
from tgbot.chat.screens.play.story import Narrator
from tgbot.model.journal import Entry
from tgbot.model.limits import HOUR
from tgbot.model.messages.cursor import Cursor
from tgbot.model.screen import Screen
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.journal import seen_by
from tgbot.views.table_view import TableView, table_view

_FULL_AT = 20  # lines
_OVERFLOW = 4  # lines more, to keep one burst of moves together
_OLD_AFTER = 3 * HOUR
_PAGE = 200  # journal entries read at a time, so that a long backlog holds up no other chat
_NEVER_BY_AN_EDIT = ("restored", "unreachable", "taken_over")  # a mention in an edit notifies nobody
_NOTHING = Screen("")


def journal_needed(table: Table, cursor: Cursor) -> tuple[int, int]:
    """The start and the end of the stretch that the next call is made from."""
    if cursor.part == "log":
        return cursor.start, min(cursor.end + _PAGE, table.journal)
    return 0 if cursor.part == "chart" else table.journal, table.journal


def after_group_call(table: Table, cursor: Cursor, sent: bool) -> Callable[[UnitOfWork], None] | None:
    """The trouble with a log is over once it gets through: all of it, for a table that has ended."""
    is_complete = cursor.part == "done" or (table.stage == "closed" and cursor.end == table.journal)
    if table.log_trouble and (sent if table.is_open else is_complete):
        return partial(groups.set_log_trouble, table_id=table.id, trouble=None)
    return None


def next_group_call(
    table: Table, cursor: Cursor, entries: Sequence[Entry], now: float, bot: str
) -> NextCall | None:
    """`entries` is the stretch of the journal that `journal_needed` names."""
    public = table_view(table, None, now)
    if cursor.chat != table.home.chat:  # a supergroup does not take over its old group's messages
        cursor = replace(cursor.without_message(), chat=table.home.chat, superseded=None)
    if cursor.part == "lobby":
        return _lobby_call(table, public, cursor, bot)
    if cursor.superseded:  # a log message whose last edit may or may not have arrived
        return tidy_up(cursor, _NOTHING)._replace(unbutton=True, more=True)
    if cursor.part == "chart":
        chart = Upload("chart.png", partial(chart_of, table, entries))
        return NextCall(Screen(legend_of(public)), replace(cursor, part="done"), upload=chart, optional=True)
    if cursor.part == "done":
        return None
    if call := _log_call(public, cursor, [seen_by(entry, None) for entry in entries], bot, table.journal):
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


def _log_call(
    public: TableView, cursor: Cursor, entries: list[Entry], bot: str, length: int
) -> NextCall | None:
    narrator, told = Narrator(public, bot), cursor.end - cursor.start
    fresh = [narrator.lines(entry) for entry in entries[told:]]
    new = [line for lines in fresh for line in lines]
    end, over = cursor.end + len(fresh), public.stage == "finished"
    if cursor.message:
        old = [line for entry in entries[:told] for line in narrator.lines(entry)]
        starts_afresh = told > _PAGE or any(
            entry.announcement in _NEVER_BY_AN_EDIT for entry in entries[told:]
        )
        if (
            starts_afresh
            or not fits_one_message(old + new)
            or (new and not public.style.quiet_log and not _has_room(public, cursor, old, new))
        ):
            # Only the newest message says whose turn it is, and has buttons.
            closed = replace(cursor.without_message(), start=cursor.end)
            screen = log_screen(public, old, caught_up=False)
            if checksum(screen) != cursor.shown:
                return NextCall(screen, closed, cursor.message, more=True, optional=True)
            return _log_call(public, closed, entries[told:], bot, length)
        screen = log_screen(public, old + new, caught_up=end == length)
        after = replace(cursor, shown=checksum(screen), end=end)
        if after.shown == cursor.shown:
            return NextCall(_NOTHING, after, more=True) if end < length else None
        retell = replace(cursor.without_message(), end=cursor.start)
        return NextCall(screen, after, cursor.message, more=over or end < length, if_gone=retell)
    if not new and end < length:
        return NextCall(_NOTHING, replace(cursor, start=end, end=end), more=True)
    if not new and public.stage != "playing":
        return None
    lines: list[str] = []
    reached = cursor.end
    for more_lines in fresh:
        if lines and not fits_one_message(lines + more_lines):
            break
        lines, reached = lines + more_lines, reached + 1
    screen = log_screen(public, lines, caught_up=reached == length)
    after = replace(
        cursor, message=None, opened=public.now, shown=checksum(screen), start=cursor.end, end=reached
    )
    return NextCall(screen, after, more=over or reached < length)


def _has_room(public: TableView, cursor: Cursor, old: list[str], new: list[str]) -> bool:
    is_recent = public.now - cursor.opened < _OLD_AFTER
    return is_recent and len(old) < _FULL_AT and len(old) + len(new) <= _FULL_AT + _OVERFLOW
