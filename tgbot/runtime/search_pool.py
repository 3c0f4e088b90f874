"""Runs the computer players' searches in other processes, so that no tap waits for one."""

import asyncio
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from core.computer.levels import choose
from core.moves import Move
from tgbot.actions.play.moves import computer_move
from tgbot.model.table import Table
from tgbot.model.unit_of_work import SearchRequest, UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.daily_dealer import DailyDealer
from tgbot.runtime.reviewer import Reviewer
from tgbot.runtime.search_process import prepare
from tgbot.service import Service
from tgbot.store.errors import is_outage
from tgbot.tasks import Tasks

_PROCESSES = min(max((os.cpu_count() or 1) - 1, 1), 4)
MOST_WAITING = 12  # people. A search takes half a second at worst.
_PATIENCE = 8  # seconds in the queue, short of the table's own deadline


class SearchPool:
    """People take turns, however many tables each has. If a search is lost, the table's deadline moves."""

    def __init__(self, service: Service, alerts: Alerts, random: Random) -> None:
        self._service, self._alerts, self._random = service, alerts, random
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(_PROCESSES)
        self._queues: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()  # by person
        self.tasks = Tasks()
        self._reviewer = Reviewer(service, alerts, random, self.tasks)
        self._dealer = DailyDealer(service, alerts, self.tasks)
        service.on_commit.append(self._on_commit)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _on_commit(self, work: UnitOfWork) -> None:
        for search in work.searches:
            table = work.documents[Table.kind, search.table]
            assert isinstance(table, Table)
            self.tasks.start(self._answer(search, table.host or min(table.users, default=None)))

    async def _answer(self, search: SearchRequest, person: int | None) -> None:
        try:
            seed = self._random.getrandbits(32)
            move = await self._search_in_turn(search, seed, person) or choose("normal", search.view, (), seed)
            answer = partial(computer_move, table_id=search.table, token=search.token, chosen=move)
            await self._service.run(answer, expects=[("table", search.table)])
        except Exception as error:
            if is_outage(error):
                self._alerts.failing("redis")
            else:
                self._alerts.set_aside(error, search.table)

    async def _search_in_turn(self, search: SearchRequest, seed: int, person: int | None) -> Move | None:
        if person not in self._queues and len(self._queues) >= MOST_WAITING:
            return None
        asked, theirs = self._service.now(), self._queues.setdefault(person, asyncio.Lock())
        async with theirs, self._free:
            return await self._search(search, seed) if self._service.now() < asked + _PATIENCE else None

    async def _search(self, search: SearchRequest, seed: int) -> Move | None:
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
