"""Groups, their members and their forum topics."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from .chats import Chat
from .formatting import Formatted
from .messages import Message, Version
from .transcript import transcript
from .wire import Json, bad_request, forbidden, present

if TYPE_CHECKING:
    from .people import Person
    from .world import World

GroupKind = Literal["group", "supergroup", "forum"]

_SUPERGROUP_IDS = -1_000_000_000_000
_ADMIN_RIGHTS = (
    *("manage_chat", "delete_messages", "manage_video_chats", "restrict_members", "promote_members"),
    *("change_info", "invite_users", "post_stories", "edit_stories", "delete_stories"),
)
_MEMBER_RIGHTS = (
    *("send_messages", "send_audios", "send_documents", "send_photos", "send_videos", "send_video_notes"),
    *("send_voice_notes", "send_polls", "send_other_messages", "add_web_page_previews", "react_to_messages"),
    *("edit_tag", "change_info", "invite_users", "pin_messages", "manage_topics"),
)
_STATUS_FIELDS: dict[str, Json] = {
    "creator": {"is_anonymous": False},
    "administrator": {"is_anonymous": False, "can_be_edited": False}
    | {f"can_{right}": True for right in _ADMIN_RIGHTS},
    "member": {},
    "restricted": {"is_member": True, "until_date": 0} | {f"can_{right}": False for right in _MEMBER_RIGHTS},
    "left": {},
    "kicked": {"until_date": 0},
}


class Group(Chat):
    def __init__(self, world: World, title: str, members: list[Person], kind: GroupKind) -> None:
        chat_id = -next(world.account_ids)
        if kind == "group":
            super().__init__(world, chat_id, "group", title)
        else:
            super().__init__(world, chat_id + _SUPERGROUP_IDS, "supergroup", title)
        self.is_forum = kind == "forum"
        self.owner = members[0]
        self.topics: dict[int, Topic] = {}
        # With another bot in the group, Telegram may give a bare /command to that one instead.
        self.bare_commands_arrive = True
        self._statuses = {person.id: "member" for person in members} | {self.owner.id: "creator"}
        self._muted = False
        self._bot_was_removed = False
        self._message_ids = itertools.count(1)

    @property
    def members(self) -> list[Person]:
        return [person for person in self.world.people.values() if self.has(person.id)]

    @property
    def has_bot(self) -> bool:
        return self.has(self.world.bot["id"])

    def has(self, user_id: int) -> bool:
        return self._statuses.get(user_id, "left") not in ("left", "kicked")

    def is_admin(self, user_id: int) -> bool:
        return self._statuses.get(user_id) in ("creator", "administrator")

    def add_bot(self, by: Person | None = None) -> None:
        self._muted = self._bot_was_removed = False
        self.admit(self.world.bot, (by or self.owner).user)

    def remove_bot(self, by: Person | None = None) -> None:
        self.dismiss(self.world.bot, (by or self.owner).user)
        self._bot_was_removed = True

    def promote_bot(self) -> None:
        self._muted = False
        self._set_status(self.world.bot, "administrator", self.owner.user)

    def mute_bot(self) -> None:
        """A basic group can only mute everyone at once, of which the bot hears nothing."""
        self._muted = True
        if self.kind == "supergroup":
            self._set_status(self.world.bot, "restricted", self.owner.user)

    def unmute_bot(self) -> None:
        self._muted = False
        self._set_status(self.world.bot, "member", self.owner.user)

    def promote(self, person: Person) -> None:
        self._set_status(person.user, "administrator", self.owner.user)

    def ban(self, person: Person) -> None:
        self.dismiss(person.user, self.owner.user)

    def topic(self, name: str) -> Topic:
        if not self.is_forum:
            raise ValueError(f'{self.title} has no topics: create it with kind="forum"')
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        message_id = self.next_message_id()
        opening = self.announce(f"Topic {name} created", created, message_id=message_id, thread_id=message_id)
        self.topics[message_id] = Topic(self, name, opening)
        return self.topics[message_id]

    def migrate(self, *, updates: bool = True) -> None:
        """Become a supergroup with a new id. Without updates, the bot learns it from an error only."""
        if self.kind != "group":
            raise ValueError(f'{self.title} is a supergroup already: create it with kind="group"')
        old_id, new_id = self.id, self.id + _SUPERGROUP_IDS
        self.announce("The group is being upgraded", {"migrate_to_chat_id": new_id}, heard=updates)
        self.id, self.kind = new_id, "supergroup"
        self.world.chats[new_id] = self
        self.announce("The group is now a supergroup", {"migrate_from_chat_id": old_id}, heard=updates)

    def admit(self, user: Json, by: Json) -> None:
        if self.has(user["id"]):
            raise ValueError(f"{user['first_name']} is in {self.title} already")
        self._set_status(user, "member", by)
        self.announce(f"{user['first_name']} joined the group", {"new_chat_members": [user]}, by)

    def dismiss(self, user: Json, by: Json) -> None:
        if not self.has(user["id"]):
            raise ValueError(f"{user['first_name']} is not in {self.title}")
        verb = "left" if by is user else "was removed from"
        self.announce(f"{user['first_name']} {verb} the group", {"left_chat_member": user}, by)
        self._set_status(user, "kicked" if by is not user and self.kind == "supergroup" else "left", by)

    def announce(
        self,
        text: str,
        service: Json,
        by: Json | None = None,
        *,
        message_id: int | None = None,
        thread_id: int | None = None,
        heard: bool = True,
    ) -> Message:
        """Post a service message."""
        history = [Version("", Formatted(text), (), self.world.now())]
        message_id = message_id or self.next_message_id()
        message = Message(self, message_id, by or self.owner.user, history, True, thread_id, service=service)
        if heard and self.has_bot:
            message.update = self.world.updates.push("message", message.to_json())
        return self.add(message)

    def bot_hears(self, message: Message) -> bool:
        """Privacy mode. Commands for other bots do arrive, as they would at an admin."""
        if not self.has_bot:
            return False
        if self.is_admin(self.world.bot["id"]) or (message.reply_to and message.reply_to.from_bot):
            return True
        first_word = message.text.split()[0]
        return first_word.startswith("/") and (self.bare_commands_arrive or "@" in first_word)

    def next_message_id(self) -> int:
        return next(self._message_ids) if self.kind == "supergroup" else super().next_message_id()

    def check_bot_has_access(self, chat_id: int) -> None:
        if self.world.bot["id"] not in self._statuses:
            raise bad_request("chat not found")
        if chat_id != self.id:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.id)
        if not self.has_bot:
            how = "was kicked from" if self._bot_was_removed else "is not a member of"
            raise forbidden(f"bot {how} the {self.kind} chat")

    def check_bot_can_write(self, thread_id: int | None = None) -> None:
        if self._muted:
            raise bad_request("not enough rights to send text messages to the chat")
        if thread_id and thread_id not in self.topics:
            raise bad_request("message thread not found")
        if thread_id and self.topics[thread_id].closed and not self.is_admin(self.world.bot["id"]):
            raise bad_request("TOPIC_CLOSED")

    def member_json(self, user: Json) -> Json:
        status = self._statuses.get(user["id"], "left")
        return {"status": status, "user": user, **_STATUS_FIELDS[status]}

    def to_json(self) -> Json:
        return present(id=self.id, type=self.kind, title=self.title, is_forum=self.is_forum or None)

    def _set_status(self, user: Json, status: str, by: Json) -> None:
        before = self.member_json(user)
        self._statuses[user["id"]] = status
        if before["status"] != status and (user is self.world.bot or self.is_admin(self.world.bot["id"])):
            self.world.report_membership(self, by, before)


@dataclass(eq=False)
class Topic:
    group: Group
    name: str
    opening: Message
    closed: bool = False

    @property
    def id(self) -> int:
        return self.opening.id

    @property
    def messages(self) -> list[Message]:
        return [message for message in self.group.messages if message.thread_id == self.id]

    def transcript(self) -> str:
        return transcript(self.messages)

    def close(self) -> None:
        self.closed = True
        self.group.announce(f"Topic {self.name} closed", {"forum_topic_closed": {}}, thread_id=self.id)

    def reopen(self) -> None:
        self.closed = False
        self.group.announce(f"Topic {self.name} reopened", {"forum_topic_reopened": {}}, thread_id=self.id)

    def delete(self) -> None:
        """Its messages go with it, and the bot is not told."""
        for message in self.messages:
            message.delete()
        del self.group.topics[self.id]
