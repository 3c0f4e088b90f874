"""Who has to do with a lobby, and what that lets them do there."""

from collections.abc import Sequence

from msgspec.structs import replace

from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.actions.actor import Actor, my_tables, table_for, tables_here, tables_in
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, default_rules
from tgbot.model.events import (
    GuestsCalled,
    LobbyChange,
    LobbyChanged,
)
from tgbot.model.group import Group
from tgbot.model.invitations import Invitee, circle_of
from tgbot.model.lobby import Guest, GuestState, Occasion
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_MOST_NOTED = 100


def lobby_changed(work: UnitOfWork, table: Table, change: LobbyChange = "other") -> None:
    """After something that a person did, which keeps the lobby open for longer."""
    table.active = work.now
    work.tell(LobbyChanged(table, change))


def call_guests(work: UnitOfWork, table: Table, users: Sequence[int], occasion: Occasion) -> None:
    """They follow the lobby in private from now on."""
    work.get_many(Invitee, users)  # in one fetch
    for user in users:
        guest = table.lobby.guest(user) or Guest(user)
        state = guest.state if table.seat_of(user) is None else "joined"
        put_guest(table, replace(guest, state=state, occasion=occasion))
        note_lobby(work, user, table)
    work.tell(GuestsCalled(table, users))


def put_guest(table: Table, guest: Guest) -> None:
    guests = {each.user: each for each in table.lobby.guests} | {guest.user: guest}
    table.lobby = replace(table.lobby, guests=tuple(guests.values()))


def set_guest_state(table: Table, user: int, state: GuestState) -> None:
    if guest := table.lobby.guest(user):
        awaited_as = None if state == "removed" else guest.awaited_as
        put_guest(table, replace(guest, state=state, awaited_as=awaited_as))


def note_lobby(work: UnitOfWork, user: int, table: Table) -> None:
    """So that /forget finds it."""
    person = work.get_or_add(Invitee(user))
    if table.id not in person.lobbies:
        person.lobbies = [*person.lobbies, table.id][-_MOST_NOTED:]


def has_left(work: UnitOfWork, user: int, group: Group) -> bool:
    known = work.get(Invitee, user)
    return known is not None and circle_of(group) in known.gone_from


def member_returned(work: UnitOfWork, group: Group, user: int) -> None:
    for known in work.get_many(Invitee, [user]):
        known.gone_from = [other for other in known.gone_from if other != circle_of(group)]


def note_group(player: Player, group: Group) -> None:
    if group.id not in player.groups:
        player.groups.append(group.id)


def check_member(work: UnitOfWork, actor: Actor, group: Group | None) -> None:
    """Buttons go on working for someone who has left a group or been banned from it."""
    if group is None or actor.user is None:
        return
    if (actor.in_private and has_left(work, actor.user, group)) or not actor.belongs_to(group.id):
        raise Refusal("not_in_the_group")
    if not actor.in_private:
        member_returned(work, group, actor.user)


def lobby_for(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    """One of the actor's group or, in private, one that they sit in or were invited to."""
    table = table_for(work, actor, table_id)
    if table.stage != "lobby":
        raise Refusal("dealt_already" if table.is_open else "game_over")
    if actor.in_private and table.seat_of(actor.user) is None and not table.lobby.guest(actor.user):
        raise Refusal("dead_button")
    return table


def seated_lobby(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    table = lobby_for(work, actor, table_id)
    if table.seat_of(actor.player(work).id) is None:
        raise Refusal("join_first")
    return table


def may_set_up(actor: Actor, table: Table) -> bool:
    return (table.host is None and not actor.in_private) or actor.runs(table.host)


def hosted_lobby(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    table = lobby_for(work, actor, table_id)
    if not may_set_up(actor, table):
        raise actor.not_the_host()
    return table


def lobbies_in(work: UnitOfWork, group: Group, thread: int | None, user: int | None) -> list[Table]:
    """The person's own first, and of those, one that is set for later last."""
    lobbies = [table for table in tables_in(work, group, thread) if table.stage == "lobby"]
    return sorted(
        lobbies, key=lambda table: (table.seat_of(user) is None, table.lobby.roll_call == "to_come")
    )


def lobby_to_join(work: UnitOfWork, actor: Actor) -> Table:
    """When none is named: one that is calling its players, or else one that the actor is not in yet."""
    lobbies = [table for table in tables_here(work, actor) if table.stage == "lobby"]
    if not lobbies:
        raise Refusal("no_lobby")
    return min(lobbies, key=lambda table: (table.lobby.roll_call != "made", table.has_player(actor.user)))


def lobby_meant(work: UnitOfWork, actor: Actor) -> Table:
    """When none is named. In private, one by invitation comes first, and one's own before a friend's."""
    if group := actor.group(work):
        lobbies = lobbies_in(work, group, actor.thread, actor.user)
    else:
        lobbies = [table for table in my_tables(work, actor) if table.stage == "lobby"]
        lobbies = [table for table in lobbies if table.home.is_by_invitation] or lobbies
        lobbies = [table for table in lobbies if table.host == actor.user] or lobbies
        if len(lobbies) > 1:
            raise Refusal("which_lobby")
    if not lobbies:
        raise Refusal("no_private_lobby" if actor.in_private else "no_lobby")
    return lobbies[0]


def rules_to_read(work: UnitOfWork, actor: Actor, subject: str) -> ChosenRules:
    """Of a table or a group that they have to do with, given by its id, and otherwise the usual ones."""
    player = actor.player(work)
    for table in work.tables([subject] if subject.isalnum() else []):
        if table.home.chat in player.groups or table.seat_of(player.id) is not None:
            return ChosenRules(table.terms.rules_to_deal, table.terms.rule_set, table.terms.rules_name)
    for group in work.groups(chat for chat in player.groups if str(chat) == subject):
        return default_rules(work, group)
    return ChosenRules(PRESETS[DEFAULT_PRESET])
