"""A bot in a process of its own, on a Redis that fsyncs every write, against a sandbox in this process."""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import psutil
from redis.asyncio import Redis

from benchmarks.speed.party import PATIENCE, Party
from tgbot.sandbox import Sandbox, Tap
from tgbot.store import keys
from tools.bot_process import UNPACED, until
from tools.real_redis import RealRedis, free_port

ROOT = Path(__file__).parents[2]
BOT = "bot"
BASELINES = ("sequential", "concurrent")


class Cost(NamedTuple):
    """Milliseconds of CPU, user and system."""

    bot: float
    redis: float

    @classmethod
    def mean(cls, costs):
        return cls(*map(fmean, zip(*costs, strict=True)))

    @property
    def total(self):
        return self.bot + self.redis

    def __str__(self):
        return f"{self.bot:.2f} + {self.redis:.2f} ms"


def launch(module, words, folder, environment, log):
    with log.open("ab") as output:
        command = [sys.executable, "-m", module, *words]
        return psutil.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )


@asynccontextmanager
async def open_rig(program=BOT, app_workers=0):
    """The bot or one of the baselines, with pacing lifted. Fails if a call is refused or a fault logged."""
    async with AsyncExitStack() as stack:
        sandbox = await stack.enter_async_context(Sandbox(flood_limits=False, history=12, answer_window=150))
        server = stack.enter_context(RealRedis(fsync=True))
        redis = await stack.enter_async_context(Redis.from_url(server.url, socket_timeout=PATIENCE))
        rig = Rig(program, sandbox, server, redis, Path(stack.enter_context(tempfile.TemporaryDirectory())))
        rig.ports = [free_port() for _ in range(app_workers)]
        stack.push_async_callback(rig.stop)
        await rig.start()
        try:
            yield rig
        finally:
            assert " ERROR " not in rig.log.read_text(), rig.log.read_text()
        # Taps that overtake each other can ask for the page that is shown already.
        refused = [call for call in sandbox.calls.refusals if "not modified" not in call.description]
        assert not [call for call in refused if call.status != 429], refused
        assert "Traceback" not in rig.log.read_text(), rig.log.read_text()


class Rig:
    def __init__(self, program, sandbox, server, redis, folder):
        self.program, self.sandbox, self.server, self.redis = program, sandbox, server, redis
        self.log = folder / "log"
        self.log.touch()
        self.processes, self._started_before = [], 0
        self.ports = []  # of the workers that serve the app, if any. They share a webhook.
        self._party_of = {}
        sandbox.subscribe(self._pass_on)

    @property
    def urls(self):
        return [f"http://127.0.0.1:{port}" for port in self.ports]

    async def start(self, paced=False):
        self._started_before = self.log.read_text().count("Running as @")
        for port in self.ports:
            hook = {"WEBHOOK_URL": f"{self.urls[0]}/in", "WEBHOOK_SECRET": "bench"}
            self._spawn(paced, PORT=str(port), PUBLIC_URL=self.urls[0], **hook)
        if not self.ports:
            self._spawn(paced)
        await until(lambda: self._is_up() or self._has_ended(), PATIENCE)
        assert not self._has_ended(), self.log.read_text()
        self.sandbox.flood.enabled = paced

    def _spawn(self, paced, **settings):
        environment = {
            **settings,
            "PATH": os.environ["PATH"],
            "PYTHONPATH": str(ROOT),
            "BOT_TOKEN": self.sandbox.token,
            "BOT_API_URL": self.sandbox.url,
            "REDIS_URL": self.server.url,
            **dict.fromkeys(() if paced else UNPACED, "100000"),
        }
        # As if today's backup had been made, which would otherwise fall in the middle of some measurement.
        backups = self.log.parent / "data/backups"
        backups.mkdir(parents=True, exist_ok=True)
        (backups / f"{datetime.now(UTC):%Y-%m-%d}.backup").touch()
        module, word = (
            ("tgbot", "run") if self.program == BOT else ("benchmarks.speed.baseline", self.program)
        )
        # In a folder with no .env.
        self.processes.append(launch(module, [word], self.log.parent, environment, self.log))

    async def stop(self):
        while self.processes:
            if (process := self.processes.pop()).poll() is None:
                process.kill()
                process.wait()
        await self.sandbox.wait_for(lambda: not self.sandbox.updates.polling)

    async def parties(self, count, pictures=False):
        first = len(set(self._party_of.values()))
        parties = [Party(self.sandbox, f"Club {first + number}") for number in range(count)]
        self._party_of |= {chat: party for party in parties for chat in party.heard}
        if self.program == BOT:
            await together(party.settle_in(pictures) for party in parties)
            await self.rest()
        return parties

    async def tables(self, count, preset="sevens", pictures=False):
        """Parties at a table each, with the swap behind them."""
        parties = await self.parties(count, pictures)
        if self.program == BOT:
            await together(party.deal(preset) for party in parties)
            await together(party.finish_swap() for party in parties)
        else:
            await together(party.deal_baseline() for party in parties)
        await self.rest()
        return parties

    async def rest(self):
        """Until nothing is left to handle or to send."""
        await self.sandbox.confirmed(PATIENCE)
        async with asyncio.timeout(PATIENCE):
            while await self.redis.xlen(keys.INBOX) or await self.redis.zcard(keys.WAITING):  # noqa: ASYNC110
                await asyncio.sleep(0.02)

    async def cost(self, work):
        """For each unit of some work, which returns how many units it did."""
        before = self._cpu()
        units = await work
        await self.rest()
        return Cost(*(1000 * (after - then) / units for after, then in zip(self._cpu(), before, strict=True)))

    def calls(self):
        """So far, but for long polls."""
        return self.sandbox.calls.count() - self.sandbox.calls.count("getUpdates")

    def megabytes(self):
        return self.processes[0].memory_info().rss / 1e6

    def _cpu(self):
        sides = self.processes, [psutil.Process(self.server.pid)]
        return [sum(sum(process.cpu_times()[:2]) for process in side) for side in sides]

    def _has_ended(self):
        return any(process.poll() is not None for process in self.processes)

    def _is_up(self):
        started = self.log.read_text().count("Running as @") - self._started_before
        return started == len(self.ports) if self.ports else self.sandbox.updates.polling

    def _pass_on(self, event):
        if party := self._party_of.get(event.person.chat if isinstance(event, Tap) else event.chat):
            party.hear(event)


async def together(work):
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
    return [task.result() for task in tasks]


async def play_moves(parties, each):
    """Returns how many moves were made: fewer than asked for where a game ends."""
    return sum(await together(party.play(each) for party in parties))


async def play_games(parties, moves, preset="sevens"):
    """Game after game at every table, until this many moves are made. Returns that number."""
    made = 0

    async def keep_playing(party):
        nonlocal made
        while made < moves:
            made += 1
            if party.over:
                await party.deal(preset)
            await party.move()

    await together(map(keep_playing, parties))
    return moves
