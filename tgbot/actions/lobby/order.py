"""Who sits where."""

from datetime import datetime
from random import Random

from tgbot.model.seat import TableSeat
from tgbot.timezones.zones import tzinfo_of


def west_to_east(seats: list[TableSeat], now: float, random: Random) -> None:
    """Order the seats in place, starting anywhere. In the pace model this order makes the shortest games."""

    def offset(seat: TableSeat) -> float:
        local = datetime.fromtimestamp(now, tzinfo_of(seat.profile.zone or "UTC")).utcoffset()
        return local.total_seconds() if local else 0

    random.shuffle(seats)
    placed = [index for index, seat in enumerate(seats) if seat.profile.zone]
    in_order = sorted((seats[index] for index in placed), key=offset)
    if not in_order or offset(in_order[0]) == offset(in_order[-1]):
        return
    for index, seat in zip(placed, in_order, strict=True):
        seats[index] = seat
    first = random.randrange(len(seats))
    seats[:] = seats[first:] + seats[:first]
