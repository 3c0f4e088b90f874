"""The app's server in a club, and a stand-in for its page that speaks the protocol."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import ClientSession, WSMsgType, web

from tests.club import open_club
from tgbot.app.visitors import Limits
from tgbot.sandbox.page.launching import launch_data
from tgbot.tasks import cancel

PUBLIC_URL = "https://cards.example.org"  # never fetched
UNHURRIED = Limits(requests_a_second=1e6)


@asynccontextmanager
async def serving(worker, port=0):
    """Yields the address of this worker's app."""
    app, application = worker.app, web.Application()
    app.is_open, app.limits = True, UNHURRIED
    application.add_routes(app.routes())
    runner = web.AppRunner(application, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port).start()
    try:
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await app.close()
        await runner.cleanup()


@asynccontextmanager
async def open_app_club(**settings):
    """A club with `url`, `stop_serving()` and `page(person, table)`."""
    async with open_club(**{"public_url": PUBLIC_URL, **settings}) as club, AsyncExitStack() as stack:
        client = await stack.enter_async_context(ClientSession())
        server = await stack.enter_async_context(AsyncExitStack())
        club.url, club.stop_serving = await server.enter_async_context(serving(club.worker)), server.aclose

        async def connect(url=None):
            return Page(club, await client.ws_connect(f"{url or club.url}socket", max_msg_size=0))

        async def page(person, table=None, *, url=None, zone="", **opening):
            opened = await connect(url)
            launch = launch_data(person, club.telegram.token, club.now)
            await opened.send(type="hello", launch=launch, zone=zone)
            await opened.ask(**({"type": "open", "table": table, **opening} if table else {"type": "home"}))
            return opened

        @asynccontextmanager
        async def another_worker():
            """Yields its address."""
            worker = club.new_worker()
            await worker.start()
            listening = asyncio.create_task(worker.app.run())
            async with serving(worker) as url:
                yield url
            await cancel([listening])
            await worker.close()

        club.connect, club.page, club.client, club.another_worker = connect, page, client, another_worker
        yield club


class Page:
    def __init__(self, club, socket):
        self.club, self.socket = club, socket
        self.raw, self.frames, self.visible = [], [], False

    def last(self, kind):
        return next(frame for frame in reversed(self.frames) if frame["type"] == kind)

    @property
    def table(self):
        return self.last("table")

    @property
    def steps(self):
        return [step for frame in self.frames if frame["type"] == "table" for step in frame["steps"]]

    def rows(self, kind):
        games = self.last("games")
        return games[kind]

    async def close(self):
        """Returns once the server has seen it off."""
        ends = [socket.closed for socket in self.club.worker.app._sockets]
        await self.socket.close()
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)

    async def send(self, **request):
        await self.socket.send_json(request)

    async def until(self, *kinds):
        """The next frame of one of these kinds, or None if the socket closes first."""
        async with asyncio.timeout(10):
            while (message := await self.socket.receive()).type is WSMsgType.TEXT:
                self.raw.append(message.data)
                self.frames.append(frame := json.loads(message.data))
                if frame["type"] in kinds:
                    return frame
        return None

    async def ask(self, **request):
        """Returns the frame that ends the request."""
        await self.send(**request)
        ends = {"open": ["table", "games"], "home": ["games"], "rewind": ["replay", "games"]}
        return await self.until(*ends.get(request["type"], ["answer", "sheet"]), "goodbye")

    async def look(self, visible=None, token=None):
        """A heartbeat. After it, the page has all the news."""
        self.visible = self.visible if visible is None else visible
        shown = self.table["token"] if self.visible and token is None else token or ""
        return await self.ask(type="look", visible=self.visible, token=shown)

    async def move(self, notation):
        """Returns the refusal, if any."""
        await self.look()
        (request,) = (
            each["request"] for each in self.table["choices"] if each["request"]["move"] == notation
        )
        return (await self.ask(**request))["text"]

    def button(self, label, frame=None):
        frame = frame or self.table
        groups = [frame.get(name, []) for name in ("buttons", "menu", "reactions")]
        groups += [section["buttons"] for section in frame.get("sections", [])]
        return next((each["request"] for group in groups for each in group if label in each["label"]), None)

    async def press(self, label, frame=None):
        request = self.button(label, frame)
        assert request, f"no button {label!r} in {frame or self.table}"
        return await self.ask(**request)
