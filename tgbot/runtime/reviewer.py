"""The search pool's slow lane: reviews of finished games, one at a time, behind all live moves."""

import asyncio
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from random import Random

from redis.exceptions import RedisError

from core.computer.review import goal, review
from tgbot.actions.league import reviews
from tgbot.chat.delivery.files import game_record
from tgbot.model.league.review import Review
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.alerts import Alerts
from tgbot.runtime.search_process import prepare
from tgbot.service import Service
from tgbot.store.errors import is_outage
from tgbot.tasks import Tasks

_MOST_IN_HAND = 3


class Reviewer:
    """A review that it has no room for, or loses, is offered again by its timer."""

    def __init__(self, service: Service, alerts: Alerts, random: Random, tasks: Tasks) -> None:
        self._service, self._alerts, self._random, self._tasks = service, alerts, random, tasks
        self._in_hand: set[str] = set()
        self._turn = asyncio.Lock()
        service.on_commit.append(self._on_commit)

    def _on_commit(self, work: UnitOfWork) -> None:
        for offer in work.documents.values():
            if not isinstance(offer, Review) or offer.stage != "working" or offer.offered != work.now:
                continue
            if offer.id not in self._in_hand and len(self._in_hand) < _MOST_IN_HAND:
                self._in_hand.add(offer.id)
                self._tasks.start(self._take(offer))

    async def _take(self, offer: Review) -> None:
        try:
            async with self._turn:
                await self._make(offer)
        except Exception as error:
            if is_outage(error):
                self._alerts.failing("redis")
            else:
                self._alerts.set_aside(error, offer.table)
                with suppress(RedisError):
                    await self._service.run(partial(reviews.give_up, id_of_review=offer.id))
        finally:
            self._in_hand.discard(offer.id)

    async def _make(self, offer: Review) -> None:
        table = await self._service.read(lambda work: work.table(offer.table))
        if table is None:
            await self._service.run(partial(reviews.give_up, id_of_review=offer.id))
            return
        journal = await self._service.documents.journal(table.id, 0, table.journal)
        record = game_record(table, journal)
        not_chosen = reviews.not_chosen(table, journal, offer.seat)
        # A process of its own, so that no live search queues behind it. It ends with the review.
        process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), prepare)
        try:
            if hasattr(os, "nice"):
                process.submit(os.nice, 9)  # below the other search processes
            search = process.submit(review, record, offer.seat, self._random.getrandbits(32), not_chosen)
            findings = await asyncio.wrap_future(search)
        finally:
            process.shutdown(wait=False, cancel_futures=True)
        await self._service.run(lambda work: reviews.keep_findings(work, offer.id, goal(record), findings))
