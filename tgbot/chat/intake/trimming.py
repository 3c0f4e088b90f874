"""What is kept of an update. A tap comes with the whole prompt, and people's chatter is not our business."""

import json
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

Json: TypeAlias = dict[str, Any]

UPDATE_KINDS = ["message", "callback_query", "my_chat_member", "chat_member"]

_WHERE = ("message_id", "date", "chat", "message_thread_id", "is_topic_message")
NEWS = (
    "migrate_to_chat_id",
    "migrate_from_chat_id",
    "new_chat_members",
    "left_chat_member",
    "new_chat_title",
    "forum_topic_reopened",
)
# What a person can send. Any other private message is Telegram's notice of a pin, a timer or the like.
_SENT_BY_PEOPLE = frozenset(
    {"text", "photo", "sticker", "animation", "voice", "video", "video_note", "audio", "document"}
    | {"location", "contact", "dice", "poll", "story"}
)
_LONGEST_TEXT = 200
_DECIMALS = 1  # of a degree, about 11 km: enough for a time zone, and too little for an address

_Id: TypeAlias = Annotated[int, Meta(gt=-(2**53), lt=2**53)]
_Date: TypeAlias = Annotated[int, Meta(ge=0, lt=2**35)]


# The fields that end up in keys, documents or calls. The library checks no types.
class _User(Struct):
    id: _Id
    is_bot: bool
    first_name: str
    last_name: str = ""
    language_code: str = ""


class _Chat(Struct):
    id: _Id
    type: str
    title: str = ""
    is_forum: bool = False


class _Location(Struct):
    latitude: Annotated[float, Meta(ge=-90, le=90)]
    longitude: Annotated[float, Meta(ge=-180, le=180)]


class _Place(Struct):
    message_id: _Id
    date: _Date
    chat: _Chat
    message_thread_id: _Id = 0
    is_topic_message: bool = False


class _Message(_Place, rename={"sender": "from"}):
    sender: _User | None = None
    sender_chat: _Chat | None = None
    text: str = ""
    caption: str = ""
    location: _Location | None = None
    reply_to_message: "_Message | None" = None
    migrate_to_chat_id: _Id = 0
    migrate_from_chat_id: _Id = 0
    new_chat_members: tuple[_User, ...] = ()
    left_chat_member: _User | None = None
    new_chat_title: str = ""


class _Tap(Struct, rename={"sender": "from"}):
    id: str
    sender: _User
    message: _Place | None = None
    data: str = ""


class _Member(Struct):
    user: _User
    status: str


class _MemberChange(Struct, rename={"sender": "from"}):
    chat: _Chat
    sender: _User
    date: _Date
    old_chat_member: _Member
    new_chat_member: _Member


def has_id(update: object) -> bool:
    return isinstance(update, dict) and type(update.get("update_id")) is int and update["update_id"] >= 0


def trim(update: Json, bot_id: int) -> tuple[str, Json] | None:
    """Its kind and body, unless it is of no use. Raises `ValueError` if it is not as Telegram sends them."""
    kind = next((kind for kind in UPDATE_KINDS if kind in update), None)
    if kind is None:
        return None
    body = update[kind]
    if kind == "message":
        kept = _trim_message(body, msgspec.convert(body, _Message), bot_id)
        return (kind, kept) if kept else None
    if kind != "callback_query":
        msgspec.convert(body, _MemberChange)
    elif msgspec.convert(body, _Tap).message:
        body = body | {"message": _only(body["message"], *_WHERE)}
    return kind, body


def _trim_message(body: Json, message: _Message, bot_id: int) -> Json | None:
    is_own, in_private = "forward_origin" not in body, message.chat.type == "private"
    text = (message.text or (message.caption if message.caption.startswith("/") else "")) if is_own else ""
    is_for_us = not _SENT_BY_PEOPLE.isdisjoint(body) if in_private else text.startswith("/")
    if not is_for_us and not any(key in body for key in NEWS):
        return None
    kept = _only(body, *_WHERE, *NEWS, "from", "sender_chat")
    if text:
        kept["text"] = text[:_LONGEST_TEXT]
    if in_private and is_own and (place := message.location):
        kept["location"] = {name: round(getattr(place, name), _DECIMALS) for name in place.__struct_fields__}
    if (
        in_private
        and text
        and (quoted := message.reply_to_message)
        and quoted.sender
        and quoted.sender.id == bot_id
    ):
        kept["reply_to_message"] = _only(body["reply_to_message"], "message_id", "date", "chat")
    return kept


def encode(update: Json) -> bytes:
    try:
        return msgspec.json.encode(update)
    except ValueError:  # half a surrogate pair
        return json.dumps(update, ensure_ascii=False).encode(errors="replace")


def outline(stored: bytes) -> bytes:
    """Enough of an update to look into an error: its button or command, and no person or typed text."""
    update = json.loads(stored)
    kind = next(kind for kind in UPDATE_KINDS if kind in update)
    body = update[kind]
    command = str(body.get("text", "")).split(maxsplit=1)[:1]
    action = body.get("data") or next((word[:40] for word in command if word.startswith("/")), None)
    return encode({"kind": kind, "update_id": update["update_id"], "action": action, "fields": sorted(body)})


def _only(message: Json, *keys: str) -> Json:
    return {key: message[key] for key in keys if key in message}
