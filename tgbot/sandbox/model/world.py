"""What every chat shares: the clock, the bot, ids and the queue of updates, and a way to wait for change."""

import asyncio
import itertools
import random
from collections.abc import Callable
from typing import Any, TypeVar

from ..protocol.wire import Json
from .accounts import Account
from .files import Files
from .updates import UpdateQueue

T = TypeVar("T")

# A predicate may also watch something outside the sandbox, which sends no signal.
_RECHECK_SECONDS = 0.05


class World:
    def __init__(self, now: Callable[[], float], bot: Json, history: int | None, seed: int | None) -> None:
        self.now = now
        self.bot = bot
        self.history = history
        self.private_topics = False  # @BotFather's switch for topics in private chats
        self.accounts: dict[int, Account] = {}
        self.files = Files(history)
        self.account_ids = itertools.count(5_000_000_001)  # Real ids no longer fit in 32 bits.
        self.message_ids = itertools.count(1)
        self.random = random.Random(seed)
        self.updates = UpdateQueue(now, self.random, self._wake)
        self.subscribers: list[Callable[[Any], object]] = []
        self.revision = 0
        self._waiters: set[asyncio.Future[None]] = set()
        self._subscriber_error: Exception | None = None

    def user(self, user_id: int | None) -> Json | None:
        if user_id == self.bot["id"]:
            return self.bot
        return self.accounts[user_id].user if user_id in self.accounts else None

    def publish(self, event: object) -> None:
        for subscriber in tuple(self.subscribers):
            try:
                subscriber(event)
            except Exception as error:  # It belongs to the test, and must not reach the bot as a 500.
                self._subscriber_error = self._subscriber_error or error
        self._wake()

    def raise_subscriber_error(self) -> None:
        error, self._subscriber_error = self._subscriber_error, None
        if error:
            raise error

    def changed(self) -> None:
        """Something that people can see has changed."""
        self.revision += 1
        self._wake()

    async def wait_for(self, predicate: Callable[[], T | None], within: float) -> T:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + within
        while True:
            self.raise_subscriber_error()
            if result := predicate():
                return result
            if loop.time() >= deadline:
                raise TimeoutError(f"The condition was still false after {within} s")
            self._waiters.add(waiter := loop.create_future())
            try:
                await asyncio.wait([waiter], timeout=_RECHECK_SECONDS)
            finally:
                self._waiters.discard(waiter)

    def _wake(self) -> None:
        while self._waiters:
            self._waiters.pop().set_result(None)
