"""A tap on a button, and the bot's answer to it."""

from __future__ import annotations

import asyncio
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .keyboards import start_payload
from .messages import Message
from .wire import Json

if TYPE_CHECKING:
    from .people import Person


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    alert: bool = False
    url: str | None = None


@dataclass(eq=False)
class Tap:
    """Await it for the answer. A link button answers itself at once, with its URL."""

    person: Person
    message: Message
    data: str | None
    at: float
    follow: bool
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
        if self.follow and answer.url and not self.person.deleted:
            payload = start_payload(answer.url, self.person.world.bot["username"])
            if payload is not None:
                self.person.start(payload)
