"""Waking the screens that show a document when any worker changes it. Only its name travels."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from secrets import token_hex
from typing import TypeAlias

from redis.asyncio import Redis
from redis.exceptions import RedisError

from tgbot.model.daily import Deal
from tgbot.model.events import MemberLeft
from tgbot.model.league.review import Review
from tgbot.model.player import Player
from tgbot.model.stored import Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store import codec, keys
from tgbot.store.documents import Snapshot
from tgbot.tasks import Tasks

Waker: TypeAlias = Callable[[], None]

CHANNEL = keys.PREFIX + "changes"
_SHOWN = (Table.kind, Player.kind, Review.kind, Deal.kind)


def name_of(key: Key) -> str:
    return f"{key[0]}:{key[1]}"


def departure_of(user: int) -> str:
    """The name under which it is told that somebody has left a group."""
    return f"left:{user}"


class Changes:
    """A lost message costs only time, since each page's heartbeat reads its screen again."""

    def __init__(self, redis: Redis) -> None:
        self._redis, self._worker = redis, token_hex(4)
        self._wakers: defaultdict[str, set[Waker]] = defaultdict(set)
        self._unsent: set[str] = set()
        self._is_publishing = False
        self.tasks = Tasks()

    def subscribe(self, names: Iterable[str], waker: Waker) -> None:
        for name in names:
            self._wakers[name].add(waker)

    def unsubscribe(self, names: Iterable[str], waker: Waker) -> None:
        for name in names:
            self._wakers[name].discard(waker)
            if not self._wakers[name]:
                del self._wakers[name]

    def committed(self, work: UnitOfWork) -> None:
        if names := set(_changed(work)):
            self._wake(names)
            self._unsent |= names
            if not self._is_publishing:
                self._is_publishing = True
                self.tasks.start(self._publish())

    async def listen(self) -> None:
        """Until it is cancelled, or Redis goes away."""
        async with self._redis.pubsub() as channel:
            await channel.subscribe(CHANNEL)
            while True:
                if (message := await channel.get_message(timeout=60)) is None:
                    continue
                if (
                    message["type"] == "subscribe"
                ):  # also after a reconnection, when anything may have changed
                    self._wake(list(self._wakers))
                    continue
                worker, *names = message["data"].decode().split()
                if worker != self._worker:
                    self._wake(names)

    async def _publish(self) -> None:
        try:
            while self._unsent:
                names, self._unsent = self._unsent, set()
                with suppress(RedisError):
                    await self._redis.publish(CHANNEL, " ".join([self._worker, *names]))
        finally:
            self._is_publishing = False

    def _wake(self, names: Iterable[str]) -> None:
        for name in names:
            for waker in self._wakers.get(name, ()):
                waker()


def _changed(work: UnitOfWork) -> Iterator[str]:
    assert isinstance(work.source, Snapshot)
    for key, document in work.documents.items():
        if key[0] in _SHOWN:
            raw = work.source.raw.get(key)
            if (raw and raw[codec.HEADER :]) != (document and codec.document_body(document)):
                yield name_of(key)
    yield from (departure_of(event.user) for event in work.events if isinstance(event, MemberLeft))
