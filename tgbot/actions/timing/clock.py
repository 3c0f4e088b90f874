"""A seat's clock. It counts the time in which its player is awake and the bot can take a move."""

from collections.abc import Iterable, Sequence
from heapq import merge

from tgbot.actions.timing import awake
from tgbot.model.limits import DAY, HOUR, MINUTE, REMINDERS_WITHOUT_CLOCK, Span
from tgbot.model.seat import TableSeat, Wait
from tgbot.model.table import Table

_REMINDER_AT = 0.8
_TOLERANCE = MINUTE / 2  # workers' clocks differ by a little, and that is no change of the clock


def start(table: Table, seat: TableSeat, now: float) -> None:
    if seat.wait and seat.wait.started is None:
        seat.wait.started = seat.wait.counted_to = now
        schedule(table, seat)


def count_up_to(table: Table, seat: TableSeat, now: float, outages: Sequence[Span]) -> None:
    """Take a reading, so that later changes to the profile do not rewrite the past."""
    wait = seat.wait
    if wait and wait.started is not None and now > wait.counted_to:
        since, wait.counted_to = wait.counted_to, now
        for begins, ends in awake.running(since, _rests(table, seat, since)):
            if begins > now:
                break
            if begins > since and table.clock:
                wait.awake = min(wait.awake, table.clock - _time_on_waking(table.clock))
            wait.awake += awake.between(begins, min(ends, now), outages)
        wait.elapsed += awake.between(since, now, merge(awake.holidays(seat.profile), outages))


def schedule(table: Table, seat: TableSeat) -> None:
    """Work out, from the last reading, when each thing falls due."""
    wait = seat.wait
    if wait is None or wait.started is None or not table.home.has_clock:
        return
    since = wait.counted_to
    wait.expires, wait.remind_at = expiry(table, seat, wait), None
    if table.clock is None:
        if wait.reminders < REMINDERS_WITHOUT_CLOCK:
            in_days = awake.after(
                since, (wait.reminders + 1) * DAY - wait.elapsed, awake.holidays(seat.profile)
            )
            wait.remind_at = awake.after(in_days, 0, _rests(table, seat, in_days))
    elif not wait.reminders:
        wait.remind_at = awake.after(
            since, table.clock * _REMINDER_AT - wait.awake, _rests(table, seat, since)
        )
    # With no clock a turn may wait for a month, and has its three reminders instead.
    is_done = table.live or (table.clock is None and wait.last_morning)
    wait.morning_at = None if is_done else awake.next_waking(seat.profile, max(since, wait.last_morning))


def expiry(table: Table, seat: TableSeat, wait: Wait) -> float | None:
    if table.clock is None:
        return None
    since, left = wait.counted_to, max(table.clock - wait.awake, 0)
    for begins, ends in awake.running(since, _rests(table, seat, since)):
        if begins > since:
            left = max(left, _time_on_waking(table.clock))
        if left < ends - begins:
            break
        left -= ends - begins
    # Quiet hours are at most half a day, so only someone who keeps moving them can reach this.
    latest = awake.after(since, 2 * table.clock + DAY - wait.elapsed, awake.holidays(seat.profile))
    return min(begins + left, latest)


def is_due(time: float | None, now: float) -> bool:
    # Sums of floats may leave a deadline a hair after the moment at which it was swept.
    return time is not None and time <= now + 0.001


def _time_on_waking(clock: int) -> float:
    """The least that is left on a clock when a rest ends."""
    return min(HOUR, clock / 2)


def _rests(table: Table, seat: TableSeat, since: float) -> Iterable[Span]:
    return () if table.live else awake.rests(seat.profile, since)


def bring_back(table: Table, now: float) -> None:
    """Mend times that were written while the host's clock was ahead. Each goes on from its last reading."""
    future = now + _TOLERANCE
    if table.active > future:
        table.active = now
    if table.resume_at and table.resume_at > future:
        table.resume_at = now
    for seat in table.seats:
        if (wait := seat.wait) and wait.counted_to > future:
            if wait.asked > now:
                wait.move_at = wait.move_at and wait.move_at - (wait.asked - now)
                wait.plan_at = wait.plan_at and wait.plan_at - (wait.asked - now)
                wait.asked, wait.rung = now, ()
            wait.counted_to, wait.last_morning = now, min(wait.last_morning, now)
            wait.brisk_at = wait.brisk_at and now
            wait.started = wait.started and min(wait.started, now)
            schedule(table, seat)
