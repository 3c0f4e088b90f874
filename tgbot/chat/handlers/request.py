"""Who is asking, from where, and the ways to answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from html import escape
from typing import NamedTuple

from tgbot.actions.people import arrival, groups
from tgbot.actions.people.arrival import Sender
from tgbot.actions.refusal import Refusal
from tgbot.chat.screens.layout import bot_link
from tgbot.model.group import Group
from tgbot.model.messages.outgoing import Reply
from tgbot.model.player import Player
from tgbot.model.screen import Screen
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.reports import Status
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.language import ENGLISH, Language, language


class Origin(NamedTuple):
    chat: int
    title: str
    thread: int | None
    sender: Sender | None  # None for an anonymous admin or a channel, and for news of a group
    tapped: int | None = None  # the message, if this is a tap
    is_admin: bool | None = None  # None until Telegram has been asked
    status: Status | None = None  # for the operator's /status
    location: tuple[float, float] | None = None  # latitude and longitude, if they have shared one
    replies_to: int | None = None  # our message that a private text replies to
    replied_table: str | None = None  # the sender's game that this message belongs to
    is_member: bool | None = None  # of the group that was asked about; None until Telegram has been asked

    @property
    def in_private(self) -> bool:
        return self.chat > 0


class Answer(NamedTuple):
    """To a tap."""

    text: str | None = None
    show_alert: bool | None = None
    url: str | None = None


class AdminUnknown(Exception):
    """Telegram has to be asked, and the action run again."""

    def __init__(self, chat: int | None = None) -> None:
        self.chat = chat  # the group, when the question comes from a private chat


class MemberUnknown(Exception):
    """As `AdminUnknown`, for whether the sender is in this group."""

    def __init__(self, chat: int) -> None:
        self.chat = chat


def dead_button() -> Refusal:
    return Refusal("dead_button")


def open_request(work: UnitOfWork, origin: Origin, bot: str) -> "Request":
    """Take note of the sender and the group first. That ends the sender's autopilot, so games may move on."""
    player = arrival.greet(work, origin.sender, origin.in_private) if origin.sender else None
    speaks = player.profile.language if player else ENGLISH
    group = None if origin.in_private else groups.meet(work, origin.chat, origin.title, speaks)
    return Request(work, origin, bot, player, group)


class Request:
    def __init__(
        self, work: UnitOfWork, origin: Origin, bot: str, player: Player | None, group: Group | None
    ) -> None:
        self.work, self.origin, self.bot, self._player, self._group = work, origin, bot, player, group
        self.user = origin.sender.id if origin.sender else None
        self.answer = Answer()
        self.is_stranger = player is not None and work.player(player.id) is None

    def store_sender(self) -> None:
        if self.is_stranger:
            self.work.add(self.player)

    @contextmanager
    def storing_a_stranger_only_if_needed(self) -> Iterator[None]:
        """Looking at a table leaves no trace of somebody. Joining one does."""
        untouched = deepcopy(self.player) if self.is_stranger else None
        self.store_sender()
        yield
        if untouched and self.player == untouched:
            # If anything else is now kept under their id, /forget has to be able to find them.
            theirs = [each for each in self.work.documents.values() if each and each.id == untouched.id]
            if theirs == [untouched]:
                self.work.delete(untouched)

    @property
    def player(self) -> Player:
        if self._player is None:
            raise Refusal("anonymous")
        return self._player

    @property
    def group(self) -> Group:
        if self._group is None:
            raise dead_button()
        return self._group

    @property
    def language(self) -> Language:
        """The chat's."""
        return language(self._group.style.language if self._group else self.player.profile.language)

    @property
    def own_language(self) -> Language:
        """For what only the sender sees."""
        return language(self.player.profile.language)

    def runs(self, host: int | None) -> bool:
        """Whether the sender is this host, or an admin of the group."""
        if self.user is not None and self.user == host:
            return True
        if self.origin.is_admin is None:
            raise AdminUnknown
        return self.origin.is_admin

    def is_member(self, chat: int) -> bool:
        """True unless Telegram says that the sender has left that group, or is banned."""
        if self.origin.is_member is None:
            raise MemberUnknown(chat)
        return self.origin.is_member

    def table_here(self, table_id: str) -> Table:
        """A group's button only ever reaches that group's own table."""
        table = self.work.table(table_id)
        if table is None:
            raise Refusal("game_over")
        if table.home.chat not in (self.group.id, self.group.former_id):
            raise dead_button()
        return table

    def view_of(self, table: Table) -> TableView:
        """As this chat may see it."""
        return table_view(table, table.seat_of(self.user) if self.origin.in_private else None, self.work.now)

    def reply(self, screen: Screen) -> None:
        self.work.send(Reply(screen, chat=self.origin.chat, thread=self.origin.thread))

    def replace(self, screen: Screen) -> None:
        """Edit the message that was tapped, or after a command, reply."""
        origin = self.origin
        self.work.send(Reply(screen, origin.tapped or None, chat=origin.chat, thread=origin.thread))

    def say(self, text: str, /, **values: object) -> None:
        """A line of plain text, for the whole chat."""
        self.reply(Screen(escape(self.language(text, bot=self.bot, **values), quote=False)))

    def tell(self, text: str, /, **values: object) -> None:
        """A line of plain text: a pop-up after a tap, and otherwise a reply."""
        if self.origin.tapped is None:
            self.say(text, **values)
        else:
            line = self.own_language(text, bot=self.bot, **values)
            self.answer = Answer(line[:190], len(line) > 70 or None)

    def open_private_chat(self, payload: str) -> None:
        self.answer = Answer(url=bot_link(self.bot, payload))
