"""The Bot API methods that send, edit and delete messages, and answer taps."""

import html

import msgspec

from .chats import Chat
from .flood import FloodLimits
from .formatting import Formatted, parse_html, parse_plain, utf16_length
from .groups import Group
from .keyboards import is_start_payload, read_keyboard, start_payload
from .messages import Attachment, Message, Version
from .taps import Answer
from .uploads import read_attachment
from .wire import Json, Params, bad_request
from .world import World

_MAX_LENGTH = {"text": 4096, "caption": 1024}
_MAX_ANSWER_LENGTH = 200
_DELETABLE_FOR = 48 * 3600


class _Reply(msgspec.Struct):
    message_id: int
    allow_sending_without_reply: bool = False


class Messaging:
    def __init__(self, world: World, flood: FloodLimits, answer_window: float) -> None:
        self._world = world
        self._flood = flood
        self._answer_window = answer_window

    def send_message(self, params: Params) -> Json:
        return self._send(params, self._read_version(params, "text"), None)

    def send_photo(self, params: Params) -> Json:
        attachment = read_attachment(self._world, params, "photo")
        return self._send(params, self._read_version(params, "caption"), attachment)

    def send_document(self, params: Params) -> Json:
        attachment = read_attachment(self._world, params, "document")
        return self._send(params, self._read_version(params, "caption"), attachment)

    def edit_message_text(self, params: Params) -> Json:
        version = self._read_version(params, "text")
        message = self._editable(params)
        if message.attachment:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, version)

    def edit_message_reply_markup(self, params: Params) -> Json:
        buttons = read_keyboard(params, self._world.bot["username"])
        message = self._editable(params)
        latest = message.history[-1]
        return self._edit(message, Version(latest.html, latest.body, buttons, self._world.now()))

    def delete_message(self, params: Params) -> bool:
        chat = self._world.reach(params)
        if not (message := chat.message(params.integer("message_id"))):
            raise bad_request("message to delete not found")
        permitted = message.from_bot or not isinstance(chat, Group) or chat.is_admin(self._world.bot["id"])
        if not permitted or self._world.now() - message.sent_at >= _DELETABLE_FOR:
            raise bad_request("message can't be deleted")
        message.delete()
        return True

    def answer_callback_query(self, params: Params) -> bool:
        query_id = params.text("callback_query_id")
        answer = Answer(params.text("text"), params.flag("show_alert"), params.text("url") or None)
        tap = self._world.unanswered.get(query_id)
        if not tap or self._world.now() - tap.at > self._answer_window:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if utf16_length(answer.text) > _MAX_ANSWER_LENGTH:
            raise bad_request("MESSAGE_TOO_LONG")
        if answer.url:
            payload = start_payload(answer.url, self._world.bot["username"])
            if not payload or not is_start_payload(payload):
                raise bad_request("URL_INVALID")
        del self._world.unanswered[query_id]
        tap.resolve(answer)
        self._world.publish(tap)
        return True

    def _read_version(self, params: Params, field: str) -> Version:
        params.refuse_unmodelled("entities", "caption_entities", "rich_message", "inline_message_id")
        source, body = self._parse(params.text(field), params.text("parse_mode"))
        if field == "text" and not body.text:
            raise bad_request("text must be non-empty" if source else "message text is empty")
        if utf16_length(body.text) > _MAX_LENGTH[field]:
            raise bad_request("message is too long" if field == "text" else "message caption is too long")
        return Version(source, body, read_keyboard(params, self._world.bot["username"]), self._world.now())

    def _parse(self, source: str, mode: str) -> tuple[str, Formatted]:
        if not mode:
            return html.escape(source, quote=False), parse_plain(source)
        if mode.lower() != "html":
            raise bad_request("unsupported parse_mode: the sandbox reads HTML only")
        return source, parse_html(source, self._world.user)

    def _send(self, params: Params, version: Version, attachment: Attachment | None) -> Json:
        chat = self._world.reach(params)
        reply_to = _replied_to(chat, params)
        thread_id = params.integer("message_thread_id") or (reply_to.thread_id if reply_to else None)
        silent = params.flag("disable_notification")
        chat.check_bot_can_write(thread_id)
        self._flood.spend(chat.id)
        message = Message(
            chat, chat.next_message_id(), self._world.bot, [version], silent, thread_id, reply_to, attachment
        )
        self._world.publish(chat.add(message))
        return message.to_json()

    def _editable(self, params: Params) -> Message:
        chat = self._world.reach(params)
        if not (message := chat.message(params.integer("message_id"))):
            raise bad_request("message to edit not found")
        if not message.from_bot:
            raise bad_request("message can't be edited")
        chat.check_bot_can_write()
        return message

    def _edit(self, message: Message, version: Version) -> Json:
        self._flood.spend(message.chat.id)
        if (version.body, version.buttons) == (message.history[-1].body, message.buttons):
            raise bad_request(
                "message is not modified: specified new message content and reply markup are exactly "
                "the same as a current content and reply markup of the message"
            )
        message.revise(version)
        self._world.changed()
        self._world.publish(message)
        return message.to_json()


def _replied_to(chat: Chat, params: Params) -> Message | None:
    reply: _Reply | None = params.structure("reply_parameters", _Reply)
    if not reply:
        return None
    message = chat.message(reply.message_id)
    if not message and not reply.allow_sending_without_reply:
        raise bad_request("message to be replied not found")
    return message
