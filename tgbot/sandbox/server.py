"""The sandbox as tests and the demo see it."""

import time
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from .api.calls import CallLog
from .api.endpoint import BotApi
from .api.faults import Faults
from .api.flood import FloodLimits
from .api.intake import Intake
from .api.membership import Membership
from .api.messaging import Messaging
from .api.methods import all_methods
from .api.profile import Profile
from .api.tidying import Tidying
from .model.directory import Directory
from .model.files import MAX_UPLOAD_BYTES
from .model.groups import Group, GroupKind
from .model.messages import Message
from .model.people import Person
from .model.taps import Tap
from .model.world import World
from .page.routes import Page
from .page.skipping import Skip, Skipping
from .protocol.wire import is_loopback, present

T = TypeVar("T")
Subscriber = Callable[[Message | Tap], object]


class Sandbox:
    """Telegram on 127.0.0.1, as an async context manager. Give the bot `url` and `token`.

    `now` dates messages and runs expiry and flood limits; long polls, latency and waits take real time.
    `history` bounds the messages of a chat, the versions of a message, the files and the calls retained.
    `answer_window` is how many seconds the bot has to answer a tap, and `seed` fixes update and query ids.
    With `skip`, the page has buttons that move the clock ahead, and with `restart` one for the bot.
    """

    def __init__(
        self,
        now: Callable[[], float] = time.time,
        *,
        skip: Skip | None = None,
        restart: Callable[[], object] | None = None,
        port: int = 0,
        flood_limits: bool = True,
        history: int | None = None,
        answer_window: float = 15,
        seed: int | None = 0,
        bot_id: int = 4_000_000_001,
        bot_name: str = "Shithead",
        bot_username: str = "shithead_bot",
    ) -> None:
        bot = {"id": bot_id, "is_bot": True, "first_name": bot_name, "username": bot_username}
        self._world = World(now, bot, history, seed)
        self._directory = directory = Directory(self._world)
        self._intake = Intake(self._world)
        self._skipping = Skipping(directory, skip) if skip else None
        self._restart = restart
        self._runner: web.AppRunner | None = None
        self.port = port
        self.token = f"{bot_id}:sandbox-token-that-opens-nothing-real"
        self.bot_id = bot_id
        self.bot_username = bot_username
        self.updates = self._world.updates
        self.profile = Profile(directory)
        self.flood = FloodLimits(now, flood_limits)
        self.faults = Faults()
        self.calls = CallLog(history)
        messaging = Messaging(directory, self.flood, answer_window)
        self._methods = all_methods(
            self._intake, messaging, Tidying(directory), Membership(directory), self.profile
        )

    @property
    def url(self) -> str:
        """The value for BOT_API_URL, and the address of the page."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def people(self) -> list[Person]:
        return list(self._directory.people.values())

    @property
    def all_confirmed(self) -> bool:
        """Whether the bot has fetched and confirmed every update. It may still be handling them."""
        return not self.updates.waiting()

    def person(
        self,
        first_name: str,
        last_name: str | None = None,
        *,
        username: str | None = None,
        language_code: str | None = "en",
        started: bool = False,
        zone: str | None = None,
    ) -> Person:
        """With `started`, this person pressed Start long ago: the bot may write, but gets no update.

        The page shows their times in `zone`, an IANA name, or else in the browser's own.
        """
        person = self._directory.add_person(
            present(
                first_name=first_name, last_name=last_name, username=username, language_code=language_code
            ),
            zone,
        )
        person.chat.started = started
        return person

    def group(self, title: str, owner: Person, *members: Person, kind: GroupKind = "supergroup") -> Group:
        """A group that the bot is not in until `add_bot`."""
        return self._directory.add_group(title, [owner, *members], kind)

    def redeliver(self, action: Message | Tap | None = None) -> None:
        """Deliver an update again under the same id: that of a message or tap, or else the latest."""
        update = action.update if action else self.updates.last
        if not update:
            raise ValueError("There is no update to deliver again")
        self.updates.repeat(update)

    def subscribe(self, subscriber: Subscriber) -> Callable[[], None]:
        """Call back with each Message the bot sends or edits and each Tap it answers; returns the undo.

        What the subscriber raises comes out of the next wait, or of `close`.
        """
        self._world.subscribers.append(subscriber)
        return lambda: self._world.subscribers.remove(subscriber)

    async def wait_for(self, predicate: Callable[[], T | None], within: float = 10) -> T:
        """The predicate's first true value, or TimeoutError."""
        return await self._world.wait_for(predicate, within)

    async def confirmed(self, within: float = 10) -> None:
        await self.wait_for(lambda: self.all_confirmed, within)

    async def start(self) -> None:
        api = BotApi(self._world, self.token, self._methods, self.faults, self.calls)
        app = web.Application(middlewares=[_local_only], client_max_size=MAX_UPLOAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", api.handle)
        app.add_routes(
            Page(self._directory, self.profile, self._skipping, self.token, self._restart).routes()
        )
        # No access log, since every path holds the token.
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", self.port, backlog=1024).start()
        except OSError:
            await runner.cleanup()
            raise
        self._runner, self.port = runner, runner.addresses[0][1]

    async def close(self) -> None:
        self.faults.clear()
        if self._skipping:
            self._skipping.stop()
        await self._intake.close()
        if self._runner:
            await self._runner.cleanup()
            self._runner = None
        self._world.raise_subscriber_error()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()


@web.middleware
async def _local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep out other sites open in the same browser, also those whose name resolves to loopback."""
    try:
        local = is_loopback(request.url.host)
    except ValueError:
        local = False
    if not local:
        raise web.HTTPForbidden(text="The sandbox answers to 127.0.0.1 and localhost only")
    if request.headers.get("Origin") not in (None, f"http://{request.host}"):
        raise web.HTTPForbidden(text="The sandbox refuses requests from other sites")
    return await handler(request)
