"""Whether a person may be sent a new message now, and whether it may ring.

Every message that they did not ask for obeys this. An edit lights no phone, so it is always allowed.
"""

from typing import NamedTuple

from tgbot.actions.timing import awake
from tgbot.model.limits import MINUTE
from tgbot.model.player import Profile

_STILL_UP_FOR = 15 * MINUTE
_STILL_LOOKING_FOR = 5 * MINUTE


class Permission(NamedTuple):
    ring: bool
    held_until: float | None = None  # the end of the quiet hours, if no new message may go before it

    @property
    def send(self) -> bool:
        return self.held_until is None


def permission(profile: Profile, acted: float, now: float, *, live: bool = False) -> Permission:
    """`acted` is when they last tapped or wrote.

    Only a `live` game rings for someone who is away, or who is still playing in their quiet hours.
    """
    morning = awake.after(now, 0, awake.nights(profile, now))
    if morning <= now:
        return Permission(live or profile.away_at(now) is None)
    if now - acted > _STILL_UP_FOR:
        return Permission(False, morning)
    return Permission(live and now - acted <= _STILL_LOOKING_FOR)
