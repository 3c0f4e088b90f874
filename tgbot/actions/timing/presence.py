"""Whether a person is at their phone or asleep, and so whether they may be disturbed."""

from typing import NamedTuple

from tgbot.actions.timing import awake
from tgbot.model.limits import HOUR, MINUTE, STILL_HERE_FOR
from tgbot.model.player import Profile
from tgbot.model.seat import TableSeat
from tgbot.model.unit_of_work import UnitOfWork

_STILL_LOOKING_FOR = 5 * MINUTE


def acted_at(work: UnitOfWork, seat: TableSeat) -> float:
    return max((player.acted_at for player in work.players([seat.user or 0])), default=0)


def is_active(work: UnitOfWork, seat: TableSeat) -> bool:
    return work.now < acted_at(work, seat) + STILL_HERE_FOR


def is_asleep(work: UnitOfWork, seat: TableSeat) -> bool:
    # In this order, so that by day the person's document is not fetched.
    return awake.night_until(seat.profile, work.now) is not None and not is_active(work, seat)


def falls_asleep(work: UnitOfWork, seat: TableSeat) -> float | None:
    """The earliest time at which someone who is awake now may be asleep."""
    if awake.night_until(seat.profile, work.now):
        return max(acted_at(work, seat) + STILL_HERE_FOR, work.now + 1)
    return next((begins for begins, _ in awake.nights(seat.profile, work.now) if begins > work.now), None)


class Permission(NamedTuple):
    ring: bool
    held_until: float | None = None  # the end of the quiet hours, if no new message may go before it

    @property
    def send(self) -> bool:
        return self.held_until is None


def permission(profile: Profile, acted: float, now: float, *, live: bool = False) -> Permission:
    """For every new message that they did not ask for. `acted` is when they last tapped or wrote.

    Only a `live` game rings for someone who is away, or who is still playing in their quiet hours.
    """
    morning = awake.after(now, 0, awake.nights(profile, now))
    if morning <= now:
        return Permission(live or profile.away_at(now) is None)
    if now - acted > STILL_HERE_FOR:
        return Permission(False, morning)
    return Permission(live and now - acted <= _STILL_LOOKING_FOR)


def ring_again(seat: TableSeat, now: float) -> bool:
    """Counts one more ring for the seat's turn, unless that would be its third in two hours."""
    if (wait := seat.wait) is None:
        return False
    first = [wait.asked] if awake.may_ring(seat.profile, wait.asked) else []
    if sum(now - time < 2 * HOUR for time in (*first, *wait.rung)) >= 2:
        return False
    wait.rung = (*wait.rung[-1:], now)
    return True
