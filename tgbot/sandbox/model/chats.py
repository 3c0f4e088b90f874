"""What all chats share, and the two kinds that are not groups."""

import itertools
from abc import ABC, abstractmethod
from dataclasses import dataclass

from ..protocol.formatting import Formatted
from ..protocol.wire import Json, bad_request, forbidden
from .accounts import Account
from .messages import Message, Version
from .transcript import full_transcript, transcript
from .world import World

_ACTION_SECONDS = 5


@dataclass(frozen=True, slots=True)
class _Action:
    name: str
    until: float


class Chat(ABC):
    """`owner` acts wherever a test names nobody else."""

    def __init__(self, world: World, chat_id: int, kind: str, title: str, owner: Account) -> None:
        self.world = world
        self.id = chat_id
        self.kind = kind
        self.title = title
        self.owner = owner
        # Telegram has a second text for this, "message not found".
        self.missing_message_error = "message to edit not found"
        self._visible: dict[tuple[int, int], Message] = {}
        self._all: list[Message] = []
        self.pins: set[Message] = set()
        self._action: _Action | None = None

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id} {self.title}>"

    @property
    def messages(self) -> list[Message]:
        """Everything that can be seen in the chat, oldest first."""
        return list(self._visible.values())

    @property
    def all_messages(self) -> list[Message]:
        """Everything that was ever sent here, deleted or not, oldest first."""
        return list(self._all)

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self._visible.values() if message.from_bot]

    @property
    def pinned(self) -> list[Message]:
        """In the order in which they were sent."""
        return [message for message in self._visible.values() if message in self.pins]

    @property
    def has_topics(self) -> bool:
        return False

    @property
    def action(self) -> str | None:
        """What the bot is shown to be doing right now, such as "typing"."""
        return self._action.name if self._action and self.world.now() < self._action.until else None

    def mentions_of(self, person: Account) -> list[Message]:
        """The bot's messages that mentioned this person when sent. A mention in an edit notifies nobody."""
        return [message for message in self._all if message.from_bot and person in message.notified]

    def find(self, text: str = "", *, button: str | None = None) -> Message | None:
        """The bot's newest message that contains this text and has this button."""
        for message in reversed(self._visible.values()):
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

    def transcript(self, *, full: bool = False) -> str:
        """The chat as it looks now, or with `full` every message ever sent, each with its time."""
        return full_transcript(self._all) if full else transcript(self._visible.values())

    def pin(self, message: Message, by: Account | None = None) -> None:
        self.add_pin(message, (by or self.owner).user, silent=False)

    def unpin(self, message: Message) -> None:
        """The bot is not told."""
        self.pins.discard(message)
        self.world.changed()

    def set_auto_delete(self, seconds: int = 86400) -> None:
        """Post the service message about the timer. Nothing is deleted when it runs out."""
        timer = {"message_auto_delete_timer_changed": {"message_auto_delete_time": seconds}}
        self.announce(f"{self.owner.name} changed the auto-delete timer", timer)

    def message(self, message_id: int | None) -> Message | None:
        return self._visible.get((self.id, message_id or 0))

    def next_message_id(self) -> int:
        """Outside supergroups, one sequence numbers all of a bot's messages."""
        return next(self.world.message_ids)

    def add(self, message: Message) -> Message:
        self._visible[self.id, message.id] = message
        self._all.append(message)
        if kept := self.world.history:
            del self._all[:-kept]
            if len(self._visible) > kept:
                self.pins.discard(self._visible.pop(next(iter(self._visible))))
        if message.from_bot:
            self._action = None
        self.world.changed()
        return message

    def remove(self, message: Message) -> None:
        self._visible.pop((message.chat_json["id"], message.id), None)
        self.unpin(message)

    def add_pin(self, message: Message, by: Json, *, silent: bool) -> None:
        """The bot gets the service message even when the pin is its own."""
        self.pins.add(message)
        text, pin = f"{by['first_name']} pinned a message", {"pinned_message": message.to_json(nested=True)}
        self.announce(text, pin, by, thread_id=message.thread_id).silent = silent or self.kind == "private"

    def show_action(self, name: str) -> None:
        self._action = _Action(name, self.world.now() + _ACTION_SECONDS)
        self.world.changed()

    def announce(
        self,
        text: str,
        service: Json,
        by: Json | None = None,
        *,
        message_id: int | None = None,
        thread_id: int | None = None,
        tell_bot: bool = True,
    ) -> Message:
        """Post a service message."""
        history = [Version("", Formatted(text), (), self.world.now())]
        message_id = message_id or self.next_message_id()
        message = Message(self, message_id, by or self.owner.user, history, True, thread_id, service=service)
        if tell_bot and self.bot_hears(message):
            message.update = self.world.updates.push("message", message.to_json())
        return self.add(message)

    def report_membership(self, by: Json, before: Json) -> None:
        """Tell the bot that someone's standing is no longer what it was `before`."""
        user = before["user"]
        change = {"chat": self.to_json(), "from": by, "date": int(self.world.now())}
        change |= {"old_chat_member": before, "new_chat_member": self.member_json(user)}
        self.world.updates.push("my_chat_member" if user is self.world.bot else "chat_member", change)
        self.world.changed()

    def check_bot_can_write(self, thread_id: int | None = None, *, is_text: bool = True) -> None:
        if thread_id:
            raise bad_request("message thread not found")

    def bot_may(self, right: str) -> bool:
        """Only a group withholds rights."""
        return True

    def member_json(self, user: Json) -> Json:
        return {"status": "member" if self.has(user["id"]) else "left", "user": user}

    @abstractmethod
    def has(self, user_id: int) -> bool: ...

    @abstractmethod
    def bot_hears(self, message: Message) -> bool: ...

    @abstractmethod
    def check_bot_has_access(self, chat_id: int) -> None:
        """Raise what Telegram answers when the bot cannot reach the chat under this id."""

    @abstractmethod
    def to_json(self) -> Json: ...


class PrivateChat(Chat):
    """A person's chat with the bot."""

    def __init__(self, world: World, person: Account) -> None:
        super().__init__(world, person.id, "private", person.name, person)
        self.person = person
        self.started = False
        self.blocked = False
        self.topic_ids: list[int] = []  # the person writes in the last

    @property
    def has_topics(self) -> bool:
        return self.world.private_topics

    def open_topic(self, name: str) -> int:
        """What the person writes from now on goes to this topic."""
        if not self.has_topics:
            raise ValueError("Private chats have no topics: set `profile.has_topics_enabled`")
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        self.topic_ids.append(topic := self.next_message_id())
        self.announce(f"Topic {name} created", created, message_id=topic, thread_id=topic)
        return topic

    def check_bot_can_write(self, thread_id: int | None = None, *, is_text: bool = True) -> None:
        if not (self.has_topics and thread_id in self.topic_ids):
            super().check_bot_can_write(thread_id)

    def has(self, user_id: int) -> bool:
        return user_id in (self.id, self.world.bot["id"])

    def bot_hears(self, message: Message) -> bool:
        return not self.blocked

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
        return super().member_json(user)

    def set_blocked(self, blocked: bool) -> None:
        if blocked != self.blocked:
            before = self.member_json(self.world.bot)
            self.blocked = blocked
            self.report_membership(self.person.user, before)

    def to_json(self) -> Json:
        user = self.person.user
        names: Json = {name: user[name] for name in ("first_name", "last_name", "username") if name in user}
        return {"id": self.id, "type": "private", **names}


class FriendsChat(Chat):
    """Two people's own chat, which the bot cannot see. They pass links to each other here."""

    def __init__(self, world: World, first: Account, second: Account) -> None:
        super().__init__(world, next(world.account_ids), "private", f"{first.name} and {second.name}", first)
        self.members = [first, second]
        self._message_ids = itertools.count(1)

    def has(self, user_id: int) -> bool:
        return any(member.id == user_id for member in self.members)

    def bot_hears(self, message: Message) -> bool:
        return False

    def next_message_id(self) -> int:
        return next(self._message_ids)

    def check_bot_has_access(self, chat_id: int) -> None:
        raise bad_request("chat not found")

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private"}
