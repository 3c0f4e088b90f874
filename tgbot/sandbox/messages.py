"""A stored message, with every version that it has had."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from .formatting import Formatted
from .keyboards import Button, Keyboard
from .wire import Json

if TYPE_CHECKING:
    from .chats import Chat


@dataclass(frozen=True, slots=True)
class Version:
    html: str
    body: Formatted
    buttons: Keyboard
    at: float

    @property
    def text(self) -> str:
        return self.body.text

    def find_button(self, label: str) -> Button | None:
        """The button with exactly this label, or else the first whose label contains it."""
        buttons = [button for row in self.buttons for button in row]
        exact = [button for button in buttons if button.text == label]
        return next(iter(exact or [button for button in buttons if label in button.text]), None)


@dataclass(frozen=True, slots=True)
class Attachment:
    kind: str
    name: str
    content: bytes
    description: Json


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """Always shows the latest version; `history` holds them all, oldest first."""

    chat: Chat
    id: int
    sender: Json
    history: list[Version]
    silent: bool = False
    thread_id: int | None = None
    reply_to: Message | None = None
    attachment: Attachment | None = None
    sender_chat: Json | None = None
    service: Json | None = None
    deleted: bool = field(default=False, init=False)
    edited: bool = field(default=False, init=False)
    update: Json | None = field(default=None, init=False)
    sent_at: float = field(init=False)
    # A message keeps the id that its group had at the time.
    chat_json: Json = field(init=False)

    def __post_init__(self) -> None:
        self.sent_at = self.history[0].at
        self.chat_json = self.chat.to_json()

    def __repr__(self) -> str:
        labels = [button.text for row in self.buttons for button in row]
        return f"<Message {self.id} from {self.author} in {self.chat.title}: {self.text!r} {labels}>"

    @property
    def html(self) -> str:
        return self.history[-1].html

    @property
    def text(self) -> str:
        """The text or caption as people read it."""
        return self.history[-1].text

    @property
    def buttons(self) -> Keyboard:
        return self.history[-1].buttons

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.world.bot and not self.service

    @property
    def author(self) -> str:
        return str(self.sender_chat["title"] if self.sender_chat else self.sender["first_name"])

    @property
    def photo(self) -> bytes | None:
        return self.attachment.content if self.attachment and self.attachment.kind == "photo" else None

    @property
    def document(self) -> bytes | None:
        return self.attachment.content if self.attachment and self.attachment.kind == "document" else None

    @property
    def file_name(self) -> str | None:
        return self.attachment.name if self.attachment else None

    def find_button(self, label: str) -> Button | None:
        return self.history[-1].find_button(label)

    def button(self, label: str, version: int = -1) -> Button:
        if button := self.history[version].find_button(label):
            return button
        raise LookupError(f"No button {label!r} in version {version} of {self!r}")

    def revise(self, version: Version) -> None:
        self.history.append(version)
        self.edited = True
        if kept := self.chat.world.history:
            del self.history[:-kept]

    def delete(self) -> None:
        """Telegram does not tell a bot about deletions."""
        self.chat.remove(self)

    def to_json(self, *, nested: bool = False) -> Json:
        latest = self.history[-1]
        result = {"message_id": self.id, "from": self.sender, "chat": self.chat_json}
        result["date"] = int(self.sent_at)
        if self.sender_chat:
            result["sender_chat"] = self.sender_chat
        if self.edited:
            result["edit_date"] = int(latest.at)
        if self.thread_id:
            result |= {"message_thread_id": self.thread_id, "is_topic_message": True}
        elif self.reply_to and self.chat.kind == "supergroup":
            # Replies form threads outside forums too, but a bot cannot send to those.
            result["message_thread_id"] = self.reply_to.id
        if self.reply_to and not nested:
            result["reply_to_message"] = self.reply_to.to_json(nested=True)
        if self.service:
            return result | self.service
        text_field, entities_field = "text", "entities"
        if file := self.attachment:
            text_field, entities_field = "caption", "caption_entities"
            result[file.kind] = [file.description] if file.kind == "photo" else file.description
        if latest.text:
            result[text_field] = latest.text
        if latest.body.entities:
            result[entities_field] = latest.body.entities
        if latest.buttons:
            result["reply_markup"] = {"inline_keyboard": msgspec.to_builtins(latest.buttons)}
        return result
