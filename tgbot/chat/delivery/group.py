"""Presenting a table to its group: the lobby, then the log, then the result under its chart."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tgbot.chat.delivery.files import chart_of, legend_of
from tgbot.chat.delivery.lobby import lobby_page
from tgbot.chat.delivery.reconciler import Leftovers, Picture, Presented, Showing
from tgbot.chat.screens.league.result import result_screen
from tgbot.chat.screens.lobby.lobby import lobby_screen
from tgbot.chat.screens.play.log import fits_one_message, log_screen
from tgbot.chat.state.cursor import Cursor
from tgbot.chat.state.tables import TableChat
from tgbot.model.journal import Entry
from tgbot.model.limits import HOUR
from tgbot.model.table import Table
from tgbot.views.table_view import TableView, seen_by, table_view
from tgbot.wording.language import language
from tgbot.wording.story import Narrator
from tgbot.wording.table_text import fits_a_caption
from tgbot.wording.text import paragraphs

_FULL_AT = 20  # lines
_OVERFLOW = 4  # lines more, to keep one burst of moves together
_OLD_AFTER = 3 * HOUR
_AT_ONCE = 200  # journal entries, so that a long backlog holds up no other chat
_NEVER_BY_AN_EDIT = ("restored", "unreachable", "taken_over")  # a mention in an edit notifies nobody
# A log's earlier message, whose last edit may or may not have arrived, keeps its lines.
_KEPT = Leftovers("", delete=False)
_NOTHING = Showing(None, leftovers=_KEPT)


def journal_needed(table: Table, cursor: Cursor) -> tuple[int, int]:
    """The start and the end of the stretch that `present` takes."""
    if cursor.part == "log":
        return cursor.start, min(cursor.end + _AT_ONCE, table.journal)
    return 0 if cursor.part == "chart" else table.journal, table.journal


def is_trouble_over(table: Table, cursor: Cursor, was_sent: bool) -> bool:
    """Once the log gets through: all of it, for a table that has ended."""
    is_complete = cursor.part == "done" or (table.stage == "closed" and cursor.end == table.journal)
    return TableChat.of(table).log_trouble is not None and (was_sent if table.is_open else is_complete)


def present(table: Table, cursor: Cursor, entries: Sequence[Entry], now: float, bot: str) -> Presented:
    if cursor.part == "lobby":
        return _lobby(table, cursor, now, bot)
    public = table_view(table, None, now)
    if cursor.part == "chart":
        return _result(table, public, cursor, entries)
    if cursor.part == "done":
        return Presented(_NOTHING, cursor)
    if cursor.slot.old:
        return Presented(_NOTHING, cursor, more=True)
    if log := _log(public, cursor, [seen_by(entry, None) for entry in entries], bot, table.journal):
        return log
    if table.stage == "finished":
        return Presented(_NOTHING, replace(cursor, part="chart", plain_serial=None), more=True)
    return Presented(_NOTHING, cursor)


def _result(table: Table, public: TableView, cursor: Cursor, entries: Sequence[Entry]) -> Presented:
    """As the chart's caption, so that Rematch is the last thing in the chat."""
    screen, done = result_screen(public), replace(cursor, part="done")
    caption = paragraphs(screen.text, legend_of(public))
    if cursor.plain_serial is not None or not fits_a_caption(caption):
        return Presented(Showing(screen, final=True), done)
    chart = Picture(partial(chart_of, table, entries))
    showing = Showing(screen._replace(text=caption), final=True, picture=chart)
    return Presented(showing, done, if_no_picture=replace(cursor, plain_serial=cursor.serial))


def _lobby(table: Table, cursor: Cursor, now: float, bot: str) -> Presented:
    moved_down = Leftovers(language(table.style.language)("Continued below ↓"), delete=False)
    showing = Showing(lobby_screen(lobby_page(table, None, now), bot), leftovers=moved_down)
    if table.stage == "lobby":
        serial = TableChat.of(table).serial
        return Presented(showing._replace(anew=serial != cursor.serial), replace(cursor, serial=serial))
    dealt = table.start is not None
    after = Cursor(chat=table.home.chat, part="log" if dealt else "done")
    return Presented(showing._replace(final=True, optional=not dealt), after, more=dealt)


def _log(public: TableView, cursor: Cursor, entries: list[Entry], bot: str, length: int) -> Presented | None:
    """Only the newest message says whose turn it is, and has buttons."""
    narrator, told = Narrator(public, bot), cursor.end - cursor.start
    fresh = [narrator.lines(entry) for entry in entries[told:]]
    new = [line for lines in fresh for line in lines]
    end, over = cursor.end + len(fresh), public.stage == "finished"
    if cursor.slot.current:
        old = [line for entry in entries[:told] for line in narrator.lines(entry)]
        if (
            told > _AT_ONCE
            or any(entry.announcement in _NEVER_BY_AN_EDIT for entry in entries[told:])
            or not fits_one_message(old + new)
            or (new and not public.style.quiet_log and not _has_room(public, cursor, old, new))
        ):
            closed = Showing(log_screen(public, old, caught_up=False), final=True, optional=True)
            return Presented(closed, replace(cursor, start=cursor.end), more=True)
        is_last = over and end == length
        showing = Showing(log_screen(public, old + new, caught_up=end == length), final=is_last)
        retell = replace(cursor, end=cursor.start)
        return Presented(showing, replace(cursor, end=end), more=over or end < length, if_lost=retell)
    if not new and end < length:
        return Presented(_NOTHING, replace(cursor, start=end, end=end), more=True)
    if not new and public.stage != "playing":
        return None
    lines: list[str] = []
    reached = cursor.end
    for more_lines in fresh:
        if lines and not fits_one_message(lines + more_lines):
            break
        lines, reached = lines + more_lines, reached + 1
    after = replace(cursor, opened=public.now, start=cursor.end, end=reached)
    return Presented(
        Showing(log_screen(public, lines, reached == length)), after, more=over or reached < length
    )


def _has_room(public: TableView, cursor: Cursor, old: list[str], new: list[str]) -> bool:
    is_recent = public.now - cursor.opened < _OLD_AFTER
    return is_recent and len(old) < _FULL_AT and len(old) + len(new) <= _FULL_AT + _OVERFLOW
