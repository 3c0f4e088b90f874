"""The Bot API methods that send and edit messages, and answer taps."""

import html
from dataclasses import replace
from typing import Literal

import msgspec

from ..model.chats import Chat
from ..model.directory import Directory
from ..model.files import Attachment
from ..model.messages import Message, Version
from ..model.taps import Answer
from ..protocol.formatting import Formatted, parse_html, parse_plain, utf16_length
from ..protocol.keyboards import read_keyboard
from ..protocol.links import StartLink, is_well_formed, read_link
from ..protocol.wire import Json, Params, bad_request
from .flood import FloodLimits

_MAX_LENGTH = {"text": 4096, "caption": 1024}
_MAX_ANSWER_LENGTH = 200
_ACTIONS = (
    *("typing", "choose_sticker", "find_location", "record_video", "record_voice", "record_video_note"),
    *("upload_photo", "upload_video", "upload_voice", "upload_document", "upload_video_note"),
)


class _Media(msgspec.Struct, forbid_unknown_fields=True):
    type: Literal["photo", "document"]
    media: str
    caption: str = ""
    parse_mode: str = ""
    show_caption_above_media: bool = False


class _Reply(msgspec.Struct):
    message_id: int
    allow_sending_without_reply: bool = False


class Messaging:
    def __init__(self, directory: Directory, flood: FloodLimits, answer_window: float) -> None:
        self._directory = directory
        self._world = directory.world
        self._flood = flood
        self._answer_window = answer_window

    def send_message(self, params: Params) -> Json:
        return self._send(params, self._read_version(params, "text"))

    def send_photo(self, params: Params) -> Json:
        photo = self._world.files.read("photo", params.get("photo"), params)
        return self._send(params, self._read_version(params, "caption", photo))

    def send_document(self, params: Params) -> Json:
        document = self._world.files.read("document", params.get("document"), params)
        return self._send(params, self._read_version(params, "caption", document))

    def send_chat_action(self, params: Params) -> bool:
        chat = self._directory.chat_for(params)
        if params.text("action") not in _ACTIONS:
            raise bad_request("wrong parameter action in request")
        chat.check_bot_can_write(params.integer("message_thread_id"), is_text=False)
        chat.show_action(params.text("action"))
        return True

    def edit_message_text(self, params: Params) -> Json:
        version = self._read_version(params, "text")
        message = self._editable(params)
        if message.attachment:
            raise bad_request("there is no text in the message to edit")
        return self._edit(message, version)

    def edit_message_caption(self, params: Params) -> Json:
        message = self._editable(params)
        if not message.attachment:
            raise bad_request("there is no caption in the message to edit")
        return self._edit(message, self._read_version(params, "caption", message.attachment))

    def edit_message_media(self, params: Params) -> Json:
        """It can turn a text into a photo. Nothing turns a photo back into a text."""
        media: _Media | None = params.structure("media", _Media)
        if not media:
            raise bad_request('parameter "media" is required')
        file = self._world.files.read(media.type, media.media, params)
        captioned = Params(params, caption=media.caption, parse_mode=media.parse_mode)
        return self._edit(self._editable(params), self._read_version(captioned, "caption", file))

    def edit_message_reply_markup(self, params: Params) -> Json:
        buttons = read_keyboard(params, self._world.bot["username"])
        message = self._editable(params)
        return self._edit(message, replace(message.history[-1], buttons=buttons, at=self._world.now()))

    def answer_callback_query(self, params: Params) -> bool:
        query_id = params.text("callback_query_id")
        answer = Answer(params.text("text"), params.flag("show_alert"), params.text("url") or None)
        tap = self._directory.taps.get(query_id)
        if not tap or self._world.now() - tap.at > self._answer_window:
            raise bad_request("query is too old and response timeout expired or query ID is invalid")
        if utf16_length(answer.text) > _MAX_ANSWER_LENGTH:
            raise bad_request("MESSAGE_TOO_LONG")
        if answer.url:
            link = read_link(answer.url, self._world.bot["username"])
            if not (isinstance(link, StartLink) and link.payload and is_well_formed(link)):
                raise bad_request("URL_INVALID")
        self._directory.taps.answer(query_id, answer)
        self._world.publish(tap)
        return True

    def _read_version(self, params: Params, field: str, attachment: Attachment | None = None) -> Version:
        source, body = self._parse(params.text(field), params.text("parse_mode"))
        if field == "text" and not body.text:
            raise bad_request("text must be non-empty" if source else "message text is empty")
        if utf16_length(body.text) > _MAX_LENGTH[field]:
            raise bad_request("message is too long" if field == "text" else "message caption is too long")
        buttons = read_keyboard(params, self._world.bot["username"])
        return Version(source, body, buttons, self._world.now(), attachment)

    def _parse(self, source: str, mode: str) -> tuple[str, Formatted]:
        if not mode:
            return html.escape(source, quote=False), parse_plain(source)
        if mode.lower() != "html":
            raise bad_request("unsupported parse_mode: the sandbox reads HTML only")
        return source, parse_html(source, self._world.user)

    def _send(self, params: Params, version: Version) -> Json:
        chat = self._directory.chat_for(params)
        reply_to = _replied_to(chat, params)
        thread_id = params.integer("message_thread_id") or (reply_to.thread_id if reply_to else None)
        silent = params.flag("disable_notification")
        chat.check_bot_can_write(thread_id, is_text=not version.attachment)
        self._flood.spend(chat.id)
        thread_id = thread_id if chat.has_topics else None
        message = Message(
            chat, chat.next_message_id(), self._world.bot, [version], silent, thread_id, reply_to
        )
        self._world.publish(chat.add(message))
        return message.to_json()

    def _editable(self, params: Params) -> Message:
        chat = self._directory.chat_for(params, editing=True)
        if not (message := chat.message(params.integer("message_id"))):
            raise bad_request(chat.missing_message_error)
        if not message.from_bot:
            raise bad_request("message can't be edited")
        chat.check_bot_can_write(is_text=not message.attachment)
        return message

    def _edit(self, message: Message, version: Version) -> Json:
        self._flood.spend(message.chat.id)
        if replace(message.history[-1], html=version.html, at=version.at) == version:
            raise bad_request(
                "message is not modified: specified new message content and reply markup are exactly "
                "the same as a current content and reply markup of the message"
            )
        message.revise(version)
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
