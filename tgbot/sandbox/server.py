"""The sandbox as tests and the demo see it."""

import time
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from .api import BotApi, Method
from .calls import CallLog
from .faults import Faults
from .flood import FloodLimits
from .groups import Group, GroupKind
from .intake import Intake
from .membership import Membership
from .messages import Message
from .messaging import Messaging
from .page import Page
from .people import Person
from .profile import Profile
from .taps import Tap
from .uploads import MAX_UPLOAD_BYTES
from .wire import is_loopback, present
from .world import Subscriber, World

T = TypeVar("T")

_BOT_ID = 4_000_000_001


class Sandbox:
    """Telegram on 127.0.0.1, as an async context manager. Give the bot `url` and `token`.

    `now` dates messages and runs expiry and flood limits; long polls, latency and waits take real time.
    `history` bounds the messages of a chat, the versions of a message, the files and the calls retained.
    `answer_window` is how many seconds the bot has to answer a tap, and `seed` fixes update and query ids.
    """

    def __init__(
        self,
        now: Callable[[], float] = time.time,
        *,
        port: int = 0,
        flood_limits: bool = True,
        history: int | None = None,
        answer_window: float = 15,
        seed: int | None = 0,
        bot_name: str = "Shithead",
        bot_username: str = "shithead_bot",
    ) -> None:
        bot = {"id": _BOT_ID, "is_bot": True, "first_name": bot_name, "username": bot_username}
        self._world = World(now, bot, history, seed)
        self._intake = Intake(self._world)
        self._runner: web.AppRunner | None = None
        self.port = port
        self.token = f"{_BOT_ID}:sandbox-token-that-opens-nothing-real"
        self.bot_id = _BOT_ID
        self.bot_username = bot_username
        self.updates = self._world.updates
        self.profile = Profile(self._world)
        self.flood = FloodLimits(now, flood_limits)
        self.faults = Faults()
        self.calls = CallLog(history)
        self._messaging = Messaging(self._world, self.flood, answer_window)

    @property
    def url(self) -> str:
        """The value for BOT_API_URL, and the address of the page."""
        return f"http://127.0.0.1:{self.port}"

    @property
    def people(self) -> list[Person]:
        return list(self._world.people.values())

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
    ) -> Person:
        """With `started`, this person pressed Start long ago: the bot may write, but gets no update."""
        person = self._world.add_person(
            present(
                first_name=first_name, last_name=last_name, username=username, language_code=language_code
            )
        )
        person.chat.started = started
        return person

    def group(self, title: str, owner: Person, *members: Person, kind: GroupKind = "supergroup") -> Group:
        """A group that the bot is not in until `add_bot`."""
        if kind not in ("group", "supergroup", "forum"):
            raise ValueError(f'A group\'s kind is "group", "supergroup" or "forum", not {kind!r}')
        self._world.changed()
        return Group(self._world, title, [owner, *members], kind)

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
        api = BotApi(self._world, self.token, self._methods(), self.faults, self.calls)
        app = web.Application(middlewares=[_local_only], client_max_size=MAX_UPLOAD_BYTES)
        app.router.add_route("*", "/bot{token}/{method}", api.handle)
        app.add_routes(Page(self._world, self.profile).routes())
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

    def _methods(self) -> dict[str, Method]:
        intake, messaging, profile = self._intake, self._messaging, self.profile
        membership = Membership(self._world)
        return {
            "getUpdates": intake.get_updates,
            "setWebhook": intake.set_webhook,
            "deleteWebhook": intake.delete_webhook,
            "getWebhookInfo": intake.get_webhook_info,
            "sendMessage": messaging.send_message,
            "sendPhoto": messaging.send_photo,
            "sendDocument": messaging.send_document,
            "editMessageText": messaging.edit_message_text,
            "editMessageReplyMarkup": messaging.edit_message_reply_markup,
            "deleteMessage": messaging.delete_message,
            "answerCallbackQuery": messaging.answer_callback_query,
            "getMe": profile.get_me,
            "setMyCommands": profile.set_my_commands,
            "deleteMyCommands": profile.delete_my_commands,
            "setMyDescription": profile.set_my_description,
            "setMyShortDescription": profile.set_my_short_description,
            "getChatMember": membership.get_chat_member,
            "getChatAdministrators": membership.get_chat_administrators,
            "leaveChat": membership.leave_chat,
        }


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
