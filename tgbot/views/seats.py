"""A table's seats as they were earlier in the game, and those that are on offer now."""

from typing import NamedTuple

from msgspec.structs import replace

from tgbot.actions.seats import offers
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest
from tgbot.views.table_view import TableView, table_view


class SeatOffer(NamedTuple):
    table: TableView
    seats: dict[int, int]  # the open ones, to how often each has changed hands
    requests: list[SeatRequest]
    host: int | None  # the seat of whoever answers them; None if any player or admin may


def seat_offer(table: Table, reader: int | None, now: float) -> SeatOffer:
    return SeatOffer(
        table_view(table, reader, now),
        {index: table.times_taken(index) for index in offers.open_seats(table, now)},
        offers.standing_requests(table, now),
        table.seat_of(offers.present_host(table, now)),
    )


def in_era(table: TableView, era: int) -> TableView:
    """With each seat under the name that it had after `era` takeovers. Era 0 is the deal."""
    seats = list(table.seats)
    for old in reversed(table.takeovers[era:]):
        seats[old.seat] = replace(
            seats[old.seat], first=old.first, last=old.last, computer=old.computer, user=old.user
        )
    return replace(table, seats=seats, takeovers=table.takeovers[:era])
