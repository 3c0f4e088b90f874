"""The demo's clock, which runs like any other and can also skip ahead under a running worker."""

import asyncio
import time
from collections.abc import Callable, Iterable
from math import inf

from redis.asyncio import Redis

from tgbot.chat.intake.polling import Poller
from tgbot.chat.intake.receiver import Receiver
from tgbot.chat.intake.trimming import Json
from tgbot.runtime.worker import Worker
from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.outbox import LEASE

_JUST_AFTER = 0.001  # seconds


class DemoClock:
    def __init__(self, start: float) -> None:
        self._ahead = start - time.time()
        self._jumping = asyncio.Lock()
        self._commits = 0

    def now(self) -> float:
        return time.time() + self._ahead

    def new_worker(self, settings: Settings, redis: Redis) -> Worker:
        """The worker that `skip` keeps in step."""
        self._redis = redis
        self._worker = worker = Worker(settings, redis, self.now)
        receiver = _BetweenJumps(settings, worker.inbox, self.now, worker.alerts)
        receiver.jumping = self._jumping
        worker.poller = Poller(worker.telegram, receiver, worker.alerts, self.now)
        worker.service.on_commit.append(self._count_commit)
        return worker

    async def skip(self, seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        """Jump from one deadline to the next, so that the bot meets each when it falls due."""
        end = self.now() + seconds
        while True:
            next_at = await self._come_to_rest()
            if self.now() >= end or until():
                break
            await self._jump_to(min(next_at + _JUST_AFTER, end))
        # Both are asleep until a time that they worked out on the old clock.
        self._worker.sweeper.wake.set()
        self._worker.courier.wake.set()

    async def _come_to_rest(self) -> float:
        """Do all that is due. Returns how far the clock may then move."""
        worker = self._worker
        parts = (worker.dispatcher.tasks, worker.search_pool.tasks, worker.courier.tasks)
        while True:
            while await worker.inbox.waiting():  # noqa: ASYNC110 (Redis gives no signal)
                await asyncio.sleep(0.01)
            commits = self._commits
            swept = await worker.sweeper.sweep()
            deadline = await worker.deadlines.earliest() or inf
            sending = await worker.courier.send_due()
            if not (swept or any(parts) or commits != self._commits):
                if sending <= self.now() + LEASE:
                    # It may be the end of a lease that the worker's own loop has just taken.
                    sending = min(sending, self.now() + LEASE / 3)
                return min(deadline, sending)
            for tasks in parts:
                await tasks.finish()

    async def _jump_to(self, moment: float) -> None:
        """The heartbeat moves too, or the bot would take the jump for an outage and give the time back."""
        async with self._jumping:
            self._ahead += max(moment - self.now(), 0)
            await self._redis.set(keys.HEARTBEAT, self.now())

    def _count_commit(self, _: object) -> None:
        self._commits += 1


class _BetweenJumps(Receiver):
    """A heartbeat that was dated before a jump and stored after it would look like a clock going back."""

    jumping: asyncio.Lock

    async def accept(self, updates: Iterable[Json] = ()) -> None:
        async with self.jumping:
            await super().accept(updates)
