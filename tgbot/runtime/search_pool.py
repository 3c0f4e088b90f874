"""Runs the computer players' searches in other processes, so that no tap waits for one."""

import asyncio
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from random import Random

from core.computer.levels import choose
from core.moves import Move
from tgbot.actions.play.moves import computer_move
from tgbot.model.unit_of_work import SearchRequest, UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.reviewer import Reviewer
from tgbot.runtime.search_process import prepare
from tgbot.service import Service
from tgbot.store.errors import is_outage
from tgbot.tasks import Tasks

_PROCESSES = min(max((os.cpu_count() or 1) - 1, 1), 4)
MOST_WAITING = 3 * _PROCESSES


class SearchPool:
    """If a search is lost, the table's own deadline makes the move."""

    def __init__(self, service: Service, alerts: Alerts, random: Random) -> None:
        self._service, self._alerts, self._random = service, alerts, random
        self._pool: ProcessPoolExecutor | None = None
        self._searching = 0
        self.tasks = Tasks()
        self._reviewer = Reviewer(service, alerts, random, self.tasks)
        service.on_commit.append(self._on_commit)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _on_commit(self, work: UnitOfWork) -> None:
        for search in work.searches:
            self.tasks.start(self._answer(search))

    async def _answer(self, search: SearchRequest) -> None:
        try:
            seed = self._random.getrandbits(32)
            move = await self._search(search, seed) or choose("normal", search.view, (), seed)
            answer = partial(computer_move, table_id=search.table, token=search.token, chosen=move)
            await self._service.run(answer, expects=[("table", search.table)])
        except Exception as error:
            if is_outage(error):
                self._alerts.failing("redis")
            else:
                self._alerts.set_aside(error, search.table)

    async def _search(self, search: SearchRequest, seed: int) -> Move | None:
        if self._searching >= MOST_WAITING:
            return None
        self._searching += 1
        try:
            journal = await self._service.documents.journal(search.table, 0, search.journal)
            history = [event for entry in journal for event in entry.events]
            self._pool = self._pool or ProcessPoolExecutor(
                _PROCESSES, multiprocessing.get_context("spawn"), prepare
            )
            return await asyncio.wrap_future(
                self._pool.submit(choose, search.level, search.view, history, seed)
            )
        except BrokenExecutor:
            self.close()
            return None
        finally:
            self._searching -= 1
