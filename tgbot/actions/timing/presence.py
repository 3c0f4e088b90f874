"""Whether the person in a seat is at their phone, or asleep."""

from tgbot.actions.timing import awake
from tgbot.model.limits import MINUTE
from tgbot.model.seat import TableSeat
from tgbot.model.unit_of_work import UnitOfWork

_ACTIVE_FOR = 15 * MINUTE


def acted_at(work: UnitOfWork, seat: TableSeat) -> float:
    return max((player.acted_at for player in work.players([seat.user or 0])), default=0)


def active_until(work: UnitOfWork, seat: TableSeat) -> float:
    return acted_at(work, seat) + _ACTIVE_FOR


def is_active(work: UnitOfWork, seat: TableSeat) -> bool:
    return work.now < active_until(work, seat)


def is_asleep(work: UnitOfWork, seat: TableSeat) -> bool:
    # In this order, so that by day the person's document is not fetched.
    return awake.night_until(seat.profile, work.now) is not None and not is_active(work, seat)
