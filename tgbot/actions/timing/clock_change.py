"""Mends a table whose times were written while the host's clock was ahead."""

from tgbot.actions.timing import clock
from tgbot.model.limits import MINUTE
from tgbot.model.table import Table

# Workers' clocks differ by a little, and that is no change of the clock.
_TOLERANCE = MINUTE / 2


def bring_back(table: Table, now: float) -> None:
    """Each clock goes on from its last reading, so nobody loses time."""
    future = now + _TOLERANCE
    if table.active > future:
        table.active = now
    if table.resume_at and table.resume_at > future:
        table.resume_at = now
    for seat in table.seats:
        if (wait := seat.wait) and wait.counted_to > future:
            if wait.asked > now:
                wait.move_at = wait.move_at and wait.move_at - (wait.asked - now)
                wait.asked = now
            wait.counted_to, wait.last_morning = now, min(wait.last_morning, now)
            wait.brisk_at = wait.brisk_at and now
            wait.started = wait.started and min(wait.started, now)
            clock.schedule(table, seat)
