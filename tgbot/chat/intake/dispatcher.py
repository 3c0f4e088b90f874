"""Hands updates from the inbox to the handlers: in order for one sender, and otherwise in parallel."""

import asyncio
import time

from tgbot.chat.handlers.application import Handlers
from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.errors import STORAGE_ERRORS, is_outage
from tgbot.store.inbox import Inbox, InboxItem
from tgbot.tasks import Tasks

_AT_ONCE = 200
_WAIT = 1.0  # seconds
# Seconds to wait for a sender's earlier update in another worker. After that, this one is left for later.
_PATIENCE = 2.0


class Dispatcher:
    def __init__(self, inbox: Inbox, handlers: Handlers, service: Service, alerts: Alerts) -> None:
        self._inbox, self._handlers, self._now, self._alerts = inbox, handlers, service.now, alerts
        self._in_hand: dict[str, asyncio.Task[None]] = {}
        self._looked_for_abandoned = 0.0
        self.tasks = Tasks()

    async def step(self) -> None:
        if time.monotonic() - self._looked_for_abandoned > _WAIT:
            self._looked_for_abandoned = time.monotonic()
            self.dispatch(await self._inbox.take_abandoned(_AT_ONCE))
        while len(self.tasks) >= _AT_ONCE:
            await self.tasks.finish_one()
        self.dispatch(await self._inbox.take(_AT_ONCE - len(self.tasks), _WAIT))

    def dispatch(self, items: list[InboxItem]) -> None:
        for item in items:
            if item.entry not in self._in_hand:
                self._in_hand[item.entry] = self.tasks.start(self._deliver(item))

    async def _deliver(self, item: InboxItem) -> None:
        try:
            if not item.after or await self._has_gone(item.after):
                await self._handle(item)
        except STORAGE_ERRORS:
            self._alerts.failing("redis")  # it is still in the inbox, and is taken again as abandoned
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
            await self._inbox.set_aside(self._now(), item)
        elif not job.committed:
            await self._inbox.drop(self._now(), item.entry)
        metrics.UPDATES.labels("set_aside" if job.error else "handled").inc()
        metrics.UPDATE_SECONDS.observe(time.monotonic() - began)
