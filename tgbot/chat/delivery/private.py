"""Catching up a player's private chat: one message at a time, edited until its page is turned."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.actions.timing.awake import may_ring
from tgbot.chat.delivery.calls import NextCall, checksum, tidy_up
from tgbot.chat.screens.play.private import private_screen, superseded_screen
from tgbot.model.cursor import Cursor
from tgbot.model.journal import Entry
from tgbot.model.limits import MINUTE
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.views.table_view import table_view


def next_private_call(
    table: Table, index: int, cursor: Cursor, tail: Sequence[Entry], now: float, bot: str
) -> NextCall | None:
    """`tail` is the end of the journal. What came before it is too much to retell."""
    seat, mine = table.seats[index], table_view(table, index, now)
    moved = seat.last_move >= cursor.end
    late = moved and seat.message_serial == cursor.page and _has_walked_off(table, seat, now)
    turned = late or seat.message_serial != cursor.page
    # Tell all that has not been shown, and in a new message, all since the player's last move.
    start = cursor.end if moved else seat.last_move + 1 if turned else cursor.start
    if not turned and not cursor.asking and (mine.seats[index].absent or seat.profile.asking == "autopilot"):
        start = cursor.start  # nobody has been reading

    def since(place: int) -> list[Entry]:
        return [entry.seen_by(index) for entry in tail[max(place - table.journal + len(tail), 0) :]]

    screen = private_screen(mine, since(start), start < table.journal - len(tail), bot)
    shown = checksum(screen)
    after = replace(
        cursor,
        page=seat.message_serial,
        shown=shown,
        start=start,
        end=table.journal,
        asking=bool(seat.wait),
        planning=bool(seat.plan),
    )
    if turned or cursor.message is None:
        if cursor.message and (cursor.asking or cursor.planning):
            answer_at = cursor.end if cursor.asking else cursor.start
            after = replace(after, superseded=cursor.message, superseded_end=answer_at)
        ring = turned and (late or seat.reason != "update") and rings(table, seat, now)
        return NextCall(screen, replace(after, message=None), ring=ring, more=after.superseded is not None)
    if shown != cursor.shown:
        more = cursor.superseded is not None
        return NextCall(screen, after, cursor.message, more=more, if_gone=cursor.without_message())
    if cursor.superseded:
        return tidy_up(cursor, superseded_screen(mine, since(cursor.superseded_end)))
    return None


def _has_walked_off(table: Table, seat: TableSeat, now: float) -> bool:
    """A turn that follows the player's own tap is shown by an edit, unless it has been held up."""
    wait = seat.wait
    return bool(
        wait and table.home.has_clock and not (wait.started or wait.move_at) and now - wait.asked > MINUTE
    )


def rings(table: Table, seat: TableSeat, now: float) -> bool:
    """Whether a message that is meant to ring does, if it is sent now."""
    if table.stage == "playing" and seat.wait is None and not table.warned:  # its turn has passed
        return False
    return (table.live and seat.wait is not None) or may_ring(seat.profile, now)
