"""Inviting people to a lobby in private, and what they have said that they want to be invited to."""

from collections.abc import Iterable

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.lobby.dealing import do_what_is_due
from tgbot.actions.lobby.guests import (
    call_guests,
    check_member,
    has_left,
    lobby_for,
    note_group,
    put_guest,
    set_guest_state,
)
from tgbot.actions.lobby.seating import is_free
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    LobbyChanged,
)
from tgbot.model.group import Group
from tgbot.model.invitations import FRIENDS, Invitee, Subscribers, Wanted, circle_of
from tgbot.model.lobby import Guest
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_MOST_SUBSCRIBERS = 100
_MOST_GROUPS = 30  # that a person can choose for


def invite(work: UnitOfWork, group: Group | None, table: Table, users: Iterable[int], awaited: bool) -> None:
    """Only those who could join and want to be asked, and each once. The lobby waits for the `awaited`."""
    circle, players = circle_of(group), work.players(users)
    known = work.get_many(Invitee, [player.id for player in players])
    unwilling = {each.id for each in known if circle in each.muted or circle in each.gone_from}
    invited = []
    for player in players:
        guest, profile = table.lobby.guest(player.id), player.profile
        if player.id in unwilling or not profile.reachable or table.seat_of(player.id) is not None:
            continue
        if group and not is_free(work, group, table.home.thread, player.id, table.live):
            continue
        if awaited and (guest is None or guest.state == "invited"):
            put_guest(table, replace(guest or Guest(player.id), awaited_as=(profile.first, profile.last)))
        if guest is None:
            invited.append(player.id)
    call_guests(work, table, invited, "invitation")
    work.tell(LobbyChanged(table))


def invite_subscribers(work: UnitOfWork, group: Group, table: Table) -> None:
    invite(work, group, table, _subscribers(work, group).users, awaited=False)


def decline(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    table = lobby_for(work, actor, table_id)
    if table.seat_of(actor.user) is not None:
        raise Refusal("seated_already")
    if (guest := table.lobby.guest(actor.user)) and guest.state == "invited":
        set_guest_state(table, guest.user, "declined")
    work.tell(LobbyChanged(table))
    do_what_is_due(work, table)


def stop_invitations(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """From where this lobby is."""
    table = lobby_for(work, actor, table_id)
    _choose(work, actor.player(work), work.group_of(table), "none")
    if table.seat_of(actor.user) is None:
        decline(work, actor, table_id)


def choose(work: UnitOfWork, actor: Actor, chat: int, choice: Wanted) -> None:
    """For the group that they act in or one that they have played in, or for `FRIENDS`."""
    player = actor.player(work)
    known = [here] if (here := actor.group(work)) else groups_of(work, player)
    group = next((each for each in known if chat in (each.id, each.former_id)), None)
    if group is None and chat != FRIENDS:
        raise Refusal("dead_button")
    if choice == "all":
        check_member(work, actor, group)
    _choose(work, player, group, choice)


def groups_of(work: UnitOfWork, player: Player) -> list[Group]:
    groups = {group.id: group for group in work.groups(player.groups[-_MOST_GROUPS:])}
    return [group for group in groups.values() if not has_left(work, player.id, group)]


def wanted(work: UnitOfWork, user: int, group: Group | None) -> Wanted:
    if group and user in _subscribers(work, group).users:
        return "all"
    known = work.get(Invitee, user)
    return "none" if known and circle_of(group) in known.muted else "rematches"


def _choose(work: UnitOfWork, player: Player, group: Group | None, choice: Wanted) -> None:
    known, circle = work.get_or_add(Invitee(player.id)), circle_of(group)
    known.muted = [other for other in known.muted if other != circle] + ([circle] if choice == "none" else [])
    if group is None:
        return
    note_group(player, group)
    subscribers = _subscribers(work, group)
    subscribers.users = [user for user in subscribers.users if user != player.id]
    if choice == "all":
        if len(subscribers.users) >= _MOST_SUBSCRIBERS:
            raise Refusal("too_many_subscribers", n=_MOST_SUBSCRIBERS)
        subscribers.users.append(player.id)
        work.add(subscribers)


def member_left(work: UnitOfWork, group: Group, user: int) -> None:
    """The buttons in their private chat must not lead back into the group."""
    for player in work.players([user]):
        if not {group.id, group.former_id}.isdisjoint(player.groups) and not has_left(work, user, group):
            work.get_or_add(Invitee(user)).gone_from.append(circle_of(group))
        _unsubscribe(work, group, user)
        for table in work.tables(group.tables):
            if table.lobby.guest(user):
                set_guest_state(table, user, "left")
                work.tell(LobbyChanged(table))


def forget_invitations(work: UnitOfWork, player: Player) -> None:
    """A lobby goes on knowing whom its host has removed, or this would be a way back in."""
    for group in work.groups(player.groups):
        _unsubscribe(work, group, player.id)
    for known in work.get_many(Invitee, [player.id]):
        for table in work.tables(known.lobbies):
            if table.stage == "lobby":
                guests = [
                    each for each in table.lobby.guests if each.user != player.id or each.state == "removed"
                ]
                table.lobby = replace(table.lobby, guests=tuple(guests))
                work.tell(LobbyChanged(table))
        work.delete(known)


def _subscribers(work: UnitOfWork, group: Group) -> Subscribers:
    return work.get(Subscribers, circle_of(group)) or Subscribers(circle_of(group))


def _unsubscribe(work: UnitOfWork, group: Group, user: int) -> None:
    subscribers = _subscribers(work, group)
    subscribers.users = [other for other in subscribers.users if other != user]
