"""Inviting people to a lobby in private, and what they have said that they want to be invited to."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.league.labels import name_in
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
    Announced,
    GameFinished,
    LobbyChanged,
)
from tgbot.model.group import Group
from tgbot.model.invitations import FRIENDS, Invitee, Subscribers, Wanted, circle_of, in_the_last_day
from tgbot.model.limits import DAY
from tgbot.model.lobby import Guest
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

_MOST_SUBSCRIBERS = 100  # and the most who are told of one game
_RECENT_FOR = 30 * DAY
_CALLS_A_DAY = 3  # how many of one person's lobbies invite a whole group, or the same players again
_GROUPS_CALLS_A_DAY = 20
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
        if (
            group
            and not table.lobby.roll_call
            and not is_free(work, group, table.home.thread, player.id, table.live)
        ):
            continue
        if awaited and (guest is None or guest.state == "invited"):
            put_guest(table, replace(guest or Guest(player.id), awaited_as=name_in(player, circle)))
        if guest is None:
            invited.append(player.id)
    call_guests(work, table, invited, "invitation")
    work.tell(LobbyChanged(table))


def invite_the_group(work: UnitOfWork, actor: Actor, group: Group, table: Table) -> None:
    known = [*table.users, *(guest.user for guest in table.lobby.guests)]
    if users := call_the_group(work, actor, group, but=known):
        invite(work, group, table, users, awaited=False)


def call_the_group(work: UnitOfWork, actor: Actor, group: Group, but: Collection[int]) -> list[int]:
    """Whom to tell of a new game: those who have asked, and those who have played lately and not said stop.

    Nobody, if the actor or the group has used up the day's calls.
    """
    subscribers, recent = _subscribers(work, group), _recent_players(work, group)
    unwilling = {
        each.id
        for each in work.get_many(Invitee, recent)
        if group.first_id in (*each.rematches_only, *each.muted, *each.gone_from)
    }
    users = dict.fromkeys([*subscribers.users, *(user for user in recent if user not in unwilling)])
    others, calls = [user for user in users if user not in but], in_the_last_day(subscribers.calls, work.now)
    if not (others and len(calls) < _GROUPS_CALLS_A_DAY and spend_a_call(work, actor, group)):
        return []
    subscribers.calls = [*calls, work.now]
    work.add(subscribers)
    return others[:_MOST_SUBSCRIBERS]


def spend_a_call(work: UnitOfWork, actor: Actor, group: Group | None) -> bool:
    """False if they have none left today."""
    if actor.user is None:
        return True
    known, circle = work.get_or_add(Invitee(actor.user)), circle_of(group)
    known.calls = {
        key: kept for key, times in known.calls.items() if (kept := in_the_last_day(times, work.now))
    }
    if has_one := len(known.calls.get(circle, ())) < _CALLS_A_DAY:
        known.calls.setdefault(circle, []).append(work.now)
    return has_one


def _recent_players(work: UnitOfWork, group: Group) -> list[int]:
    """The latest first. The last game stands in for the list that older releases did not keep."""
    played = _subscribers(work, group).played or {
        user: table.active for table in work.tables(filter(None, [group.last_game])) for user in table.users
    }
    return [user for user in reversed(played) if work.now - played[user] < _RECENT_FOR]


@on(Announced)
def _dealt(work: UnitOfWork, announced: Announced) -> None:
    if announced.announcement == "dealt":
        _note_players(work, GameFinished(announced.table))


@on(GameFinished)
def _note_players(work: UnitOfWork, game: GameFinished) -> None:
    if group := work.group_of(game.table):
        kept = work.get_or_add(Subscribers(group.first_id))
        seats = (seat for seat in game.table.seats if seat.in_group and not seat.on_autopilot)
        users = {seat.user: work.now for seat in seats if seat.user}
        others = [(u, at) for u, at in kept.played.items() if u not in users and work.now - at < _RECENT_FOR]
        kept.played = dict([*others, *users.items()][-_MOST_SUBSCRIBERS:])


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
    known = work.get(Invitee, user) or Invitee(user)
    if circle_of(group) in known.muted:
        return "none"
    return "recent" if group and circle_of(group) not in known.rematches_only else "rematches"


def hears_of_new_games(work: UnitOfWork, user: int, group: Group) -> bool:
    choice = wanted(work, user, group)
    return choice == "all" or (choice == "recent" and user in _recent_players(work, group))


def _choose(work: UnitOfWork, player: Player, group: Group | None, choice: Wanted) -> None:
    known, circle = work.get_or_add(Invitee(player.id)), circle_of(group)
    known.muted = [other for other in known.muted if other != circle] + ([circle] if choice == "none" else [])
    if group is None:
        return
    others = [other for other in known.rematches_only if other != circle]
    known.rematches_only = others + ([circle] if choice == "rematches" else [])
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
                others = tuple(each for each in table.lobby.not_invited if each.user != player.id)
                table.lobby = replace(table.lobby, guests=tuple(guests), not_invited=others)
                work.tell(LobbyChanged(table))
        work.delete(known)


def _subscribers(work: UnitOfWork, group: Group) -> Subscribers:
    return work.get(Subscribers, circle_of(group)) or Subscribers(circle_of(group))


def _unsubscribe(work: UnitOfWork, group: Group, user: int) -> None:
    subscribers = _subscribers(work, group)
    subscribers.users = [other for other in subscribers.users if other != user]
    subscribers.played.pop(user, None)
