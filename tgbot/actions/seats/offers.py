"""Which seats can be taken over and on whose word."""

from tgbot.model.events import (
    PlayAdvanced,
    SeatOffersChanged,
    TableEnded,
)
from tgbot.model.limits import DAY
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest
from tgbot.model.unit_of_work import UnitOfWork, on


def opens_at(table: Table, index: int) -> float | None:
    """From when this seat can be taken over, if things stay as they are."""
    seat = table.seats[index]
    if table.stage != "playing" or not table.home.has_log or index not in table.game.still_in:
        return None
    if table.home.cup:  # a newcomer could play for a friend's place in the standings
        return None
    if seat.computer:
        return 0
    return (seat.autopilot_since or table.active) + DAY if seat.on_autopilot else None


def open_seats(table: Table, now: float) -> list[int]:
    times = (opens_at(table, index) for index in range(len(table.seats)))
    return [index for index, time in enumerate(times) if time is not None and time <= now + 0.001]


def standing_requests(table: Table, now: float) -> list[SeatRequest]:
    """Declined ones too, so that nobody asks again and again."""
    seats = open_seats(table, now)
    return [
        each
        for each in table.seat_requests
        if now + 0.001 < each.lapses and each.seat in seats and table.seat_of(each.user) is None
    ]


def present_host(table: Table, now: float) -> int | None:
    """The host, unless they cannot be expected to answer."""
    if (index := table.seat_of(table.host)) is None:
        return None
    seat = table.seats[index]
    return None if seat.on_autopilot or table.away(seat.profile, now) else table.host


def _after_a_change(work: UnitOfWork, event: PlayAdvanced | TableEnded) -> None:
    review(work, event.table)


on(PlayAdvanced)(_after_a_change)
on(TableEnded)(_after_a_change)


def review(work: UnitOfWork, table: Table) -> None:
    """Drop the requests that no longer stand."""
    work.tell(SeatOffersChanged(table))
    if table.seat_requests:
        table.seat_requests = tuple(standing_requests(table, work.now))
