"""kill -9, again and again, while many games are being played. The seed fixes the delays, not the deals."""

import asyncio
import signal
import tempfile
import time
from collections import Counter
from random import Random

from redis.asyncio import Redis

from benchmarks.chaos import audit
from benchmarks.chaos.party import Party
from tgbot.sandbox import Message, Sandbox
from tgbot.service import Service
from tgbot.store.documents import Documents
from tools.bot_process import BotProcess, until
from tools.real_redis import RealRedis

_TABLES = ["sevens", "fives", "sevens 50m"]  # two slow, one live


class Storm:
    def __init__(self, sandbox, bot, seed, patience, report):
        self._sandbox, self._bot, self._patience, self._report = sandbox, bot, patience, report
        self._moments, self._habits = Random(seed), Random(seed + 1)
        self._party_of = {}
        self._raging = True
        self._dealt = 0
        self.records = {}
        self.figures = Counter()
        sandbox.subscribe(self._on_event)

    async def host_games(self):
        """One after another, so that the number under way never drops while the kills go on."""
        while self._raging:
            habits = self._habits
            party = Party(self._sandbox, habits.choice((2, 2, 3, 4)), habits.choice(_TABLES), self._patience)
            self._party_of |= {person.id: party for person in party.people}
            await party.deal()
            self._dealt += 1
            await party.result()
            self.records[party] = asyncio.create_task(party.record())

    async def kill(self, times, games, longest_life):
        await until(lambda: self._dealt >= games, self._patience)
        for number in range(1, times + 1):
            if number % 10:  # every tenth is not given the time to start
                await self._bot.running()
            await asyncio.sleep(self._moments.uniform(0.05, longest_life if number % 10 else 1))
            assert await self._bot.kill() == -signal.SIGKILL, self._bot.output
            self.check_output()
            self.figures["kills"] += 1
            self._report(f"kill {number}: {len(self.records)} games finished")
            await self._bot.start()
        self._raging = False

    def check_output(self):
        """A warning is allowed, since on a starved machine a call may time out."""
        assert all(" INFO " in line or " WARNING " in line for line in self._bot.lines), self._bot.output

    async def audit(self, service):
        for party, record in self.records.items():
            table = await service.read(lambda work, party=party: work.table(party.table_id))
            journal = await service.documents.journal(table.id, 0, table.journal)
            acknowledged = audit.check_moves(party, table, journal)
            audit.check_record(await record, table)
            lines, repeats = audit.check_log(party.group, table, journal)
            chats = [party.group, *(person.chat for person in party.people)]
            self.figures.update(
                {
                    "games finished": 1,
                    "moves tapped": sum(map(len, party.decisions.values())),
                    "moves acknowledged": acknowledged,
                    "log lines": lines,
                    "log lines repeated": repeats.total(),
                    "messages": sum(len(chat.bot_messages) for chat in chats),
                    "messages repeated": len(set(repeats).union(*map(audit.repeated_messages, chats))),
                }
            )

    def _on_event(self, event):
        if isinstance(event, Message) and (party := self._party_of.get(event.chat.id)):
            delay = self._habits.uniform(0, 0.1) if self._raging else 0
            party.hear(event, delay, twice=self._habits.random() < 0.05)


async def run_storm(kills, games, seed, longest_life, patience, report=lambda line: None):
    """Returns the figures, or raises. A game that takes over `patience` seconds counts as hung."""
    with RealRedis() as server, tempfile.TemporaryDirectory() as folder:
        async with (
            Sandbox(flood_limits=False, answer_window=patience) as sandbox,
            BotProcess(sandbox, folder, REDIS_URL=server.url) as bot,
            Redis.from_url(server.url) as redis,
        ):
            storm = Storm(sandbox, bot, seed, patience, report)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(storm.kill(kills, games, longest_life))
                for _ in range(games):
                    tasks.create_task(storm.host_games())
            await asyncio.gather(*storm.records.values())
            await storm.audit(Service(Documents(redis), time.time, Random()))
            assert await bot.stop() == 0
            storm.check_output()
            return storm.figures
