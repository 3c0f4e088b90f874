"""The server's side of the web page: its files, its state, and what a visitor does."""

import contextlib
from collections.abc import Callable
from importlib.resources import files
from typing import Annotated, TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from ..api.profile import Profile
from ..model.chats import Chat
from ..model.directory import Directory
from ..model.groups import Group
from ..model.messages import Message
from ..model.people import Person
from ..protocol.keyboards import Button
from ..protocol.links import AppLink, GroupLink, ShareLink, StartLink, read_link
from ..protocol.wire import Json
from .launching import launch_url
from .skipping import Skipping
from .state import key_of, page_state

Action = TypeVar("Action")

_LONG_POLL_SECONDS = 25
_LONGEST_SKIP = 31 * 86400
_STATIC_TYPES = {
    "index.html": "text/html",
    "style.css": "text/css",
    "app.js": "text/javascript",
    "clock.js": "text/javascript",
    "column.js": "text/javascript",
    "message.js": "text/javascript",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; frame-src http://127.0.0.1:*; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Say(msgspec.Struct):
    person: int
    chat: int
    text: str
    reply_to: str | None = None


class _Tap(msgspec.Struct):
    person: int
    chat: int
    message: str
    button: Button


class _OpenLink(msgspec.Struct):
    person: int
    chat: int
    url: str
    # The person or group that was picked, for a link that asks for one.
    target: int | None = None


class _OpenApp(msgspec.Struct):
    person: int
    chat: int
    url: str
    start_param: str = ""
    dark: bool = False


class _NewPlayer(msgspec.Struct):
    name: str
    language: str
    joins_groups: bool = True
    zone: str | None = None


class _SkipAhead(msgspec.Struct):
    seconds: Annotated[int, msgspec.Meta(gt=0, le=_LONGEST_SKIP)]
    to_next_message: bool = False


class _Restart(msgspec.Struct):
    pass


class _InGroup(msgspec.Struct):
    person: int
    chat: int


class Page:
    def __init__(
        self,
        directory: Directory,
        profile: Profile,
        skipping: Skipping | None,
        token: str = "",
        restart: Callable[[], object] | None = None,
    ) -> None:
        self._token, self._restart = token, restart
        self._directory = directory
        self._world = directory.world
        self._profile = profile
        self._skipping = skipping

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", _static),
            web.get("/static/{name}", _static),
            web.get("/page/state", self._state),
            web.get("/page/files/{id}", self._file),
            web.post("/page/say", self._say),
            web.post("/page/tap", self._tap),
            web.post("/page/link", self._open_link),
            web.post("/page/app", self._open_app),
            web.post("/page/players", self._add_player),
            web.post("/page/bot", self._add_bot),
            web.post("/page/admin", self._toggle_admin),
            web.post("/page/skip", self._skip),
            web.post("/page/restart", self._restart_bot),
        ]

    async def _state(self, request: web.Request) -> web.Response:
        """Everything on screen, as soon as it differs from the revision that the page has."""
        world, seen = self._world, request.query.get("seen")
        with contextlib.suppress(TimeoutError):
            await world.wait_for(lambda: str(world.revision) != seen, _LONG_POLL_SECONDS)
        skip = self._skipping and ("busy" if self._skipping.busy else "ready")
        return _json(
            page_state(self._directory, self._profile)
            | {"now": world.now(), "skip": skip, "isDemo": bool(self._restart)}
        )

    async def _restart_bot(self, request: web.Request) -> web.Response:
        await _read(request, _Restart)
        if not self._restart:
            raise web.HTTPBadRequest(text="This sandbox's bot cannot be restarted")
        return _attempt(self._restart)

    async def _skip(self, request: web.Request) -> web.Response:
        action = await _read(request, _SkipAhead)
        if not self._skipping:
            raise web.HTTPBadRequest(text="This sandbox's clock cannot be moved")
        try:
            return _json({"sent": await self._skipping.ahead(action.seconds, action.to_next_message)})
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    async def _file(self, request: web.Request) -> web.Response:
        if not (file := self._world.files.get(request.match_info["id"])):
            raise web.HTTPNotFound(text="That file is no longer kept")
        download = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"}
        content_type = "image/png" if file.kind == "photo" else "application/octet-stream"
        return web.Response(body=file.content, content_type=content_type, headers=_HEADERS | download)

    async def _say(self, request: web.Request) -> web.Response:
        action = await _read(request, _Say)
        person, chat = self._find(action.person, action.chat)
        if chat is person.chat and action.text == "/start":
            return _attempt(person.start)
        reply_to = _find_message(chat, action.reply_to) if action.reply_to else None
        return _attempt(lambda: person.say(action.text, chat, reply_to=reply_to))

    async def _tap(self, request: web.Request) -> web.Response:
        action = await _read(request, _Tap)
        person, chat = self._find(action.person, action.chat)
        message = _find_message(chat, action.message)
        try:
            answer = await person.tap(message, action.button, follow=False)
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer") from None
        return _json({"text": answer.text, "alert": answer.alert, "url": answer.url})

    async def _open_link(self, request: web.Request) -> web.Response:
        """Answers with the chat that the link `opened`, or a `question` and its `choices`, or nothing."""
        action = await _read(request, _OpenLink)
        person, _ = self._find(action.person, action.chat)
        try:
            return _json(self._follow(person, action.url, action.target))
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None

    async def _open_app(self, request: web.Request) -> web.Response:
        action = await _read(request, _OpenApp)
        person, _ = self._find(action.person, action.chat)
        now = self._world.now()
        return _json(
            {"url": launch_url(action.url, person, self._token, now, action.start_param, action.dark)}
        )

    def _follow(self, person: Person, url: str, target: int | None) -> Json:
        groups = {group.id: group for group in self._directory.groups if group.has(person.id)}
        friends = {other.id: other for other in self._directory.people.values() if other is not person}
        group_choices = [(group.id, group.title) for group in groups.values()]
        match read_link(url, self._world.bot["username"]):
            case StartLink():
                return {"opened": person.open_link(url).chat.id}
            case AppLink(payload) if app := self._profile.menu_button(person).web_app:
                # The main app's address is known only to @BotFather, so the menu's stands in for it.
                return {"opened": person.chat.id, "app": {"url": app.url, "start_param": payload}}
            case GroupLink() if target in groups:
                return {"opened": person.open_group_link(url, groups[target]).chat.id}
            case GroupLink():
                return {"question": "Add the bot to which group?", "choices": group_choices}
            case ShareLink() if target in groups:
                return {"opened": person.share(url, groups[target]).chat.id}
            case ShareLink() if target in friends:
                return {"opened": person.share(url, friends[target]).chat.id, "reader": target}
            case ShareLink():
                friend_choices = [(friend.id, friend.name) for friend in friends.values()]
                return {"question": "Share with whom?", "choices": friend_choices + group_choices}
        return {}

    async def _add_player(self, request: web.Request) -> web.Response:
        action = await _read(request, _NewPlayer)

        def add() -> None:
            person = self._directory.add_person(
                {"first_name": action.name.strip(), "language_code": action.language}, action.zone
            )
            for group in self._directory.groups if action.joins_groups else ():
                person.join(group)

        return _attempt(add)

    async def _add_bot(self, request: web.Request) -> web.Response:
        person, group = self._find_group(await _read(request, _InGroup))
        return _attempt(lambda: group.add_bot(person))

    async def _toggle_admin(self, request: web.Request) -> web.Response:
        _, group = self._find_group(await _read(request, _InGroup))
        if not group.has_bot:
            raise web.HTTPBadRequest(text="Add the bot to the group first")
        if group.bot_is_admin:
            group.demote_bot()
        else:
            group.promote_bot(can_pin_messages=True, can_manage_tags=True)
        return _json({})

    def _find_group(self, action: _InGroup) -> tuple[Person, Group]:
        person, chat = self._find(action.person, action.chat)
        if not isinstance(chat, Group):
            raise web.HTTPBadRequest(text="That is not a group")
        return person, chat

    def _find(self, person_id: int, chat_id: int) -> tuple[Person, Chat]:
        person, chat = self._directory.people.get(person_id), self._directory.chat(chat_id)
        if not person or not chat:
            raise web.HTTPBadRequest(text="No such person or chat: reload the page")
        return person, chat


def _find_message(chat: Chat, key: str) -> Message:
    for message in chat.messages:
        if key_of(message) == key:
            return message
    raise web.HTTPBadRequest(text="That message is gone")


async def _static(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if name not in _STATIC_TYPES:
        raise web.HTTPNotFound
    content = (files(__package__) / "static" / name).read_bytes()
    return web.Response(body=content, content_type=_STATIC_TYPES[name], charset="utf-8", headers=_HEADERS)


async def _read(request: web.Request, shape: type[Action]) -> Action:
    # A form on another site cannot send this type.
    if request.content_type != "application/json":
        raise web.HTTPUnsupportedMediaType(text="Send application/json")
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except (msgspec.DecodeError, ValueError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None


def _attempt(action: Callable[[], object]) -> web.Response:
    try:
        action()
    except ValueError as error:
        raise web.HTTPBadRequest(text=str(error)) from None
    return _json({})


def _json(body: Json) -> web.Response:
    return web.Response(body=msgspec.json.encode(body), content_type="application/json", headers=_HEADERS)
