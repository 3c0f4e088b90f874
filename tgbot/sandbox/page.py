"""The server's side of the web page: what the chats look like, and what a visitor does in them."""

import contextlib
from collections.abc import Callable
from importlib.resources import files
from typing import TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from .chats import Chat, PrivateChat
from .groups import Group
from .keyboards import Button, start_payload
from .messages import Message
from .people import Person
from .profile import Profile
from .wire import Json
from .world import World

Action = TypeVar("Action")

_SHOWN_MESSAGES = 200
_LONG_POLL_SECONDS = 25
_STATIC_TYPES = {
    "index.html": "text/html",
    "style.css": "text/css",
    "app.js": "text/javascript",
    "column.js": "text/javascript",
    "message.js": "text/javascript",
}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Say(msgspec.Struct):
    person: int
    chat: int
    text: str


class _Tap(msgspec.Struct):
    person: int
    chat: int
    message: str
    button: Button


class _NewPlayer(msgspec.Struct):
    name: str
    language: str


class _AddBot(msgspec.Struct):
    person: int
    chat: int


class Page:
    def __init__(self, world: World, profile: Profile) -> None:
        self._world = world
        self._profile = profile

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", _static),
            web.get("/static/{name}", _static),
            web.get("/page/state", self._state),
            web.get("/page/files/{id}", self._file),
            web.post("/page/say", self._say),
            web.post("/page/tap", self._tap),
            web.post("/page/players", self._add_player),
            web.post("/page/bot", self._add_bot),
        ]

    async def _state(self, request: web.Request) -> web.Response:
        """Everything on screen, as soon as it differs from the revision that the page has."""
        world, seen = self._world, request.query.get("seen")
        with contextlib.suppress(TimeoutError):
            await world.wait_for(lambda: str(world.revision) != seen, _LONG_POLL_SECONDS)
        chats = [*self._groups(), *(person.chat for person in world.people.values())]
        return _json({"revision": world.revision, "bot": world.bot, "chats": [self._chat(c) for c in chats]})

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
        return _attempt(lambda: person.say(action.text, chat))

    async def _tap(self, request: web.Request) -> web.Response:
        action = await _read(request, _Tap)
        person, chat = self._find(action.person, action.chat)
        message = next((message for message in chat.messages if _key(message) == action.message), None)
        if not message:
            raise web.HTTPBadRequest(text="That message is gone")
        try:
            answer = await person.tap(message, action.button)
        except ValueError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer") from None
        opens_bot = start_payload(answer.url or "", self._world.bot["username"]) is not None
        return _json({"text": answer.text, "alert": answer.alert, "url": answer.url, "opensBot": opens_bot})

    async def _add_player(self, request: web.Request) -> web.Response:
        action = await _read(request, _NewPlayer)

        def add() -> None:
            person = self._world.add_person(
                {"first_name": action.name.strip(), "language_code": action.language}
            )
            for group in self._groups():
                person.join(group)

        return _attempt(add)

    async def _add_bot(self, request: web.Request) -> web.Response:
        action = await _read(request, _AddBot)
        person, chat = self._find(action.person, action.chat)
        if not isinstance(chat, Group):
            raise web.HTTPBadRequest(text="That is not a group")
        return _attempt(lambda: chat.add_bot(person))

    def _find(self, person_id: int, chat_id: int) -> tuple[Person, Chat]:
        if person_id not in self._world.people or chat_id not in self._world.chats:
            raise web.HTTPBadRequest(text="No such person or chat: reload the page")
        return self._world.people[person_id], self._world.chats[chat_id]

    def _groups(self) -> list[Group]:
        # A migrated group is listed under both of its ids.
        return [chat for chat in dict.fromkeys(self._world.chats.values()) if isinstance(chat, Group)]

    def _chat(self, chat: Chat) -> Json:
        shown: Json = {"id": chat.id, "title": chat.title, "isGroup": isinstance(chat, Group)}
        if isinstance(chat, Group):
            people = chat.members
            shown["open"] = chat.has_bot
        else:
            assert isinstance(chat, PrivateChat)
            people = [chat.person]
            shown["open"] = chat.started and not chat.blocked
            shown["description"] = self._profile.description(chat.person)
        shown["people"] = [
            {
                "id": person.id,
                "name": person.name,
                "language": person.user.get("language_code"),
                "menu": list(self._profile.menu(person, chat).items()),
            }
            for person in people
        ]
        shown["messages"] = [_message(message) for message in chat.messages[-_SHOWN_MESSAGES:]]
        return shown


def _key(message: Message) -> str:
    return f"{message.chat_json['id']}/{message.id}"


def _message(message: Message) -> Json:
    file = message.attachment
    return {
        "key": _key(message),
        "author": message.author,
        "authorId": message.sender["id"],
        "kind": "service" if message.service else "bot" if message.from_bot else "person",
        "text": message.text,
        "entities": message.history[-1].body.entities,
        "buttons": message.buttons,
        "silent": message.silent,
        "edited": message.edited,
        "at": message.sent_at,
        "file": file and {"kind": file.kind, "name": file.name, **file.description},
    }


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
