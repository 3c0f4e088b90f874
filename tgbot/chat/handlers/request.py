"""Who is asking, from where, and the ways to answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from html import escape
from typing import NamedTuple

from tgbot.actions.actor import Actor
from tgbot.actions.people import arrival, groups
from tgbot.actions.people.arrival import Sender
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.screen import Screen, bot_link
from tgbot.chat.state.groups import note_topics, resume_oldest_log
from tgbot.chat.state.queued import Reply, send
from tgbot.chat.state.tables import send_new_message
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.reports import Status
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.language import ENGLISH, N_, Language, language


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
    is_forum: bool = False

    @property
    def in_private(self) -> bool:
        return self.chat > 0


class Answer(NamedTuple):
    """To a tap."""

    text: str | None = None
    show_alert: bool | None = None
    url: str | None = None


def dead_button() -> Refusal:
    return Refusal("dead_button")


def open_request(work: UnitOfWork, origin: Origin, bot: str) -> "Request":
    """Take note of the sender and the group first. That ends the sender's autopilot, so games may move on."""
    player = arrival.greet(work, origin.sender, origin.in_private) if origin.sender else None
    speaks = player.profile.language if player else ENGLISH
    group = None if origin.in_private else groups.meet(work, origin.chat, origin.title, speaks)
    if group:
        note_topics(work, group, origin.is_forum)
        resume_oldest_log(work, group)  # Telegram does not report every way in which a mute ends
    return Request(work, origin, bot, player, group)


class Request:
    def __init__(
        self, work: UnitOfWork, origin: Origin, bot: str, player: Player | None, group: Group | None
    ) -> None:
        self.work, self.origin, self.bot, self._player, self._group = work, origin, bot, player, group
        self.user = origin.sender.id if origin.sender else None
        # Whoever writes in a group is in it.
        is_member = origin.is_member if origin.in_private or origin.tapped is not None else True
        self.actor = Actor(self.user, group.id if group else None, origin.thread, origin.is_admin, is_member)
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

    def seat_at(self, table_id: str) -> tuple[Table, int]:
        return moves.seat_at(self.work, self.actor, table_id)

    def show_again(self, table_id: str) -> None:
        """The sender's message for that game, at the bottom of their chat."""
        send_new_message(self.work, *self.seat_at(table_id))

    def view_of(self, table: Table) -> TableView:
        """As this chat may see it."""
        return table_view(table, table.seat_of(self.user) if self.origin.in_private else None, self.work.now)

    def reply(self, screen: Screen) -> None:
        send(self.work, Reply(screen, chat=self.origin.chat, thread=self.origin.thread))

    def replace(self, screen: Screen) -> None:
        """Edit the message that was tapped, or after a command, reply."""
        origin = self.origin
        send(self.work, Reply(screen, origin.tapped or None, chat=origin.chat, thread=origin.thread))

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


NOT_SERVED = N_("Sorry, this bot is private. It plays only in the groups that its owner has chosen.")


def turn_away(origin: Origin, text: str, work: UnitOfWork, speaks: str = ENGLISH) -> Answer:
    """Without reading or storing anything about the sender."""
    line = language((origin.sender and origin.sender.language) or speaks)(text)
    if text == NOT_SERVED and not origin.in_private:
        line += f" ({origin.chat})"  # what the owner has to add to ALLOWED_CHATS
    if origin.tapped is None:
        send(work, Reply(Screen(line), chat=origin.chat, thread=origin.thread))
    return Answer(line, show_alert=True)
