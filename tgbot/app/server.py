"""The app's routes, and the life of a socket: its hello, its limits and its end."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from redis.asyncio import Redis

from tgbot.app.changes import Changes, departure_of
from tgbot.app.launch import BadLaunch, check_launch
from tgbot.app.page import Page
from tgbot.app.protocol import Frame, Goodbye, Hello, Request
from tgbot.app.session import Dismissed, Host, Session
from tgbot.app.visitors import MEMBERSHIP_LASTS, AskTelegram, Limits, Visitor
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.settings import Settings
from tgbot.store.errors import is_newer, is_outage
from tgbot.tasks import cancel
from tgbot.wording.language import N_, language

_PING_EVERY = 20  # seconds: proxies close a socket that is idle for 55
_CLOSE_WITHIN = 1  # seconds, for the page to answer a close
_REQUESTS = msgspec.json.Decoder(Request)
_BAD_LAUNCH = {
    "unsigned": N_("I cannot tell who you are. Open the table with its button in Telegram."),
    "expired": N_("This page has been open for too long. Close it, and open the table again."),
}
_TOO_MANY = N_("You have the table open in too many places, so this one has closed.")
_NOT_UNDERSTOOD = N_("This page is out of date. Close it, and open the table again.")
_WENT_WRONG = N_("Something went wrong on my side. Close this page, and try again later.")


class _Socket:
    def __init__(self, request: web.Request, limits: Limits) -> None:
        # Compression would keep 300 KB for each socket, to save a few hundred bytes a move.
        self.web = web.WebSocketResponse(
            heartbeat=_PING_EVERY, max_msg_size=limits.frame, compress=False, timeout=_CLOSE_WITHIN
        )
        self._request, self._limits = request, limits
        self.language = language("en")
        self.session: Session | None = None
        self.work: asyncio.Task[None] | None = None
        self.last_words = ""
        self.closed: asyncio.Future[None] = asyncio.Future()

    async def receive(self) -> Request:
        message = await self.web.receive()
        if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):
            raise ConnectionResetError
        try:
            request: Request = _REQUESTS.decode(message.data)
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise Dismissed(_NOT_UNDERSTOOD) from None
        return request

    async def send(self, frame: Frame) -> None:
        try:
            async with asyncio.timeout(self._limits.read_within):
                await self.web.send_frame(msgspec.json.encode(frame), WSMsgType.TEXT)
        except TimeoutError:
            if transport := self._request.transport:
                transport.abort()
            raise ConnectionResetError from None

    def end(self, last_words: str = "") -> None:
        """With no last words, the page comes back."""
        self.last_words = last_words
        if self.work:
            self.work.cancel()

    async def close(self) -> None:
        with suppress(ConnectionError, TimeoutError):
            if self.last_words:
                _ = self.session.language if self.session else self.language
                await self.send(Goodbye(_(self.last_words)))
            async with asyncio.timeout(self._limits.read_within):
                await self.web.close(code=WSCloseCode.OK if self.last_words else WSCloseCode.TRY_AGAIN_LATER)


class App:
    def __init__(
        self,
        settings: Settings,
        redis: Redis,
        service: Service,
        alerts: Alerts,
        ask_telegram: AskTelegram,
        bot_name: Callable[[], str],
    ) -> None:
        assert settings.public_url
        self.limits, self.changes = Limits(), Changes(redis)
        self.is_open = False  # not before the store is known to be ours, and not once the worker stops
        self._settings, self._alerts, self._ask_telegram = settings, alerts, ask_telegram
        self._host = Host(settings, service, self.changes, bot_name)
        self._page, self._prefix = Page(settings.public_url), urlsplit(settings.public_url).path
        self._sockets: set[_Socket] = set()
        self._strangers: list[_Socket] = []
        self._visitors: dict[int, tuple[Visitor, list[_Socket]]] = {}
        self._farewells: dict[int, asyncio.TimerHandle] = {}
        service.on_commit.append(self.changes.committed)

    def routes(self) -> list[web.RouteDef]:
        """Under the address's own path too, since a proxy may or may not take it off."""
        handlers = {
            "/": self._page.index,
            "/static/{version}/{name}": self._page.file,
            "/socket": self._serve,
        }
        return [
            web.get(prefix + path, each) for prefix in {"", self._prefix} for path, each in handlers.items()
        ]

    async def run(self) -> None:
        self.is_open = True
        await self.changes.listen()

    async def close(self) -> None:
        """Pages come back to the next worker, so their chats are not told that they have left."""
        self.is_open = False
        await cancel([socket.work for socket in self._sockets if socket.work])
        if self._sockets:
            await asyncio.wait([socket.closed for socket in self._sockets], timeout=_CLOSE_WITHIN + 0.5)
        await self.changes.tasks.finish()

    async def _serve(self, request: web.Request) -> web.WebSocketResponse:
        if not self.is_open or len(self._sockets) >= self.limits.sockets:
            raise web.HTTPServiceUnavailable
        socket = _Socket(request, self.limits)
        await socket.web.prepare(request)
        self._sockets.add(socket)
        socket.work = asyncio.create_task(self._converse(socket))
        try:
            await asyncio.wait([socket.work])
            if socket.session and self.is_open:
                await self._see_off(socket.session)
            await socket.close()
        finally:
            self._sockets.remove(socket)
            socket.closed.set_result(None)
            await cancel([socket.work])
        return socket.web

    async def _converse(self, socket: _Socket) -> None:
        try:
            hello = await self._hello(socket)
            launch = check_launch(hello.launch, self._settings.bot_token, self._host.service.now())
            visitor, theirs = self._arrive(launch.user.id, socket)
            try:
                socket.session = Session(
                    self._host, launch, hello.zone, visitor, socket.send, lambda: _sessions(theirs)
                )
                await socket.session.run(socket.receive)
            finally:
                self._depart(visitor.user, socket)
        except BadLaunch as bad:
            socket.last_words = _BAD_LAUNCH[bad.reason]
        except Dismissed as dismissed:
            socket.last_words = dismissed.words
        except (ConnectionError, TimeoutError):
            pass
        except Exception as error:
            socket.last_words = _WENT_WRONG if self._is_ours(error) else ""

    async def _hello(self, socket: _Socket) -> Hello:
        self._strangers.append(socket)
        for oldest in self._strangers[: -self.limits.strangers]:
            oldest.end()
        try:
            async with asyncio.timeout(self.limits.hello_within):
                hello = await socket.receive()
        finally:
            self._strangers.remove(socket)
        if not isinstance(hello, Hello):
            raise BadLaunch("unsigned")
        socket.language = language(hello.language)
        return hello

    def _arrive(self, user: int, socket: _Socket) -> tuple[Visitor, list[_Socket]]:
        if farewell := self._farewells.pop(user, None):
            farewell.cancel()
        if user not in self._visitors:
            visitor = Visitor(user, self.limits, self._ask_telegram, self._host.service.now)
            self._visitors[user] = visitor, []
            self.changes.subscribe([departure_of(user)], visitor.doubt_memberships)
        visitor, theirs = self._visitors[user]
        theirs.append(socket)
        for oldest in theirs[: -self.limits.sockets_a_person]:
            oldest.end(_TOO_MANY)
        return visitor, theirs

    def _depart(self, user: int, socket: _Socket) -> None:
        visitor, theirs = self._visitors[user]
        theirs.remove(socket)

        def forget() -> None:
            del self._visitors[user], self._farewells[user]
            self.changes.unsubscribe([departure_of(user)], visitor.doubt_memberships)

        if not theirs:
            self._farewells[user] = asyncio.get_running_loop().call_later(MEMBERSHIP_LASTS, forget)

    async def _see_off(self, session: Session) -> None:
        try:
            await session.look_away()
        except Exception as error:  # the seat's watch then runs out by itself
            self._is_ours(error)

    def _is_ours(self, error: Exception) -> bool:
        """Reports a fault. Any other error passes with time, or at another worker."""
        if is_outage(error) or is_newer(error):
            return False
        self._alerts.set_aside(error)
        return True


def _sessions(sockets: list[_Socket]) -> list[Session]:
    return [socket.session for socket in sockets if socket.session]
