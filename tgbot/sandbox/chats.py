"""What all chats share, and a person's private chat with the bot."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from .messages import Message
from .transcript import transcript
from .wire import Json, bad_request, forbidden

if TYPE_CHECKING:
    from .people import Person
    from .world import World


class Chat(ABC):
    def __init__(self, world: World, chat_id: int, kind: str, title: str) -> None:
        self.world = world
        self.id = chat_id
        self.kind = kind
        self.title = title
        self._messages: dict[tuple[int, int], Message] = {}
        world.chats[chat_id] = self

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} {self.title}>"

    @property
    def messages(self) -> list[Message]:
        """Everything that can be seen in the chat, oldest first."""
        return list(self._messages.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self._messages.values() if message.from_bot]

    def find(self, text: str = "", *, button: str | None = None) -> Message | None:
        """The bot's newest message that contains this text and has this button."""
        for message in reversed(self._messages.values()):
            if message.from_bot and text in message.text and (button is None or message.find_button(button)):
                return message
        return None

    async def expect(self, text: str = "", *, button: str | None = None, within: float = 10) -> Message:
        """Wait until `find` finds something. A failure shows the end of the chat."""
        try:
            return await self.world.wait_for(lambda: self.find(text, button=button), within)
        except TimeoutError:
            raise TimeoutError(
                f"No message with {text=} and {button=} in {self.title}:\n{transcript(self.messages[-8:])}"
            ) from None

    def transcript(self) -> str:
        return transcript(self._messages.values())

    def message(self, message_id: int | None) -> Message | None:
        return self._messages.get((self.id, message_id or 0))

    def next_message_id(self) -> int:
        """Outside supergroups, one sequence numbers all of a bot's messages."""
        return next(self.world.message_ids)

    def add(self, message: Message) -> Message:
        self._messages[self.id, message.id] = message
        if self.world.history and len(self._messages) > self.world.history:
            del self._messages[next(iter(self._messages))]
        self.world.changed()
        return message

    def remove(self, message: Message) -> None:
        message.deleted = True
        self._messages.pop((message.chat_json["id"], message.id), None)
        self.world.changed()

    def check_bot_can_write(self, thread_id: int | None = None) -> None:
        if thread_id:
            raise bad_request("message thread not found")

    @abstractmethod
    def check_bot_has_access(self, chat_id: int) -> None:
        """Raise what Telegram answers when the bot cannot reach the chat under this id."""

    @abstractmethod
    def member_json(self, user: Json) -> Json: ...

    @abstractmethod
    def to_json(self) -> Json: ...


class PrivateChat(Chat):
    def __init__(self, world: World, person: Person) -> None:
        super().__init__(world, person.id, "private", person.name)
        self.person = person
        self.started = False
        self.blocked = False

    def check_bot_has_access(self, chat_id: int) -> None:
        if self.person.deleted:
            raise forbidden("user is deactivated")
        if self.blocked:
            raise forbidden("bot was blocked by the user")
        if not self.started:
            raise forbidden("bot can't initiate conversation with a user")

    def member_json(self, user: Json) -> Json:
        if user is self.world.bot and self.blocked:
            return {"status": "kicked", "user": user, "until_date": 0}
        return {"status": "member" if user["id"] in (self.id, self.world.bot["id"]) else "left", "user": user}

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            before = self.member_json(self.world.bot)
            self.blocked = blocked
            self.world.report_membership(self, self.person.user, before)

    def to_json(self) -> Json:
        user = self.person.user
        names: Json = {name: user[name] for name in ("first_name", "last_name", "username") if name in user}
        return {"id": self.id, "type": "private", **names}
