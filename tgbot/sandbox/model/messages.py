"""A stored message, with every version that it has had."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Protocol

import msgspec

from ..protocol.formatting import Formatted
from ..protocol.keyboards import Button, Keyboard
from ..protocol.wire import Json
from .accounts import Account
from .files import Attachment
from .world import World


class ChatOfMessage(Protocol):
    """What a message needs from the chat that holds it."""

    world: World
    id: int
    kind: str
    title: str

    @property
    def has_topics(self) -> bool: ...

    def bot_hears(self, message: Message) -> bool: ...

    def remove(self, message: Message) -> None: ...

    def to_json(self) -> Json: ...


@dataclass(frozen=True, slots=True)
class Version:
    html: str
    body: Formatted
    buttons: Keyboard
    at: float
    attachment: Attachment | None = None

    @property
    def text(self) -> str:
        return self.body.text

    def find_button(self, label: str) -> Button | None:
        """The button with exactly this label, or else the first whose label contains it."""
        buttons = [button for row in self.buttons for button in row]
        exact = [button for button in buttons if button.text == label]
        return next(iter(exact or [button for button in buttons if label in button.text]), None)


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """Always shows the latest version; `history` holds them all, oldest first."""

    chat: ChatOfMessage
    id: int
    sender: Json
    history: list[Version]
    silent: bool = False
    thread_id: int | None = None
    reply_to: Message | None = None
    sender_chat: Json | None = None
    service: Json | None = None
    sender_tag: str = ""
    location: Json | None = None
    deleted_at: float | None = field(default=None, init=False)
    edited: bool = field(default=False, init=False)
    update: Json | None = field(default=None, init=False)
    sent_at: float = field(init=False)
    # Who was mentioned when it was sent.
    notified: list[Account] = field(init=False)
    # A message keeps the id that its group had at the time.
    chat_json: Json = field(init=False)

    def __post_init__(self) -> None:
        self.sent_at = self.history[0].at
        self.notified = self.mentioned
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
    def attachment(self) -> Attachment | None:
        return self.history[-1].attachment

    @property
    def chat_now(self) -> Json:
        """Its chat as an update would describe it today."""
        return self.chat.to_json() if self.chat_json["id"] == self.chat.id else self.chat_json

    @property
    def deleted(self) -> bool:
        return self.deleted_at is not None

    @property
    def mentioned(self) -> list[Account]:
        """The people that it mentions now, by a `tg://user` link or by @username."""
        body, accounts = self.history[-1].body, self.chat.world.accounts
        people = []
        for entity in body.entities:
            if entity["type"] == "text_mention" and entity["user"]["id"] in accounts:
                people.append(accounts[entity["user"]["id"]])
            elif entity["type"] == "mention":
                name = body.text_of(entity).removeprefix("@").lower()
                people += [
                    each for each in accounts.values() if each.user.get("username", "").lower() == name
                ]
        return list(dict.fromkeys(people))

    @property
    def links(self) -> list[str]:
        """The URLs in its text, and then those of its buttons."""
        body = self.history[-1].body
        written = [
            e.get("url") or body.text_of(e) for e in body.entities if e["type"] in ("url", "text_link")
        ]
        return written + [button.url for row in self.buttons for button in row if button.url]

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
        self.chat.world.changed()

    def delete(self) -> None:
        """Telegram does not tell a bot about deletions."""
        if not self.deleted:
            self.deleted_at = self.chat.world.now()
            self.chat.remove(self)

    def to_json(self, *, nested: bool = False) -> Json:
        latest = self.history[-1]
        result = {"message_id": self.id, "from": self.sender, "chat": self.chat_now}
        result["date"] = int(self.sent_at)
        if self.sender_chat:
            result["sender_chat"] = self.sender_chat
        if self.sender_tag:
            result["sender_tag"] = self.sender_tag
        if self.location:
            result["location"] = self.location
        if self.edited:
            result["edit_date"] = int(latest.at)
        if self.thread_id and self.chat.has_topics:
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
