"""A player's page of the Mini App, without a browser. It asks of the bot what the real page asks."""

import asyncio
import time
from contextlib import suppress

import aiohttp
import msgspec

from tgbot.sandbox.page.launching import launch_data

_HEARTBEAT = 20  # seconds
_KINDS = ("ready", "play", "flip", "draw", "pickup", "stack")
_RANKS = "46895JQKA732TX"  # those that are special in some preset come last


class Phone:
    """`on_table` is called with the phone after each frame of its table."""

    def __init__(self, sandbox, person, table_id, on_table):
        self.person, self.table, self.connections, self.refusal = person, None, 0, ""
        self._hello = {"type": "hello", "launch": launch_data(person, sandbox.token, time.time())}
        self._open, self._on_table, self._socket = {"type": "open", "table": table_id}, on_table, None

    def __repr__(self):
        shown = self.table and {name: self.table[name] for name in ("status", "told", "latest")}
        is_open = self._socket is not None and not self._socket.closed
        return f"<{self.person.name}: {shown} {self.refusal!r}, open: {is_open}>"

    @property
    def is_over(self):
        return bool(self.table and self.table["result"])

    def sensible_move(self):
        """The request for what `sandbox.tapper` would tap, or None while the player is not asked."""

        def preference(choice):
            ranks = choice["request"]["move"].partition("play ")[2]
            return _KINDS.index(choice["kind"]), _RANKS.find(ranks[:1]), -len(ranks)

        choices = [each for each in self.table["choices"] if each["kind"] in _KINDS] if self.table else []
        return min(choices, key=preference)["request"] if choices else None

    async def send(self, request):
        """Lost if the connection is, as on a real phone."""
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_bytes(msgspec.json.encode(request))

    async def stay_open(self, client, url):
        """Until the result is shown, coming back whenever the connection is lost."""
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                await self.connect(client, url)
            if self.is_over:
                return
            await asyncio.sleep(0.1)

    async def connect(self, client, url):
        """Until the result is shown, or the connection is lost."""
        async with client.ws_connect(f"{url}/socket") as self._socket:
            self.table, self.connections = None, self.connections + 1
            heartbeat = asyncio.create_task(self._beat())
            try:
                await self.send(self._hello)
                await self.send(self._open)
                async for message in self._socket:
                    if message.type is aiohttp.WSMsgType.TEXT:
                        await self._receive(msgspec.json.decode(message.data))
                    if self.is_over:
                        return
            finally:
                heartbeat.cancel()

    async def _receive(self, frame):
        assert frame["type"] not in ("goodbye", "games"), f"{self.person.name} was turned away: {frame}"
        if frame["type"] == "answer":
            self.refusal = frame["text"] or self.refusal
        elif frame["type"] == "table":
            old, self.table = self.table, frame
            self._open["told"] = frame["told"]
            if not old or (frame["choices"] and (frame["token"] != old["token"] or not old["choices"])):
                await self._look()
            self._on_table(self)

    async def _beat(self):
        await asyncio.sleep(self.person.id * 0.618 % 1 * _HEARTBEAT)  # real pages do not open together
        while True:
            await self._look()
            await asyncio.sleep(_HEARTBEAT)

    async def _look(self):
        await self.send({"type": "look", "visible": True, "token": self.table["token"] if self.table else ""})
