"""The daily deal's slow work, off the event loop: choosing a date's cards, and `hard`'s game of them."""

import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

from core.daily import open_seed, play_as
from tgbot.actions.daily.deals import keep_par, keep_seed
from tgbot.model.daily import DealWanted
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.search_process import prepare
from tgbot.service import Service
from tgbot.store.errors import is_outage
from tgbot.tasks import Tasks


class DailyDealer:
    """Work that it loses is asked for again by the deal's timer."""

    def __init__(self, service: Service, alerts: Alerts, tasks: Tasks) -> None:
        self._service, self._alerts, self._tasks = service, alerts, tasks
        self._in_hand: set[DealWanted] = set()
        service.on_commit.append(self._on_commit)

    def _on_commit(self, work: UnitOfWork) -> None:
        for wanted in work.events:
            if isinstance(wanted, DealWanted) and wanted not in self._in_hand:
                self._in_hand.add(wanted)
                self._tasks.start(self._take(wanted))

    async def _take(self, wanted: DealWanted) -> None:
        try:
            await (self._play(wanted) if wanted.seed else self._choose(wanted))
        except Exception as error:
            if is_outage(error):
                self._alerts.failing("redis")
            else:
                self._alerts.set_aside(error, "")
        finally:
            self._in_hand.discard(wanted)

    async def _choose(self, wanted: DealWanted) -> None:
        # Somebody is waiting, and this takes less time than a process would take to start.
        seed = await asyncio.to_thread(open_seed, wanted.key)
        await self._service.run(lambda work: keep_seed(work, wanted.day, seed))

    async def _play(self, wanted: DealWanted) -> None:
        process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare)
        try:
            game, par = await asyncio.wrap_future(process.submit(play_as, "hard", wanted.seed))
        finally:
            process.shutdown(wait=False, cancel_futures=True)
        await self._service.run(lambda work: keep_par(work, wanted.day, wanted.seed, game, par))
