"""The only writer: load, decide, commit, and start again on a conflict."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import TypeVar

from tgbot.model.stored import Key
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.monitoring import metrics
from tgbot.store.deadlines import Due
from tgbot.store.documents import Documents, JournalNotLoaded, NotLoaded, Snapshot

T = TypeVar("T")

_MOST_RUNS = 1000  # of one command, each of which ends in a fetch


class AlreadyDone(Exception):
    """The command's update has been acted on, by another worker or before a crash."""


class _SameTokens(Random):
    """Each run of a command draws what the last one drew, so that it can read a key made from a new token."""

    def __init__(self, source: Random, drawn: dict[tuple[int, int], int]) -> None:
        self._source, self._drawn, self._used = source, drawn, 0

    def getrandbits(self, k: int, /) -> int:
        self._used += 1
        if (self._used, k) not in self._drawn:
            self._drawn[self._used, k] = self._source.getrandbits(k)
        return self._drawn[self._used, k]


class Service:
    def __init__(self, documents: Documents, now: Callable[[], float], random: Random) -> None:
        self.documents, self.now, self._random = documents, now, random
        # A stream of the same kind, so that with a seeded source a new token does not change the deals.
        self._tokens = type(random)(random.getrandbits(64))
        self.on_commit: list[Callable[[UnitOfWork], None]] = []
        self.on_unreadable: list[Callable[[Unreadable], None]] = []

    async def run(
        self,
        command: Callable[[UnitOfWork], T],
        *,
        expects: Sequence[Key] = (),
        known: Mapping[Key, bytes] | None = None,
        entry: str = "",
        swept: Due | None = None,
    ) -> T:
        """Run a pure command, perhaps several times, and store what its last run did.

        `expects` and `known` only save round trips: whatever else the command reads is fetched as it asks.
        """
        snapshot, conflicts = Snapshot(), 0
        snapshot.raw.update(known or {})
        while True:
            if expects:
                await self.documents.fetch(snapshot, expects)
            work, result = await self._decide(snapshot, command)
            for error in snapshot.unreadable.values():
                if error.newer:
                    raise error  # a newer worker can do all of it, and this one only a part
            outcome = await self.documents.commit(snapshot, work, entry, swept)
            if outcome == "repeated":
                raise AlreadyDone
            if outcome == "committed":
                break
            expects, snapshot, conflicts = list(snapshot.raw), Snapshot(), conflicts + 1
            if conflicts > 2:
                await asyncio.sleep(self._random.uniform(0, 0.002 * min(conflicts, 25)))
        metrics.MOVES.inc(sum(bool(each.move) for entries in work.entries.values() for each in entries))
        for listener in self.on_commit:
            listener(work)
        return result

    async def read(self, query: Callable[[UnitOfWork], T], *, expects: Sequence[Key] = ()) -> T:
        """As `run`, storing nothing."""
        snapshot = Snapshot()
        if expects:
            await self.documents.fetch(snapshot, expects)
        return (await self._decide(snapshot, query))[1]

    async def _decide(self, snapshot: Snapshot, command: Callable[[UnitOfWork], T]) -> tuple[UnitOfWork, T]:
        drawn: dict[tuple[int, int], int] = {}
        for _ in range(_MOST_RUNS):
            work = UnitOfWork(snapshot, self.now(), self._random, _SameTokens(self._tokens, drawn))
            try:
                result = command(work)
            except JournalNotLoaded as journal:
                entries = await self.documents.journal(journal.table, 0, journal.length)
                snapshot.journals[journal.table, journal.length] = entries
                continue
            except NotLoaded as lacking:
                if lacking.wanted:
                    await self.documents.fetch(snapshot, lacking.wanted)
                else:
                    snapshot.known_outages = await self.documents.outages()
                continue
            for error in snapshot.unreadable.values():  # those that the command has gone on without
                for listener in self.on_unreadable:
                    listener(error)
            return work, result
        raise RuntimeError("A command never stops asking for more documents")
