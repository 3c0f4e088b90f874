"""Hands updates from the inbox to the handlers: in order for one sender, and otherwise in parallel."""

import asyncio
import time

from tgbot import metrics
from tgbot.alerts import Alerts
from tgbot.handlers.application import Handlers
from tgbot.service import Service
from tgbot.store.inbox import Inbox, Letter
from tgbot.tasks import STORAGE_ERRORS, Tasks, is_outage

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

    def dispatch(self, letters: list[Letter]) -> None:
        for letter in letters:
            if letter.entry not in self._in_hand:
                self._in_hand[letter.entry] = self.tasks.start(self._deliver(letter))

    async def _deliver(self, letter: Letter) -> None:
        try:
            if not letter.after or await self._has_gone(letter.after):
                await self._handle(letter)
        except STORAGE_ERRORS:
            self._alerts.failing("redis")  # it is still in the inbox, and is taken again as abandoned
        finally:
            del self._in_hand[letter.entry]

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

    async def _handle(self, letter: Letter) -> None:
        began = time.monotonic()
        job = await self._handlers.handle(letter.entry, letter.update)
        if job.error and is_outage(job.error):
            raise job.error
        if job.error:
            self._alerts.set_aside(job.error, job.table)
            await self._inbox.set_aside(self._now(), letter)
        elif not job.committed:
            await self._inbox.drop(self._now(), letter.entry)
        metrics.UPDATES.labels("set_aside" if job.error else "handled").inc()
        metrics.UPDATE_SECONDS.observe(time.monotonic() - began)
