"""Hands updates from the inbox to the handlers: in order for one sender, and otherwise in parallel.

An update that waits behind its sender's earlier one takes no turn, so senders are served in rotation.
"""

import asyncio
import time

from redis.exceptions import RedisError

from tgbot.chat.handlers.application import Handlers
from tgbot.chat.intake.trimming import outline
from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.errors import is_newer, is_outage
from tgbot.store.inbox import Inbox, InboxItem
from tgbot.tasks import LOOK_EVERY, Tasks

_AT_ONCE = 200  # senders being served
_MOST_IN_HAND = 10_000  # updates, most of them waiting behind their sender's earlier ones
_WAIT = 4.0  # seconds, short of the connection's timeout
# Seconds to wait for a sender's earlier update in another worker. After that, this one is left for later.
_PATIENCE = 2.0


class Dispatcher:
    def __init__(self, inbox: Inbox, handlers: Handlers, service: Service, alerts: Alerts) -> None:
        self._inbox, self._handlers, self._now, self._alerts = inbox, handlers, service.now, alerts
        self._in_hand: dict[str, asyncio.Task[None]] = {}
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._next_look = 0.0
        self.tasks = Tasks()

    async def step(self) -> None:
        if time.monotonic() >= self._next_look:
            await self._look_for_abandoned()
        while len(self.tasks) >= _MOST_IN_HAND:
            await self.tasks.finish_one()
        wait = min(max(self._next_look - time.monotonic(), 0.1), _WAIT)
        self.dispatch(await self._inbox.take(_AT_ONCE, wait))

    async def _look_for_abandoned(self) -> None:
        if waiting := await self._inbox.waiting():
            self.dispatch(await self._inbox.take_abandoned(_AT_ONCE))
        self._next_look = time.monotonic() + (1 if waiting else LOOK_EVERY)

    def dispatch(self, items: list[InboxItem]) -> None:
        for item in items:
            if item.entry not in self._in_hand:
                self._in_hand[item.entry] = self.tasks.start(self._deliver(item))

    async def _deliver(self, item: InboxItem) -> None:
        try:
            if not item.after or await self._has_gone(item.after):
                async with self._turns:
                    await self._handle(item)
        except RedisError:
            self._alerts.failing("redis")  # it is still in the inbox, and is taken again as abandoned
            self._next_look = min(self._next_look, time.monotonic() + 1)
        finally:
            del self._in_hand[item.entry]

    async def _has_gone(self, entry: str) -> bool:
        if earlier := self._in_hand.get(entry):
            await asyncio.wait([earlier])
            return not await self._inbox.holds(entry)
        give_up = time.monotonic() + _PATIENCE
        while await self._inbox.holds(entry):
            if time.monotonic() > give_up:
                return False
            await asyncio.sleep(0.05)
        return True

    async def _handle(self, item: InboxItem) -> None:
        began = time.monotonic()
        job = await self._handlers.handle(item.entry, item.update)
        if job.error and is_outage(job.error):
            raise job.error
        if job.error:
            self._alerts.set_aside(job.error, job.table)
            if is_newer(job.error):
                # It stays in the inbox, and has to lie there long enough for a newer worker to take it.
                self._next_look = time.monotonic() + LOOK_EVERY
                return
            await self._inbox.set_aside(self._now(), item.entry, outline(item.update))
        elif not job.committed:
            await self._inbox.drop(self._now(), item.entry)
        metrics.UPDATES.labels("set_aside" if job.error else "handled").inc()
        metrics.UPDATE_SECONDS.observe(time.monotonic() - began)
