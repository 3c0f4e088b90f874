"""Groups and their forum topics."""

import html
import itertools
from dataclasses import dataclass, replace
from typing import Literal

from ..protocol.formatting import parse_plain
from ..protocol.wire import Json, bad_request, forbidden, present
from .accounts import Account
from .chats import Chat
from .members import ADMIN_RIGHTS, USUAL_ADMIN_RIGHTS, Member
from .messages import Message, Version
from .transcript import transcript
from .world import World

GroupKind = Literal["group", "supergroup", "forum"]

_SUPERGROUP_IDS = -1_000_000_000_000
_OTHER_BOT = {"id": 4_900_000_001, "is_bot": True, "first_name": "Other bot", "username": "other_bot"}
_NO_RIGHTS = "not enough rights to send text messages to the chat"
_NO_TEXTS = "CHAT_SEND_PLAIN_FORBIDDEN"


class Group(Chat):
    def __init__(self, world: World, title: str, members: list[Account], kind: GroupKind) -> None:
        chat_id = -next(world.account_ids)
        if kind == "group":
            super().__init__(world, chat_id, "group", title, members[0])
        else:
            super().__init__(world, chat_id + _SUPERGROUP_IDS, "supergroup", title, members[0])
        self.is_forum = kind == "forum"
        self.topics: dict[int, Topic] = {}
        # False keeps every bare /command from the bot, whichever bot posted last.
        self.bare_commands_arrive = True
        # True refuses getChatMember about others, unless the bot is an admin.
        self.hides_members = False
        # True answers it with "left" for ordinary members instead, unless the bot is an admin.
        self.members_seem_left = False
        self._members = {person.id: Member("member") for person in members}
        self._members[self.owner.id] = Member("creator")
        self._other_bot_posted_last = False
        self._write_error: str | None = None
        self._access_error: str | None = None
        self._bot_was_removed = False
        self._message_ids = itertools.count(1)

    @property
    def members(self) -> list[Account]:
        return [person for person in self.world.accounts.values() if self.has(person.id)]

    @property
    def has_bot(self) -> bool:
        return self.has(self.world.bot["id"])

    @property
    def bot_is_admin(self) -> bool:
        return self.is_admin(self.world.bot["id"])

    @property
    def has_topics(self) -> bool:
        return self.is_forum

    def member(self, user_id: int) -> Member:
        return self._members.get(user_id) or Member()

    def has(self, user_id: int) -> bool:
        return self.member(user_id).is_present

    def is_admin(self, user_id: int) -> bool:
        return self.member(user_id).is_admin

    def add_bot(self, by: Account | None = None) -> None:
        self._write_error = self._access_error = None
        self._bot_was_removed = False
        self.admit(self.world.bot, (by or self.owner).user)

    def remove_bot(self, by: Account | None = None, *, error: str | None = None) -> None:
        """With `error`, such as "CHANNEL_PRIVATE", calls get that 400 in place of the usual 403."""
        self.dismiss(self.world.bot, (by or self.owner).user)
        self._bot_was_removed, self._access_error = True, error

    def promote_bot(self, **rights: bool) -> None:
        """Pinning and tags need `can_pin_messages=True` and `can_manage_tags=True`."""
        if unknown := rights.keys() - ADMIN_RIGHTS:
            raise ValueError(f"An admin has no right called {min(unknown)}")
        granted = frozenset(right for right in ADMIN_RIGHTS if rights.get(right, right in USUAL_ADMIN_RIGHTS))
        self._write_error = None
        self._set_member(self.world.bot, Member("administrator", granted))

    def demote_bot(self) -> None:
        self._set_member(self.world.bot, Member("member"))

    def mute_bot(self, error: str = _NO_RIGHTS) -> None:
        """Sends get this 400. A basic group can only mute everyone at once, and the bot is not told."""
        self._write_error = error
        if self.kind == "supergroup":
            self._set_member(self.world.bot, Member("restricted"))

    def unmute_bot(self) -> None:
        self._write_error = None
        self.demote_bot()

    def promote(self, person: Account, *, anonymous: bool = False) -> None:
        """An anonymous admin writes as the group and is left off the list of admins. The owner can be one."""
        admin = Member("creator") if person is self.owner else Member("administrator", ADMIN_RIGHTS)
        self._set_member(person.user, replace(admin, anonymous=anonymous))

    def demote(self, person: Account) -> None:
        self._set_member(person.user, Member("member"))

    def ban(self, person: Account) -> None:
        self.dismiss(person.user, self.owner.user)

    def tag_of(self, person: Account) -> str:
        return self.member(person.id).tag

    def set_tag(self, person: Account, tag: str, by: Json | None = None) -> None:
        member = self.member(person.id)
        if not member.is_present or member.is_admin:
            raise ValueError(f"{person.name} is not a regular member of {self.title}")
        self._set_member(person.user, replace(member, tag=tag), by)

    def other_bot_posts(self, text: str = "Hello") -> Message:
        """Bare commands now go to that bot, until ours posts again."""
        version = Version(html.escape(text, quote=False), parse_plain(text), (), self.world.now())
        self._other_bot_posted_last = True
        return self.add(Message(self, self.next_message_id(), _OTHER_BOT, [version]))

    def topic(self, name: str) -> "Topic":
        if not self.is_forum:
            raise ValueError(f'{self.title} has no topics: create it with kind="forum"')
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        message_id = self.next_message_id()
        opening = self.announce(f"Topic {name} created", created, message_id=message_id, thread_id=message_id)
        self.topics[message_id] = Topic(self, name, opening)
        return self.topics[message_id]

    def switch_topics(self, *, on: bool) -> None:
        """The bot is not told. While they are off, every topic's messages are in the one conversation."""
        if self.kind != "supergroup":
            raise ValueError(f"{self.title} has to be upgraded before it can have topics")
        self.is_forum = on
        self.world.changed()

    def migrate(
        self,
        *,
        updates: bool = True,
        my_chat_member: Literal["first", "last"] | None = "last",
        **rights: bool,
    ) -> None:
        """Become a supergroup with a new id. Without updates, the bot learns it from an error only.

        `my_chat_member` says whether that update for the new chat comes before or after the two messages.
        `rights` are those of the promotion that causes the upgrade. Its update comes before the messages.
        """
        if self.kind != "group":
            raise ValueError(f'{self.title} is a supergroup already: create it with kind="group"')
        old_id, new_id = self.id, self.id + _SUPERGROUP_IDS
        farewell = self.announce(
            "The group is being upgraded", {"migrate_to_chat_id": new_id}, tell_bot=False
        )
        self.id, self.kind = new_id, "supergroup"
        self.pins.clear()
        upgraded = {"migrate_from_chat_id": old_id}
        greeting = self.announce("The group is now a supergroup", upgraded, tell_bot=False)
        absent, is_told = Member().to_json(self.world.bot), updates and self.has_bot
        if is_told and my_chat_member == "first":
            self.report_membership(self.owner.user, absent)
        if rights:
            self.promote_bot(**rights)
        if not is_told:
            return
        for message in (farewell, greeting):
            message.update = self.world.updates.push("message", message.to_json())
        if my_chat_member == "last":
            self.report_membership(self.owner.user, absent)

    def admit(self, user: Json, by: Json) -> None:
        if self.has(user["id"]):
            raise ValueError(f"{user['first_name']} is in {self.title} already")
        self._set_member(user, Member("member"), by)
        self.announce(f"{user['first_name']} joined the group", {"new_chat_members": [user]}, by)

    def dismiss(self, user: Json, by: Json) -> None:
        if not self.has(user["id"]):
            raise ValueError(f"{user['first_name']} is not in {self.title}")
        verb = "left" if by is user else "was removed from"
        self.announce(f"{user['first_name']} {verb} the group", {"left_chat_member": user}, by)
        banned = by is not user and self.kind == "supergroup"
        self._set_member(user, Member("kicked" if banned else "left"), by)

    def add(self, message: Message) -> Message:
        if message.from_bot:
            self._other_bot_posted_last = False
        return super().add(message)

    def bot_hears(self, message: Message) -> bool:
        """Privacy mode. Commands that name another bot do arrive, as they would at an admin."""
        if not self.has_bot:
            return False
        if message.service or self.bot_is_admin or (message.reply_to and message.reply_to.from_bot):
            return True
        if not message.text.startswith("/"):
            return False
        is_named = "@" in message.text.split()[0]
        return is_named or (self.bare_commands_arrive and not self._other_bot_posted_last)

    def bot_may(self, right: str) -> bool:
        return right in self.member(self.world.bot["id"]).rights

    def next_message_id(self) -> int:
        return next(self._message_ids) if self.kind == "supergroup" else super().next_message_id()

    def check_bot_has_access(self, chat_id: int) -> None:
        if self.world.bot["id"] not in self._members:
            raise bad_request("chat not found")
        if chat_id != self.id:
            raise bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=self.id)
        if self._access_error:
            raise bad_request(self._access_error)
        if not self.has_bot:
            how = "was kicked from" if self._bot_was_removed else "is not a member of"
            raise forbidden(f"bot {how} the {self.kind} chat")

    def check_bot_can_write(self, thread_id: int | None = None, *, is_text: bool = True) -> None:
        if self._write_error and (is_text or self._write_error != _NO_TEXTS):
            raise bad_request(self._write_error)
        if not self.is_forum:
            return
        if thread_id and thread_id not in self.topics:
            raise bad_request("message thread not found")
        if thread_id and self.topics[thread_id].closed and not self.bot_is_admin:
            raise bad_request("TOPIC_CLOSED")

    def member_json(self, user: Json) -> Json:
        return self.member(user["id"]).to_json(user)

    def to_json(self) -> Json:
        return present(id=self.id, type=self.kind, title=self.title, is_forum=self.is_forum or None)

    def _set_member(self, user: Json, member: Member, by: Json | None = None) -> None:
        before = self.member(user["id"])
        self._members[user["id"]] = member
        if before != member and (user is self.world.bot or self.bot_is_admin):
            self.report_membership(by or self.owner.user, before.to_json(user))
        self.world.changed()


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
