"""A Telegram user, and all that one can do."""

from __future__ import annotations

import html
from typing import TYPE_CHECKING

from .chats import Chat, PrivateChat
from .formatting import parse_plain, utf16_length
from .groups import Group, Topic
from .keyboards import Button
from .messages import Message, Version
from .taps import Answer, Tap
from .wire import Json

if TYPE_CHECKING:
    from .world import World

_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
_CHANNEL_POSTER = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}
_CHANNEL_ID = -1_009_000_000_001


class Person:
    def __init__(self, world: World, user: Json) -> None:
        self.world = world
        self.user = user
        self.id: int = user["id"]
        self.name: str = f"{user['first_name']} {user.get('last_name', '')}".strip()
        self.deleted = False
        self.chat = PrivateChat(world, self)

    def __repr__(self) -> str:
        return f"<Person {self.id} {self.name}>"

    def start(self, payload: str = "") -> Message:
        """Press Start in the private chat, which also lifts a block."""
        self.unblock()
        return self.say(f"/start {payload}")

    def say(
        self,
        text: str,
        where: Chat | Topic | None = None,
        *,
        reply_to: Message | None = None,
        anonymous: bool = False,
        channel: str | None = None,
    ) -> Message:
        """Write in a group, a topic or (by default) the private chat; `channel` is a channel's title."""
        chat = where.group if isinstance(where, Topic) else where or self.chat
        self._check_can_write(chat)
        message = Message(chat, chat.next_message_id(), self.user, [self._version(text)], reply_to=reply_to)
        if isinstance(where, Topic):
            # Telegram presents every message in a topic as a reply to the topic's opening.
            message.thread_id, message.reply_to = where.id, reply_to or where.opening
        if anonymous:
            if not (isinstance(chat, Group) and chat.is_admin(self.id)):
                raise ValueError(f"{self.name} is not an admin of {chat.title}, so cannot be anonymous")
            message.sender, message.sender_chat = _ANONYMOUS_ADMIN, chat.to_json()
        elif channel:
            message.sender = _CHANNEL_POSTER
            message.sender_chat = {"id": _CHANNEL_ID, "type": "channel", "title": channel}
        if chat is self.chat:
            self.chat.started = True
        self._tell_bot("message", message)
        return chat.add(message)

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self.user and not message.sender_chat:
            raise ValueError(f"{self.name} did not write {message!r}")
        message.revise(self._version(text))
        self._tell_bot("edited_message", message)
        self.world.changed()

    def tap(self, message: Message, button: str | Button, *, version: int = -1, follow: bool = True) -> Tap:
        """Tap a button, or a label in some version of the message. Links to the bot are followed."""
        if isinstance(button, str):
            button = message.button(button, version)
        if not button.url:
            return self.tap_data(message, button.data or "", follow=follow)
        tap = Tap(self, message, None, self.world.now(), follow)
        tap.resolve(Answer(url=button.url))
        return tap

    def tap_data(self, message: Message, data: str, *, follow: bool = True) -> Tap:
        """Send any callback data from any message, as a modified client could."""
        self._check_exists()
        tap = Tap(self, message, data, self.world.now(), follow)
        inaccessible = {"chat": message.chat_json, "message_id": message.id, "date": 0}
        query = {
            "id": self.world.await_answer(tap),
            "from": self.user,
            "message": inaccessible if message.deleted else message.to_json(),
            "chat_instance": str(message.chat_json["id"]),
            "data": data,
        }
        tap.update = self.world.updates.push("callback_query", query)
        return tap

    def block(self) -> None:
        self.chat.set_blocked(True)

    def unblock(self) -> None:
        self.chat.set_blocked(False)

    def delete_account(self) -> None:
        """The bot is not told."""
        self.deleted = True
        self.world.changed()

    def join(self, group: Group) -> None:
        group.admit(self.user, self.user)

    def leave(self, group: Group) -> None:
        group.dismiss(self.user, self.user)

    def _version(self, text: str) -> Version:
        if not 0 < utf16_length(text.strip()) <= 4096:
            raise ValueError("A message has 1 to 4,096 characters")
        body = parse_plain(text)
        return Version(html.escape(body.text, quote=False), body, (), self.world.now())

    def _tell_bot(self, kind: str, message: Message) -> None:
        if not isinstance(message.chat, Group) or message.chat.bot_hears(message):
            message.update = self.world.updates.push(kind, message.to_json())

    def _check_exists(self) -> None:
        if self.deleted:
            raise ValueError(f"{self.name}'s account is deleted")

    def _check_can_write(self, chat: Chat) -> None:
        self._check_exists()
        if not (chat.has(self.id) if isinstance(chat, Group) else chat is self.chat):
            raise ValueError(f"{self.name} is not in {chat.title}")
        if chat is self.chat and self.chat.blocked:
            raise ValueError(f"{self.name} has blocked the bot")
