"""Who is acting, from where, and which tables that reaches. Every right is checked against this."""

from typing import NamedTuple

from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


class AdminUnknown(Exception):
    """The front end has to ask Telegram about this group, and run the action again with the answer."""

    def __init__(self, chat: int) -> None:
        self.chat = chat


class MemberUnknown(Exception):
    """As `AdminUnknown`."""

    def __init__(self, chat: int) -> None:
        self.chat = chat


class Actor(NamedTuple):
    user: int | None  # None for an anonymous admin, or a channel
    chat: int | None = None  # the group that they act in; None in private
    thread: int | None = None  # its topic
    is_admin: bool | None = None  # of the group that was asked about; None until it has been
    is_member: bool | None = None  # likewise

    @property
    def in_private(self) -> bool:
        return self.chat is None

    def player(self, work: UnitOfWork) -> Player:
        if self.user is None or (player := work.player(self.user)) is None:
            raise Refusal("anonymous")
        return player

    def group(self, work: UnitOfWork) -> Group | None:
        return None if self.chat is None else work.group(self.chat)

    def administers(self, chat: int) -> bool:
        if self.is_admin is None:
            raise AdminUnknown(chat)
        return self.is_admin

    def belongs_to(self, chat: int) -> bool:
        """True unless Telegram says that they have left that group, or are banned."""
        if self.is_member is None:
            raise MemberUnknown(chat)
        return self.is_member

    def runs(self, host: int | None) -> bool:
        """Whether they are this host, or an admin of the group that they act in."""
        is_host = self.user is not None and self.user == host
        return is_host or (self.chat is not None and self.administers(self.chat))

    def not_the_host(self) -> Refusal:
        return Refusal("host_only" if self.in_private else "host_or_admin_only")


def table_for(work: UnitOfWork, actor: Actor, table_id: str, if_gone: str = "game_over") -> Table:
    """From a group, only that group's own tables can be reached."""
    if (table := work.table(table_id)) is None:
        raise Refusal(if_gone)
    if (group := actor.group(work)) and table.home.chat not in (group.id, group.former_id):
        raise Refusal("dead_button")
    return table


def tables_in(work: UnitOfWork, group: Group, thread: int | None) -> list[Table]:
    return [table for table in work.tables(group.tables) if table.home.thread == thread]


def tables_here(work: UnitOfWork, actor: Actor) -> list[Table]:
    """The open tables of the actor's group and topic. In private, their tables by invitation."""
    if group := actor.group(work):
        return tables_in(work, group, actor.thread)
    return [table for table in work.tables(actor.player(work).tables) if table.home.is_by_invitation]


def my_tables(work: UnitOfWork, actor: Actor) -> list[Table]:
    """Where they still play or wait for the deal: in a group, only its own tables."""
    player = actor.player(work)
    tables = work.tables(player.tables) if actor.in_private else tables_here(work, actor)
    return [table for table in tables if table.has_player(player.id)]


def running_here(work: UnitOfWork, actor: Actor) -> list[Table]:
    """Their own games if there are any, and otherwise all of the group's."""
    tables = my_tables(work, actor) if actor.in_private else tables_here(work, actor)
    if running := [table for table in tables if table.stage == "playing"]:
        return [table for table in running if table.has_player(actor.user)] or running
    raise Refusal("not_dealt_yet" if tables else "in_no_game" if actor.in_private else "no_game_here")
