"""A person who has the app open, and how much they may ask of a worker."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import NamedTuple, TypeAlias

from tgbot.actions.actor import Actor
from tgbot.model.limits import MINUTE
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.zones import is_zone
from tgbot.wording.language import Language

# Whether a person is in a group, by Telegram's word.
AskTelegram: TypeAlias = Callable[[int, int], Awaitable[bool]]

MEMBERSHIP_LASTS = 5 * MINUTE  # a bot that is no admin is not told of every ban


class Limits(NamedTuple):
    frame: int = 8192  # bytes, from the page
    sockets: int = 4000
    sockets_a_person: int = 5  # a further one closes their oldest
    strangers: int = 200  # sockets that have not said who they are; a further one closes the oldest
    hello_within: float = 10  # seconds
    read_within: float = 10  # seconds, for the page to take what it is sent
    requests_a_second: float = 5
    requests_at_once: float = 40


class Reader(NamedTuple):
    """Whom a screen or a press is for."""

    work: UnitOfWork
    actor: Actor
    player: Player | None  # None for someone who has never used the bot
    language: Language
    device_zone: str
    bot: str

    @property
    def zone(self) -> str | None:
        """To show times in."""
        known = self.player.profile.zone if self.player else None
        return known or (self.device_zone if is_zone(self.device_zone) else None)


class Visitor:
    """It outlives their sockets for a while, so that connecting again does not refill their allowance."""

    def __init__(self, user: int, limits: Limits, ask: AskTelegram, now: Callable[[], float]) -> None:
        self.user, self._limits, self._ask, self._now = user, limits, ask, now
        self._spent_until = 0.0
        self._memberships: dict[int, tuple[bool, float]] = {}

    async def spend(self, requests: int) -> None:
        """Past the limit a request waits, so nothing is lost."""
        limits, now = self._limits, monotonic()
        self._spent_until = max(self._spent_until, now) + requests / limits.requests_a_second
        if (wait := self._spent_until - now - limits.requests_at_once / limits.requests_a_second) > 0:
            await asyncio.sleep(wait)

    async def belongs_to(self, chat: int) -> bool:
        is_member, until = self._memberships.get(chat, (False, 0))
        if self._now() >= until:
            is_member = await self._ask(chat, self.user)
            self._memberships[chat] = is_member, self._now() + (MEMBERSHIP_LASTS if is_member else MINUTE)
        return is_member

    def doubt_memberships(self) -> None:
        self._memberships.clear()
