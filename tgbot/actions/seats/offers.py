"""Which seats can be taken over and on whose word, and keeping the messages about that true."""

from tgbot.actions import live_messages
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest
from tgbot.model.unit_of_work import UnitOfWork

# Subjects of live messages: the group's offer, the question to the host, and the news for the old holder.
OFFER, QUESTION, SEAT_LOST = "seats", "seat_asked", "seat_lost"

_SHOWN_FOR = HOUR
_FRESH_FOR = 5 * MINUTE  # in which another latecomer does not move the offer down the chat


def opens_at(table: Table, index: int) -> float | None:
    """From when this seat can be taken over, if things stay as they are."""
    seat = table.seats[index]
    if table.stage != "playing" or not table.home.has_log or index not in table.game.still_in:
        return None
    if seat.computer:
        return 0
    return (seat.autopilot_since or table.active) + DAY if seat.on_autopilot else None


def open_seats(table: Table, now: float) -> list[int]:
    times = (opens_at(table, index) for index in range(len(table.seats)))
    return [index for index, time in enumerate(times) if time is not None and time <= now + 0.001]


def times_taken(table: Table, index: int) -> int:
    return sum(each.seat == index for each in table.takeovers)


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


def show_offer(work: UnitOfWork, table: Table, *, is_news: bool = False) -> None:
    table.seats_shown_until = work.now + _SHOWN_FOR
    live = live_messages.show(work, table.home.chat, OFFER, table.id, thread=table.home.thread)
    if is_news or work.now - live.touched > _FRESH_FOR:
        live_messages.show(work, table.home.chat, OFFER, table.id, anew=True)


def review(work: UnitOfWork, table: Table) -> None:
    """Call it after any change to a dealt table."""
    if not table.seat_requests and work.now >= table.seats_shown_until:
        return
    live_messages.refresh(work, table.home.chat, OFFER, table.id)
    for request in table.seat_requests:
        if request.host:
            live_messages.refresh(work, request.host, QUESTION, table.id)
    table.seat_requests = tuple(standing_requests(table, work.now))
