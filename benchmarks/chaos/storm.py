"""kill -9, again and again, while many games are being played. The seed fixes the delays, not the deals."""

import asyncio
import signal
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import count
from random import Random

from redis.asyncio import Redis

from benchmarks.chaos.cup import CupParty
from benchmarks.chaos.forked_bot import ForkedBot
from tgbot.sandbox import Message, Sandbox
from tgbot.service import Service
from tgbot.store.documents import Documents
from tools import audit
from tools.bot_process import until
from tools.party import Friends, InTheApp, Latecomers, Party
from tools.real_redis import RealRedis

_TABLES = ["sevens", "fives", "sevens 50m"]  # two slow, one live
_LONGEST_SILENCE = 45  # seconds; several times the longest lease


class Storm:
    def __init__(self, sandbox, bot, redis_server, seed, patience, report):
        self._redis_server, self._numbers = redis_server, count()
        self._sandbox, self._bot, self._patience, self._report = sandbox, bot, patience, report
        self._moments, self._habits = Random(seed), Random(seed + 1)
        self._party_of = {}
        self._raging = True
        self._dealt = 0
        self._last_message = 0
        self.records = {}
        self.figures = Counter()
        sandbox.subscribe(self._on_event)

    async def host_games(self, cups=False):
        """One after another, so that the number under way never drops while the kills go on."""
        while self._raging:
            party = self._next_cup() if cups else self._next_party()
            party.readers_of_pictures = int(self._habits.random() < 0.15)
            self._party_of |= {person.id: party for person in party.people}
            await party.deal()
            self._dealt += 1
            await party.result()
            self.records[party] = asyncio.create_task(self._wind_up(party))
            if not self._raging:
                self._report(f"{len(self.records)} of {self._dealt} games finished")

    def _next_party(self):
        """Of four tables, one is by invitation, one has a takeover and one is in the app."""
        habits, kind = self._habits, next(self._numbers) % 4
        players, terms = habits.choice((2, 2, 3, 4)), (habits.choice(_TABLES), self._patience)
        if kind == 1:
            return Friends(self._sandbox, players, *terms)
        pins_board = habits.random() < 0.5
        if kind == 2:
            return Latecomers(self._sandbox, 3, *terms, pins_board)
        if kind == 3:
            return InTheApp(self._sandbox, players, *terms, pins_board, self._bot.url)
        return Party(self._sandbox, players, *terms, pins_board)

    def _next_cup(self):
        return CupParty(
            self._sandbox, self._habits.randint(4, 8), self._habits.choice(_TABLES), self._patience
        )

    async def _wind_up(self, party):
        if party.pins_board:
            await party.board_is_clear()
        return await party.record()

    async def kill(self, times, games, longest_life, redis_every):
        await until(lambda: self._dealt >= games, self._patience)
        began = time.monotonic()
        for number in range(1, times + 1):
            hits_redis = redis_every and number % redis_every == 0
            may_start = hits_redis or number % 10 != 3  # a bot that finds no Redis at its start gives up
            if may_start:
                await self._bot.running()
            await asyncio.sleep(self._moments.uniform(0.02, longest_life if may_start else 0.2))
            if hits_redis:
                await self._kill_redis(longest_life)
            assert await self._bot.kill() == -signal.SIGKILL, self._bot.output
            self.check_output()
            self.figures["kills"] += 1
            self._report(
                f"kill {number} at {time.monotonic() - began:.0f} s: {len(self.records)} games finished"
            )
            await self._bot.start()
        self._raging = False
        await self._see_games_end()

    async def _see_games_end(self):
        """Once the kills are over, a bot that falls silent has lost something."""
        self._last_message = time.monotonic()
        while waiting := {each for each in self._party_of.values() if not self._is_done(each)}:
            if time.monotonic() - self._last_message > _LONGEST_SILENCE:
                party = waiting.pop()
                chats = [*filter(None, [party.group]), *(person.chat for person in party.people)]
                pins = [f"Pinned: {each.text}" for chat in chats for each in chat.pinned]
                ends = "\n=====\n".join([*pins, *(chat.transcript()[-1000:] for chat in chats)])
                raise AssertionError(f"{len(waiting) + 1} games hang, such as {party.table_id}:\n{ends}")
            await asyncio.sleep(0.2)

    def _is_done(self, party):
        return party in self.records and self.records[party].done()

    async def _kill_redis(self, longest_life):
        """The bot lives through it, and has some time to find its way back."""
        await asyncio.to_thread(self._redis_server.restart)
        self.figures["kills of Redis"] += 1
        await asyncio.sleep(self._moments.uniform(0.05, longest_life))

    def check_output(self):
        """A warning is allowed, since on a starved machine a call may time out."""
        output = self._bot.output
        assert all(" INFO " in line or " WARNING " in line for line in output.split("\n")[:-1]), output

    async def audit(self, service):
        for party, record in self.records.items():
            if isinstance(party, CupParty):
                self.figures.update(await party.audit(service))
                continue
            table = await service.read(lambda work, party=party: work.table(party.table_id))
            journal = await service.documents.journal(table.id, 0, table.journal)
            acknowledged = audit.check_moves(party, table, journal)
            audit.check_record(await record, table)
            await service.read(partial(audit.check_counted_once, party, table))
            assert len(table.takeovers) == isinstance(party, Latecomers), f"{table.id}: wrong takeovers"
            lines, repeats = audit.check_log(party.group, table, journal) if party.group else (0, Counter())
            chats = [*filter(None, [party.group]), *(person.chat for person in party.people)]
            self.figures.update(
                {
                    "games finished": 1,
                    "games by invitation": int(party.group is None),
                    "games in the app": int(isinstance(party, InTheApp)),
                    "pages reconnected": sum(phone.connections - 1 for phone in party.phones),
                    "seats taken over": len(table.takeovers),
                    "pinned boards": int(party.pins_board),
                    "moves tapped": sum(map(len, party.decisions.values())),
                    "moves acknowledged": acknowledged,
                    "log lines": lines,
                    "log lines repeated": repeats.total(),
                    "messages": sum(len(audit.sent_to(chat)) for chat in chats),
                    "messages repeated": len(set(repeats).union(*map(audit.repeated_messages, chats))),
                    "messages orphaned": sum(len(audit.left_behind(chat)) for chat in chats),
                }
            )

    def _on_event(self, event):
        if isinstance(event, Message) and (party := self._party_of.get(event.chat.id)):
            self._last_message = time.monotonic()
            delay = self._habits.uniform(0, 0.1) if self._raging else 0
            party.hear(event, delay, twice=self._habits.random() < 0.05)


async def run_storm(
    kills, games, seed, longest_life, patience, report=lambda line: None, redis_every=0, cups=0
):
    """Returns the figures, or raises. A game that takes over `patience` seconds counts as hung.

    With `redis_every`, Redis is killed too, before every so many kills of the bot.
    """
    # A short file is read back quickly.
    redis_server = RealRedis("--auto-aof-rewrite-min-size", "16mb", fsync=bool(redis_every))
    with redis_server as server, tempfile.TemporaryDirectory() as folder:
        async with (
            Sandbox(flood_limits=False, answer_window=patience) as sandbox,
            ForkedBot(sandbox, folder, server.url) as bot,
            Redis.from_url(server.url) as redis,
        ):
            storm = Storm(sandbox, bot, server, seed, patience, report)
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(storm.kill(kills, games, longest_life, redis_every))
                for _ in range(games):
                    tasks.create_task(storm.host_games())
                for _ in range(cups):
                    tasks.create_task(storm.host_games(cups=True))
            await asyncio.gather(*storm.records.values())
            assert await bot.stop() == 0
            storm.check_output()
            await storm.audit(Service(Documents(redis), time.time, Random()))
            return storm.figures
