"""A tap on a button, and the bot's answer to it."""

import asyncio
import random
from collections import OrderedDict
from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Any

from ..protocol.wire import Json
from .accounts import Account
from .messages import Message
from .updates import TAP_LIFETIME


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(eq=False)
class Tap:
    """Await it for the answer. A link button answers itself at once, with its URL."""

    person: Account
    message: Message
    data: str | None
    at: float
    on_url: Callable[[str], None] | None = field(repr=False)
    answer: Answer | None = None
    update: Json | None = field(default=None, repr=False)
    _answered: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    def __await__(self) -> Generator[Any, None, Answer]:
        return self.answered().__await__()

    async def answered(self, within: float = 10) -> Answer:
        try:
            async with asyncio.timeout(within):
                await self._answered.wait()
        except TimeoutError:
            raise TimeoutError(f"No answer to {self.person.name}'s tap on {self.data!r}") from None
        assert self.answer
        return self.answer

    def resolve(self, answer: Answer) -> None:
        self.answer = answer
        self._answered.set()
        if self.on_url and answer.url:
            self.on_url(answer.url)


class UnansweredTaps:
    def __init__(self, rng: random.Random) -> None:
        self._random = rng
        self._taps: OrderedDict[str, Tap] = OrderedDict()

    def add(self, tap: Tap) -> str:
        """Returns its new query id. Taps that nobody can answer any more are forgotten."""
        while self._taps and next(iter(self._taps.values())).at < tap.at - TAP_LIFETIME:
            self._taps.popitem(last=False)
        query_id = str(self._random.getrandbits(62))
        self._taps[query_id] = tap
        return query_id

    def get(self, query_id: str) -> Tap | None:
        return self._taps.get(query_id)

    def answer(self, query_id: str, answer: Answer) -> None:
        self._taps.pop(query_id).resolve(answer)
