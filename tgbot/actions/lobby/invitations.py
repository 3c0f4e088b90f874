"""Inviting people to a lobby in private, and what they have said that they want to be invited to."""

from collections.abc import Iterable

from msgspec.structs import replace

from tgbot.actions.lobby.seating import is_free, note_group
from tgbot.actions.lobby.showing import (
    GUEST,
    PRESS_START,
    invitee,
    put_guest,
    refresh_lobby,
    send_lobby,
    set_guest_state,
)
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.invitations import Invitee, Subscribers, Wanted, circle_of
from tgbot.model.limits import DAY
from tgbot.model.lobby import Guest
from tgbot.model.messages.live_message import LiveMessage, live_id
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_MOST_SUBSCRIBERS = 100


def invite(work: UnitOfWork, group: Group | None, table: Table, users: Iterable[int], awaited: bool) -> None:
    """Only those who could join and want to be asked, and each once. The lobby waits for the `awaited`."""
    circle, players = circle_of(group), work.players(users)
    known = work.get_many(Invitee, [player.id for player in players])
    work.get_many(LiveMessage, [live_id(player.id, GUEST, table.id) for player in players])  # in one fetch
    unwilling = {each.id for each in known if circle in each.muted or circle in each.gone_from}
    for player in players:
        guest, profile = table.lobby.guest(player.id), player.profile
        if player.id in unwilling or not profile.reachable or table.seat_of(player.id) is not None:
            continue
        if group and not is_free(work, group, table.home.thread, player.id, table.live):
            continue
        if awaited and (guest is None or guest.state == "invited"):
            put_guest(table, replace(guest or Guest(player.id), awaited_as=(profile.first, profile.last)))
        if guest is None:
            send_lobby(work, table, player.id, "invitation")
    refresh_lobby(work, table)


def invite_subscribers(work: UnitOfWork, group: Group, table: Table) -> None:
    invite(work, group, table, _subscribers(work, group).users, awaited=False)


def decline(work: UnitOfWork, table: Table, user: int) -> None:
    if table.seat_of(user) is not None:
        raise Refusal("seated_already")
    guest = table.lobby.guest(user)
    if guest and guest.state == "invited":
        set_guest_state(table, user, "declined")
    refresh_lobby(work, table)


def may_ring(work: UnitOfWork, user: int, circle: int) -> bool:
    known = work.get(Invitee, user)
    return known is None or work.now - known.rung.get(circle, 0) >= DAY


def note_ring(work: UnitOfWork, user: int, circle: int) -> None:
    for known in work.get_many(Invitee, [user]):
        known.rung = {other: at for other, at in known.rung.items() if work.now - at < DAY} | {
            circle: work.now
        }


def wanted(work: UnitOfWork, user: int, group: Group | None) -> Wanted:
    if group and user in _subscribers(work, group).users:
        return "all"
    known = work.get(Invitee, user)
    return "none" if known and circle_of(group) in known.muted else "rematches"


def choose(work: UnitOfWork, player: Player, group: Group | None, choice: Wanted) -> None:
    known, circle = invitee(work, player.id), circle_of(group)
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


def has_left(work: UnitOfWork, user: int, group: Group) -> bool:
    known = work.get(Invitee, user)
    return known is not None and circle_of(group) in known.gone_from


def member_left(work: UnitOfWork, group: Group, user: int) -> None:
    """The buttons in their private chat must not lead back into the group."""
    for player in work.players([user]):
        if not {group.id, group.former_id}.isdisjoint(player.groups) and not has_left(work, user, group):
            invitee(work, user).gone_from.append(circle_of(group))
        _unsubscribe(work, group, user)
        for table in work.tables(group.tables):
            if table.lobby.guest(user):
                set_guest_state(table, user, "left")
                refresh_lobby(work, table)


def member_returned(work: UnitOfWork, group: Group, user: int) -> None:
    for known in work.get_many(Invitee, [user]):
        known.gone_from = [other for other in known.gone_from if other != circle_of(group)]


def forget_invitations(work: UnitOfWork, player: Player) -> None:
    """A lobby goes on knowing whom its host has removed, or this would be a way back in."""
    for group in work.groups(player.groups):
        _unsubscribe(work, group, player.id)
    for known in work.get_many(Invitee, [player.id]):
        messages = [live_id(player.id, GUEST, table_id) for table_id in known.lobbies]
        for table in work.tables(known.lobbies):
            if table.stage == "lobby":
                guests = [
                    each for each in table.lobby.guests if each.user != player.id or each.state == "removed"
                ]
                mentioned = [user for user in table.lobby.mentioned if user != player.id]
                table.lobby = replace(table.lobby, guests=tuple(guests), mentioned=tuple(mentioned))
                refresh_lobby(work, table)
            # One that has been posted is taken out of the group by its own delivery.
            request = work.get(LiveMessage, live_id(table.home.chat, PRESS_START, f"{table.id}:{player.id}"))
            if request and request.message is None:
                work.delete(request)
        for document in (known, *work.get_many(LiveMessage, messages)):
            work.delete(document)


def _subscribers(work: UnitOfWork, group: Group) -> Subscribers:
    return work.get(Subscribers, circle_of(group)) or Subscribers(circle_of(group))


def _unsubscribe(work: UnitOfWork, group: Group, user: int) -> None:
    subscribers = _subscribers(work, group)
    subscribers.users = [other for other in subscribers.users if other != user]
