"""The Mini App: its size, its calls, and the time from a move to the other pages."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from random import Random

from aiohttp import ClientSession, TCPConnector

from benchmarks.speed.figures import Figure, at_most, percentile
from benchmarks.speed.party import NAMES, PATIENCE
from benchmarks.speed.rig import open_rig, together
from tests.sandbox.browser import open_page
from tgbot.runtime.process import allow_many_sockets
from tgbot.sandbox.page.launching import launch_url
from tools.phone import Phone

_LIVE = "50m"
_WATCH_TASKS = """() => {
  window.longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({ type: "longtask" });
}"""


async def first_load(size):
    headers = {"Accept-Encoding": "gzip"}
    async with open_rig(app_workers=1) as rig, ClientSession(f"{rig.urls[0]}/", headers=headers) as client:
        page = await client.get("/")
        names = set(re.findall(r'"(static/[^"]+)"', await page.text()))
        parts = [page, *[await client.get(name, raise_for_status=True) for name in names]]
        total = sum(part.content_length for part in parts)
    yield at_most(f"The app's first load, {len(parts)} files gzipped", total / 1000, 50, " KB")


async def calls(size):
    async with open_rig(app_workers=1) as rig:
        parties = await rig.parties(size.tables // 3)
        rig.sandbox.calls.clear()
        async with _in_the_app(rig, parties) as games:
            before, moves = rig.calls(), 0
            while playing := [game for game in games if not game.is_over]:
                moves += len(await together(game.move() for game in playing))
                await rig.rest()  # so that nothing merges
        await rig.rest()
    yield at_most(
        "Calls per move of a live game in the app, result included", (rig.calls() - before) / moves, 1.2
    )
    yield Figure("with the lobby and the deal too", f"{rig.calls() / moves:.2f}")


async def latency(size):
    async with open_rig(app_workers=2) as rig, _in_the_app(rig, await rig.parties(size.tables)) as games:
        for figure in await _time_moves(rig, games, size, f"{size.tables} games over two workers"):
            yield figure


async def crowd(size):
    """Five times as many games, on one worker."""
    allow_many_sockets()
    async with open_rig(app_workers=1) as rig:
        idle, parties = rig.megabytes(), []
        for _ in range(5):
            parties += await rig.parties(size.tables)
        pages = f"{len(parties) * len(NAMES):,} open pages on one worker"
        async with _in_the_app(rig, parties) as games:
            for figure in await _time_moves(rig, games, size, pages):
                yield figure
            yield at_most(
                f"memory above the {idle:.0f} MB of an idle worker", rig.megabytes() - idle, 100, " MB"
            )


async def animation(size):
    """A real page follows a game, while a second device of its player makes the moves."""
    async with open_rig(app_workers=1) as rig:
        (party,) = await rig.parties(1)
        async with (
            _in_the_app(rig, [party]) as (game,),
            open_page(rig.urls[0], width=390, height=700) as page,
        ):
            url = f"{rig.urls[0]}/?table={party.table_id}"
            await page.goto(launch_url(url, party.people[0], rig.sandbox.token, time.time()))
            await asyncio.sleep(5)  # the deal
            tools = await page.context.new_cdp_session(page)
            await tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
            await page.evaluate(_WATCH_TASKS)
            pictures, moves = {await page.inner_text("body")}, 0
            while not game.is_over and moves < size.latency_moves // 10:
                await game.move()
                await asyncio.sleep(1.5)
                pictures.add(await page.inner_text("body"))
                moves += 1
            assert len(pictures) > moves / 2, "The page does not follow the game"
            tasks = await page.evaluate("longTasks")
    found = f"{len(tasks)}, the longest {max(tasks):.0f} ms" if tasks else "none"
    yield Figure(f"Tasks over 50 ms in {moves} moves, Chromium slowed four times", found, "none", not tasks)


class _Game:
    def __init__(self, sandbox, party):
        self.phones = [Phone(sandbox, person, party.table_id, self._hear) for person in party.people]
        self._news, self._arrived = asyncio.Event(), {}

    @property
    def is_over(self):
        return all(phone.is_over for phone in self.phones)

    async def until(self, condition):
        try:
            async with asyncio.timeout(PATIENCE):
                while not condition():
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise TimeoutError(f"The bot has left these pages waiting: {self.phones}") from None

    async def move(self):
        """Returns the seconds until the last of the other pages had it."""
        await self.until(self._mover)
        mover = self._mover()
        self._arrived = {phone: (phone.table["told"], None) for phone in self.phones}
        began = time.perf_counter()
        await mover.send(mover.sensible_move())
        await self.until(lambda: all(at for _, at in self._arrived.values()))
        return max(at for phone, (_, at) in self._arrived.items() if phone is not mover) - began

    def _mover(self):
        return next((phone for phone in self.phones if phone.sensible_move()), None)

    def _hear(self, phone):
        told, at = self._arrived.get(phone, (0, True))
        if not at and phone.table["told"] > told:
            self._arrived[phone] = told, time.perf_counter()
        self._news.set()


@asynccontextmanager
async def _in_the_app(rig, parties):
    """Deals a live game to each party. All its players open it, at the workers in turn."""
    async with ClientSession(connector=TCPConnector(limit=0)) as client, asyncio.TaskGroup() as tasks:
        games, pages = [], []
        for party in parties:
            await party.deal(clock=_LIVE)
            games.append(game := _Game(rig.sandbox, party))
            for number, phone in enumerate(game.phones):
                pages.append(tasks.create_task(phone.connect(client, rig.urls[number % len(rig.urls)])))
            await game.until(lambda game=game: all(phone.table for phone in game.phones))
        await rig.rest()
        yield games
        for page in pages:
            page.cancel()


async def _time_moves(rig, games, size, load):
    """Poisson arrivals, 50 a second at full size, which do not wait for earlier moves to be served."""
    random, free, waits = Random(0), asyncio.Queue(), []
    rate, moves = size.tables / 2, min(4 * size.latency_moves, 20 * len(games))  # few games end so soon
    for game in games:
        free.put_nowait(game)

    async def move(game):
        waits.append(await game.move())
        if not game.is_over:
            free.put_nowait(game)

    async def play():
        due = time.perf_counter()
        async with asyncio.TaskGroup() as group:
            for _ in range(moves):
                due += random.expovariate(rate)
                await asyncio.sleep(due - time.perf_counter())
                group.create_task(move(await free.get()))
        return moves

    began = time.perf_counter()
    cost = await rig.cost(play())
    made = f"{moves / (time.perf_counter() - began):.0f} moves a second"
    return [
        at_most(f"Move to every other page, {load}: median", 1000 * percentile(waits, 50), 20, " ms"),
        at_most("p99", 1000 * percentile(waits, 99), 100, " ms"),
        Figure(f"CPU per move, at {made}", str(cost)),
    ]
