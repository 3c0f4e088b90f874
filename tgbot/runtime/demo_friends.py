"""The demo's imaginary friends. They join what they are asked to, and play from their chats while awake."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from time import monotonic
from zoneinfo import ZoneInfo

from tgbot.sandbox import Button, Group, Message, Person, Sandbox, Tap
from tgbot.sandbox.tapper import sensible_move

_THINK_FOR = 1.0  # seconds
_STAND_BACK_FOR = 45  # seconds, whenever the visitor taps for one of them
_AWAKE = range(8, 23)
_LOOK_BACK = 10  # messages
_JOINS = ("join:", "cupin:")  # the buttons of a lobby and of a cup's sign-up


class Friends:
    def __init__(
        self, sandbox: Sandbox, group: Group, people: Sequence[Person], now: Callable[[], float]
    ) -> None:
        self._group, self._people, self._now = group, people, now
        self._tapped: set[tuple[int, str | None]] = set()
        self._back_at: dict[int, float] = {}
        sandbox.subscribe(self._notice)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_THINK_FOR)
            self.act()

    def act(self) -> bool:
        """Returns whether anyone had something to tap."""
        before = len(self._tapped)
        for friend in filter(self._is_free, self._people):
            for message, button in self._buttons_for(friend):
                if (friend.id, button.data) not in self._tapped:
                    self._tapped.add((friend.id, button.data))
                    friend.tap(message, button)
        return len(self._tapped) > before

    def _is_free(self, friend: Person) -> bool:
        hour = datetime.fromtimestamp(self._now(), ZoneInfo(friend.zone or "UTC")).hour
        return hour in _AWAKE and monotonic() >= self._back_at.get(friend.id, 0)

    def _buttons_for(self, friend: Person) -> Iterator[tuple[Message, Button]]:
        for message in (*friend.chat.messages[-_LOOK_BACK:], *self._group.messages[-_LOOK_BACK:]):
            joins = (each for row in message.buttons for each in row if (each.data or "").startswith(_JOINS))
            if button := sensible_move(message) or next(joins, None):
                yield message, button

    def _notice(self, event: Message | Tap) -> None:
        if isinstance(event, Tap) and (key := (event.person.id, event.data)) not in self._tapped:
            self._tapped.add(key)
            self._back_at[event.person.id] = monotonic() + _STAND_BACK_FOR
