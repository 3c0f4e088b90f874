"""Runs the timers of documents that are due. Any worker may; the commit sees that only one does."""

import asyncio
from functools import partial
from math import inf

from tgbot.actions.timers import run_timers
from tgbot.model.stored import Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.deadlines import Deadlines, Due
from tgbot.store.errors import is_newer, is_outage
from tgbot.store.inbox import Inbox
from tgbot.tasks import LOOK_EVERY, pause

_BATCH = 20
# Seconds for which a deadline is put off.
_AFTER_A_FAULT = 600
_FOR_A_NEWER_WORKER = 10
_FOR_A_TAP = 0.5


class Sweeper:
    def __init__(self, deadlines: Deadlines, inbox: Inbox, service: Service, alerts: Alerts) -> None:
        self._deadlines, self._inbox, self._service, self._alerts = deadlines, inbox, service, alerts
        self._next_at = inf
        self._lateness = 0.0
        self.wake = asyncio.Event()
        service.on_commit.append(self._on_commit)

    async def step(self) -> None:
        self.wake.clear()
        await self.sweep()
        wait = self._next_at - self._service.now()
        await pause(self.wake, min(wait + self._lateness if wait > 0 else 0, LOOK_EVERY))

    async def sweep(self) -> int:
        self._next_at, self._lateness = inf, 0
        batch = await self._deadlines.take_due(self._service.now(), _BATCH)
        self._next_at = min(self._next_at, batch.next_at)
        for due in batch.due:
            try:
                if batch.updates_waiting and await self._is_answered(due.key):
                    await self._put_off(due, _FOR_A_TAP)
                else:
                    await self._service.run(partial(run_timers, key=due.key), expects=[due.key], swept=due)
            except Exception as error:
                if is_outage(error):
                    raise  # the leases run out, and these fall due again
                self._alerts.set_aside(error, str(due.key[1]) if due.key[0] == Table.kind else "")
                await self._put_off(due, _FOR_A_NEWER_WORKER if is_newer(error) else _AFTER_A_FAULT)
                if is_newer(error):
                    self._lateness = 0.5  # so that a newer worker gets there first
        return len(batch.due)

    async def _is_answered(self, key: Key) -> bool:
        """Whether the inbox holds something from a player whom the bot is about to move for."""
        if key[0] != Table.kind:
            return False
        table, now = await self._service.read(lambda work: work.table(str(key[1]))), self._service.now()
        for seat in table.seats if table else ():
            if seat.wait and seat.user is not None:
                deadline = min(seat.wait.expires or inf, seat.wait.move_at or inf, seat.wait.brisk_at or inf)
                if deadline <= now + 0.01 and await self._inbox.holds_from(now, seat.user, deadline):
                    return True
        return False

    async def _put_off(self, due: Due, seconds: float) -> None:
        until = self._service.now() + seconds
        self._next_at = min(self._next_at, until)
        await self._deadlines.put_off(due.key, until)

    def _on_commit(self, work: UnitOfWork) -> None:
        for document in work.documents.values():
            due = document.due_at() if document else None
            if due is not None and due < min(self._next_at, work.now + LOOK_EVERY):
                self._next_at = due
                self.wake.set()
