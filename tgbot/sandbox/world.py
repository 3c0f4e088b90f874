"""The state that people, chats and the Bot API share, and the means to watch it change."""

from __future__ import annotations

import asyncio
import itertools
import random
from collections import OrderedDict
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from .messages import Attachment, Message
from .people import Person
from .taps import Tap
from .updates import TAP_LIFETIME, UpdateQueue
from .wire import Json, Params, bad_request

if TYPE_CHECKING:
    from .chats import Chat

T = TypeVar("T")
Subscriber = Callable[[Message | Tap], object]

# A predicate may also watch something outside the sandbox, which sends no signal.
_RECHECK_SECONDS = 0.05


class World:
    def __init__(self, now: Callable[[], float], bot: Json, history: int | None, seed: int | None) -> None:
        self.now = now
        self.bot = bot
        self.history = history
        self.people: dict[int, Person] = {}
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, Attachment] = {}
        self.unanswered: OrderedDict[str, Tap] = OrderedDict()
        self.account_ids = itertools.count(5_000_000_001)  # Real ids no longer fit in 32 bits.
        self.message_ids = itertools.count(1)
        self.random = random.Random(seed)
        self.updates = UpdateQueue(now, self.random, self._wake)
        self.subscribers: list[Subscriber] = []
        self.revision = 0
        self._waiters: set[asyncio.Future[None]] = set()
        self._subscriber_error: Exception | None = None

    def add_person(self, details: Json) -> Person:
        if not 0 < len(details["first_name"].strip()) <= 64:
            raise ValueError("A first name has 1 to 64 characters")
        person = Person(self, {"id": next(self.account_ids), "is_bot": False, **details})
        self.people[person.id] = person
        self.changed()
        return person

    def user(self, user_id: int | None) -> Json | None:
        if user_id == self.bot["id"]:
            return self.bot
        return self.people[user_id].user if user_id in self.people else None

    def reach(self, params: Params) -> Chat:
        """The chat that a call names, if the bot can reach it."""
        name = params.text("chat_id")
        if not name:
            raise bad_request("chat_id is empty")
        chat_id = None if name.startswith("@") else params.integer("chat_id")
        if chat_id is None or chat_id not in self.chats:
            raise bad_request("chat not found")
        self.chats[chat_id].check_bot_has_access(chat_id)
        return self.chats[chat_id]

    def await_answer(self, tap: Tap) -> str:
        """Register a tap under a new query id, and forget those that nobody can answer any more."""
        while self.unanswered and next(iter(self.unanswered.values())).at < tap.at - TAP_LIFETIME:
            self.unanswered.popitem(last=False)
        query_id = str(self.random.getrandbits(62))
        self.unanswered[query_id] = tap
        return query_id

    def report_membership(self, chat: Chat, by: Json, before: Json) -> None:
        change = {"chat": chat.to_json(), "from": by, "date": int(self.now()), "old_chat_member": before}
        change["new_chat_member"] = chat.member_json(before["user"])
        self.updates.push("my_chat_member" if before["user"] is self.bot else "chat_member", change)
        self.changed()

    def publish(self, event: Message | Tap) -> None:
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
