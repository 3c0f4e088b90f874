"""Acts on deadlines that have passed. Any worker may; the commit sees that only one does."""

import asyncio
from functools import partial

from tgbot.actions.timing.deadlines import tick
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.deadlines import Deadlines
from tgbot.store.errors import is_outage
from tgbot.tasks import pause

_BATCH = 20
_LOOK_EVERY = 0.5  # seconds
_PUT_OFF_FOR = 600  # seconds, a table that cannot be read or whose deadline raises


class Sweeper:
    def __init__(self, deadlines: Deadlines, service: Service, alerts: Alerts) -> None:
        self._deadlines, self._service, self._alerts = deadlines, service, alerts
        self._wake = asyncio.Event()
        service.on_commit.append(self._on_commit)

    async def step(self) -> None:
        self._wake.clear()
        if await self.sweep() < _BATCH:
            await pause(self._wake, _LOOK_EVERY)

    async def sweep(self) -> int:
        due = await self._deadlines.take_due(self._service.now(), _BATCH)
        for table in due:
            try:
                await self._service.run(
                    partial(tick, table_id=table), expects=[("table", table)], swept=table
                )
            except Exception as error:
                if is_outage(error):
                    raise  # the leases run out, and these fall due again
                self._alerts.set_aside(error, table)
                await self._deadlines.put_off(table, self._service.now() + _PUT_OFF_FOR)
        return len(due)

    def _on_commit(self, work: UnitOfWork) -> None:
        if any(isinstance(each, Table) and each.resume_at for each in work.documents.values()):
            self._wake.set()
