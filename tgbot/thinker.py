"""Runs the computer players' searches in other processes, so that no tap waits for one."""

import asyncio
import multiprocessing
import os
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from random import Random

from core.computer.levels import choose
from core.moves import Move
from tgbot.alerts import Alerts
from tgbot.search_process import prepare
from tgbot.service import Service
from tgbot.tables.change import Change, Thought
from tgbot.tables.play import computer_move
from tgbot.tasks import STORAGE_ERRORS, Tasks

_PROCESSES = min(max((os.cpu_count() or 1) - 1, 1), 4)
MOST_WAITING = 3 * _PROCESSES


class Thinker:
    """If a thought is lost, the table's own deadline makes the move."""

    def __init__(self, service: Service, alerts: Alerts, random: Random) -> None:
        self._service, self._alerts, self._random = service, alerts, random
        self._pool: ProcessPoolExecutor | None = None
        self._searching = 0
        self.tasks = Tasks()
        service.on_commit.append(self._on_commit)

    def close(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.shutdown(wait=False, cancel_futures=True)

    def _on_commit(self, change: Change) -> None:
        for thought in change.thoughts:
            self.tasks.start(self._answer(thought))

    async def _answer(self, thought: Thought) -> None:
        try:
            seed = self._random.getrandbits(32)
            move = await self._search(thought, seed) or choose("normal", thought.view, (), seed)
            answer = partial(computer_move, table_id=thought.table, token=thought.token, chosen=move)
            await self._service.run(answer, expects=[("table", thought.table)])
        except STORAGE_ERRORS:
            self._alerts.failing("redis")
        except Exception as error:
            self._alerts.set_aside(error, thought.table)

    async def _search(self, thought: Thought, seed: int) -> Move | None:
        if self._searching >= MOST_WAITING:
            return None
        self._searching += 1
        try:
            journal = await self._service.documents.journal(thought.table, 0, thought.journal)
            history = [event for entry in journal for event in entry.events]
            self._pool = self._pool or ProcessPoolExecutor(
                _PROCESSES, multiprocessing.get_context("spawn"), prepare
            )
            return await asyncio.wrap_future(
                self._pool.submit(choose, thought.level, thought.view, history, seed)
            )
        except BrokenExecutor:
            self.close()
            return None
        finally:
            self._searching -= 1
