"""A Telegram user, and all that one can do."""

import html
from typing import TypeVar

from ..protocol.formatting import Formatted, parse_plain, utf16_length
from ..protocol.keyboards import Button
from ..protocol.links import AppLink, GroupLink, ShareLink, StartLink, is_well_formed, read_link
from ..protocol.wire import Json
from .accounts import Account
from .chats import Chat, FriendsChat, PrivateChat
from .files import Attachment
from .groups import Group, Topic
from .messages import Message, Version
from .taps import Answer, Tap, UnansweredTaps
from .world import World

AnyLink = TypeVar("AnyLink", StartLink, GroupLink, AppLink, ShareLink)

_ANONYMOUS_ADMIN = {"id": 1087968824, "is_bot": True, "first_name": "Group", "username": "GroupAnonymousBot"}
_CHANNEL_POSTER = {"id": 136817688, "is_bot": True, "first_name": "Channel", "username": "Channel_Bot"}
_CHANNEL_ID = -1_009_000_000_001


class Person(Account):
    def __init__(self, world: World, taps: UnansweredTaps, user: Json) -> None:
        super().__init__(user)
        self.world = world
        self.chat = PrivateChat(world, self)
        self.friends_chats: dict[int, FriendsChat] = {}
        self.zone: str | None = None  # of their phone, which Telegram never tells a bot
        self._taps = taps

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
        return self._post(self._version(text), where, reply_to=reply_to, anonymous=anonymous, channel=channel)

    def send_photo(self, caption: str = "", where: Chat | Topic | None = None) -> Message:
        return self._post(self._version(caption, self.world.files.add_blank_photo()), where)

    def send_location(self, latitude: float, longitude: float, where: Chat | Topic | None = None) -> Message:
        if not (abs(latitude) <= 90 and abs(longitude) <= 180):
            raise ValueError(f"There is no place at {latitude}, {longitude}")
        version = Version("", Formatted(""), (), self.world.now())
        return self._post(version, where, location={"latitude": latitude, "longitude": longitude})

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self.user and not message.sender_chat:
            raise ValueError(f"{self.name} did not write {message!r}")
        message.revise(self._version(text, message.attachment))
        self._tell_bot("edited_message", message)

    def tap(self, message: Message, button: str | Button, *, version: int = -1, follow: bool = True) -> Tap:
        """Tap a button, or a label in some version of the message. Start links are followed."""
        if isinstance(button, str):
            button = message.button(button, version)
        url = button.web_app.url if button.web_app else button.url
        if not url:
            return self.tap_data(message, button.data or "", follow=follow)
        tap = Tap(self, message, None, self.world.now(), self._follow if follow else None)
        tap.resolve(Answer(url=url))
        return tap

    def tap_data(self, message: Message, data: str, *, follow: bool = True) -> Tap:
        """Send any callback data from any message, as a modified client could. Ex-members can tap too."""
        self._check_exists()
        tap = Tap(self, message, data, self.world.now(), self._follow if follow else None)
        inaccessible = {"chat": message.chat_now, "message_id": message.id, "date": 0}
        query = {
            "id": self._taps.add(tap),
            "from": self.user,
            "message": inaccessible if message.deleted else message.to_json(),
            "chat_instance": str(message.chat_json["id"]),
            "data": data,
        }
        tap.update = self.world.updates.push("callback_query", query)
        return tap

    def open_link(self, source: str | Message) -> Message:
        """Open a start link: a URL, or the first one in a message's text or buttons."""
        link = self._find_link(source, StartLink)
        return self.start(link.payload)

    def open_group_link(self, source: str | Message, group: Group) -> Message:
        """Open a `startgroup` link and pick this group. Asking for rights upgrades a basic group."""
        link = self._find_link(source, GroupLink)
        self._check_can_write(group)
        if link.rights and not group.is_admin(self.id):
            raise ValueError(f"{self.name} cannot appoint admins in {group.title}")
        if not group.has_bot:
            group.add_bot(self)
        if link.rights:
            kept = group.member(self.world.bot["id"]).rights
            rights = dict.fromkeys([*kept, *(f"can_{right}" for right in link.rights)], True)
            if group.kind == "group":
                group.migrate(updates=True, my_chat_member="first", **rights)
            else:
                group.promote_bot(**rights)
        return self.say(f"/start@{self.world.bot['username']} {link.payload}", group)

    def open_app_link(self, source: str | Message) -> str:
        """Open a `startapp` link. The bot is not told; returns the `start_param` that the app gets."""
        return self._find_link(source, AppLink).payload

    def share(self, source: str | Message, to: "Person | Chat | Topic") -> Message:
        """Open a `share/url` link and pick a friend or a chat. Returns the message that arrives there."""
        link = self._find_link(source, ShareLink)
        return self.say(f"{link.url}\n{link.text}", self.chat_with(to) if isinstance(to, Person) else to)

    def chat_with(self, friend: "Person") -> FriendsChat:
        if friend is self:
            raise ValueError(f"{self.name} needs someone else to chat with")
        if friend.id not in self.friends_chats:
            self.friends_chats[friend.id] = friend.friends_chats[self.id] = FriendsChat(
                self.world, self, friend
            )
        return self.friends_chats[friend.id]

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

    def _post(
        self,
        version: Version,
        where: Chat | Topic | None,
        *,
        reply_to: Message | None = None,
        anonymous: bool = False,
        channel: str | None = None,
        location: Json | None = None,
    ) -> Message:
        chat = where.group if isinstance(where, Topic) else where or self.chat
        self._check_can_write(chat)
        if reply_to and reply_to.chat is not chat:
            raise ValueError(f"{reply_to!r} is not in {chat.title}")
        member = chat.member(self.id) if isinstance(chat, Group) else None
        if anonymous and not (member and member.is_admin):
            raise ValueError(f"{self.name} is not an admin of {chat.title}, so cannot be anonymous")
        message = Message(chat, chat.next_message_id(), self.user, [version], reply_to=reply_to)
        message.location = location
        if chat is self.chat and chat.has_topics and self.chat.topic_ids:
            message.thread_id = self.chat.topic_ids[-1]
        if isinstance(where, Topic) and chat.has_topics:
            # Telegram presents every message in a topic as a reply to the topic's opening.
            message.thread_id, message.reply_to = where.id, reply_to or where.opening
        if anonymous or (member and member.anonymous):
            message.sender, message.sender_chat = _ANONYMOUS_ADMIN, chat.to_json()
        elif channel:
            message.sender = _CHANNEL_POSTER
            message.sender_chat = {"id": _CHANNEL_ID, "type": "channel", "title": channel}
        elif member and chat.kind == "supergroup":
            message.sender_tag = member.tag
        if chat is self.chat:
            self.chat.started = True
        self._tell_bot("message", message)
        return chat.add(message)

    def _version(self, text: str, attachment: Attachment | None = None) -> Version:
        body = parse_plain(text)
        if attachment and utf16_length(body.text) > 1024:
            raise ValueError("A caption has at most 1,024 characters")
        if not attachment and not 0 < utf16_length(body.text) <= 4096:
            raise ValueError("A message has 1 to 4,096 characters")
        return Version(html.escape(body.text, quote=False), body, (), self.world.now(), attachment)

    def _find_link(self, source: str | Message, kind: type[AnyLink]) -> AnyLink:
        for url in [source] if isinstance(source, str) else source.links:
            link = read_link(url, self.world.bot["username"])
            if isinstance(link, kind):
                if not is_well_formed(link):
                    raise ValueError(f"Telegram would not accept the link {url}")
                return link
        raise ValueError(f"There is no {kind.__name__} in {source!r}")

    def _follow(self, url: str) -> None:
        if not self.deleted and isinstance(read_link(url, self.world.bot["username"]), StartLink):
            self.open_link(url)

    def _tell_bot(self, kind: str, message: Message) -> None:
        if message.chat.bot_hears(message):
            message.update = self.world.updates.push(kind, message.to_json())

    def _check_exists(self) -> None:
        if self.deleted:
            raise ValueError(f"{self.name}'s account is deleted")

    def _check_can_write(self, chat: Chat) -> None:
        self._check_exists()
        if not chat.has(self.id):
            raise ValueError(f"{self.name} is not in {chat.title}")
        if chat is self.chat and self.chat.blocked:
            raise ValueError(f"{self.name} has blocked the bot")
