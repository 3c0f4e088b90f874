"""Catching up a player's private chat: one message at a time, edited until its page is turned."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.delivery.cursor import Cursor, Step, checksum, tidy_up
from tgbot.screens.private import private_screen, superseded_screen
from tgbot.tables.awake import may_ring
from tgbot.tables.journal import Entry
from tgbot.tables.scene import scene
from tgbot.tables.table import Seat, Table


def private_step(
    table: Table, index: int, cursor: Cursor, tail: Sequence[Entry], now: float, bot: str
) -> Step | None:
    """`tail` is the end of the journal. What came before it is too much to retell."""
    seat, mine = table.seats[index], scene(table, index, now)
    turned = seat.page != cursor.page
    moved = seat.last_move >= cursor.end
    # Tell all that has not been shown, and in a new message, all since the player's last move.
    start = cursor.end if moved else seat.last_move + 1 if turned else cursor.start

    def since(place: int) -> list[Entry]:
        return [entry.seen_by(index) for entry in tail[max(place - table.journal + len(tail), 0) :]]

    screen = private_screen(mine, since(start), start < table.journal - len(tail), bot)
    shown = checksum(screen)
    after = replace(
        cursor, page=seat.page, shown=shown, start=start, end=table.journal, asking=bool(seat.wait)
    )
    if turned or cursor.message is None:
        if cursor.asking and cursor.message:
            after = replace(after, superseded=cursor.message, superseded_end=cursor.end)
        ring = turned and rings(table, seat, now)
        return Step(screen, replace(after, message=None), ring=ring, more=after.superseded is not None)
    if shown != cursor.shown:
        more = cursor.superseded is not None
        return Step(screen, after, cursor.message, more=more, if_gone=cursor.without_message())
    if cursor.superseded:
        return tidy_up(cursor, superseded_screen(mine, since(cursor.superseded_end)))
    return None


def rings(table: Table, seat: Seat, now: float) -> bool:
    """Whether a seat's new message rings, if it is sent now."""
    overtaken = table.stage == "playing" and seat.wait is None and not table.warned
    if seat.call == "silent" or overtaken:
        return False
    return not seat.on_autopilot if table.live else may_ring(seat.profile, now)
