"""What happens to a group, and so to its tables."""

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.league.standings import carry_over, note_membership
from tgbot.actions.lobby import guests, invitations
from tgbot.actions.lobby.namesakes import number_namesakes
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.people.merging import merge_groups
from tgbot.actions.play import ending
from tgbot.actions.play.turns import announce
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    GroupRestyled,
    GroupUpgraded,
    LobbyChanged,
    MemberLeft,
    TableChanged,
)
from tgbot.model.group import Group, Style
from tgbot.model.unit_of_work import UnitOfWork


def meet(work: UnitOfWork, chat: int, title: str, language: str) -> Group:
    """The group that an update came from. A new one speaks the language of whoever wrote first."""
    group = work.group(chat)
    if group is None:
        work.add(group := Group(chat, Style(title, language)))
    elif group.id == chat:
        restyle(work, group, title=title)
        carry_over(work, group)
    return group


def restyle(work: UnitOfWork, group: Group, **fields: object) -> None:
    style = replace(group.style, **fields)
    if style != group.style:
        is_renamed, group.style = style.title != group.style.title, style
        for table in work.tables(group.tables):
            table.style = style
            work.tell(TableChanged(table))
            if is_renamed:
                number_namesakes(work, table)
            if table.stage == "lobby":
                work.tell(LobbyChanged(table))
        work.tell(GroupRestyled(group))


def migrate(work: UnitOfWork, old_id: int, new_id: int) -> None:
    """The group has become a supergroup, under a new id. The bot may hear so months later."""
    old = work.group(old_id)
    if old is None or old.id == new_id:
        return
    carry_over(work, old)
    if newer := work.group(new_id):
        carry_over(work, newer)
    group = replace(old, id=new_id, former_id=old_id)
    work.add(group)
    work.add(Group(old_id, moved_to=new_id))
    if newer:
        merge_groups(work, group, newer)
    move_home(work, group, [*group.tables, *filter(None, [old.last_game, group.last_game])])
    work.tell(GroupUpgraded(group))


def move_home(work: UnitOfWork, group: Group, table_ids: list[str]) -> None:
    for table in work.tables(table_ids):
        table.home = replace(table.home, chat=group.id)
        work.tell(TableChanged(table))


def topic_deleted(work: UnitOfWork, table_id: str) -> None:
    if table := work.table(table_id):
        table.home = replace(table.home, thread=None)
        work.tell(TableChanged(table))


def member_left(work: UnitOfWork, group: Group, user: int) -> None:
    """They leave the lobbies. A game that has begun can go on in private."""
    if group.host == user:
        group.host = None
    invitations.member_left(work, group, user)
    note_membership(work, group, user, is_gone=True)
    work.tell(MemberLeft(group, user))
    for player in work.players([user]):
        if player.grant and player.grant.chat in group.ids:
            player.grant = None
        for table in work.tables(group.tables):
            index = table.seat_of(user)
            if index is None or not table.seats[index].in_group:
                continue
            if table.stage == "lobby":
                unseat(work, table, player)
                continue
            table.seats[index].in_group = False
            if table.has_player(user):
                announce(work, table, "left_group", index)
            if table.host == user:
                ending.hand_over(work, table)


def member_returned(work: UnitOfWork, group: Group, user: int) -> None:
    guests.member_returned(work, group, user)
    note_membership(work, group, user, is_gone=False)
    for table in work.tables(group.tables):
        if (index := table.seat_of(user)) is not None:
            table.seats[index].in_group = True


def show_belonging(work: UnitOfWork, actor: Actor) -> None:
    """Someone who taps in a group may go on with its business in private."""
    if group := actor.group(work):
        guests.check_member(work, actor, group)
        guests.note_group(actor.player(work), group)


def choose_first_language(work: UnitOfWork, actor: Actor, code: str) -> Group:
    """Any member may, until the group has played."""
    if (group := actor.group(work)) is None:
        raise Refusal("dead_button")
    is_unclaimed = group.host is None and not group.tables and not group.games
    if not (is_unclaimed or actor.runs(group.host)):
        raise actor.not_the_host()
    guests.check_member(work, actor, group)
    restyle(work, group, language=code)
    return group
