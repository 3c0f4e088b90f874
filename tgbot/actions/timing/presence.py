"""Whether the person in a seat is at their phone, or asleep."""

from tgbot.actions.timing import awake
from tgbot.model.limits import MINUTE
from tgbot.model.seat import TableSeat
from tgbot.model.unit_of_work import UnitOfWork

_ACTIVE_FOR = 15 * MINUTE


def acted_at(work: UnitOfWork, seat: TableSeat) -> float:
    return max((player.acted_at for player in work.players([seat.user or 0])), default=0)


def is_active(work: UnitOfWork, seat: TableSeat) -> bool:
    return work.now < acted_at(work, seat) + _ACTIVE_FOR


def is_asleep(work: UnitOfWork, seat: TableSeat) -> bool:
    # In this order, so that by day the person's document is not fetched.
    return awake.night_until(seat.profile, work.now) is not None and not is_active(work, seat)


def falls_asleep(work: UnitOfWork, seat: TableSeat) -> float | None:
    """The earliest time at which someone who is awake now may be asleep."""
    if awake.night_until(seat.profile, work.now):
        return max(acted_at(work, seat) + _ACTIVE_FOR, work.now + 1)
    return next((begins for begins, _ in awake.nights(seat.profile, work.now) if begins > work.now), None)
