"""The next game of the people who have just played."""

from core.rules import MAX_SEATS
from tgbot.actions.actor import Actor, table_for, tables_in
from tgbot.actions.lobby import invitations, opening, seating
from tgbot.actions.lobby.dealing import do_what_is_due
from tgbot.actions.lobby.guests import (
    call_guests,
    check_member,
    lobbies_in,
)
from tgbot.actions.lobby.joining import Arrival
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, Owner, find_set, rematch_rules, with_rules
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_LONGEST_CHAIN = 20


def rematch(work: UnitOfWork, actor: Actor, table_id: str) -> Arrival:
    player, old = actor.player(work), table_for(work, actor, table_id, "too_old_for_a_rematch")
    is_outsider = actor.in_private and old.seat_of(player.id) is None
    if old.stage != "finished" or not old.home.has_result or is_outsider:
        raise Refusal("dead_button")
    check_member(work, actor, group := work.group_of(old))
    if running := _game_in_the_way(work, group, old, player.id):
        return Arrival(running, "playing")
    if (table := _lobby_to_join(work, group, old, player.id)) is None:
        arrival = Arrival(table := _open(work, actor, group, old), "opened")
    elif table.has_player(player.id):
        arrival = Arrival(table, "seated_already")
    else:
        seating.sit(work, actor, table)
        arrival = Arrival(table, "joined")
    _invite_the_others(work, group, old, table, player.id)
    if group and arrival.how == "opened":
        invitations.invite_subscribers(work, group, table)
    if actor.in_private and not (arrival.how == "seated_already" and table.lobby.guest(player.id)):
        call_guests(work, table, [player.id], "request")
    do_what_is_due(work, table)
    return arrival


def _open(work: UnitOfWork, actor: Actor, group: Group | None, old: Table) -> Table:
    """On the same terms, with the rule set as it is now."""
    player = actor.player(work)
    rules = rematch_rules(work, group, old) if group else _rules_among_friends(work, old, player)
    table = opening.open_table(work, group or player, old.home.thread, with_rules(old.terms, rules))
    table.rematch_of = old.id
    seating.sit(work, actor, table)
    for seat in old.seats:
        if seat.computer and len(table.seats) < MAX_SEATS:
            seating.seat_computer(work, table, seat.computer)
    return table


def _lobby_to_join(work: UnitOfWork, group: Group | None, old: Table, user: int | None) -> Table | None:
    """The rematch that somebody has opened already or, in a group, any lobby of the same pace."""
    for table in _latest_rematch(work, old, user):
        if table.stage == "lobby":
            return table
    lobbies = lobbies_in(work, group, old.home.thread, user) if group else []
    return next((table for table in lobbies if table.live == old.live), None)


def _game_in_the_way(work: UnitOfWork, group: Group | None, old: Table, user: int | None) -> Table | None:
    """A running game of this person's that the rematch would double."""
    if group:
        tables = [table for table in tables_in(work, group, old.home.thread) if table.live == old.live]
    else:
        tables = _latest_rematch(work, old, user)
    return next((table for table in tables if table.stage == "playing" and table.has_player(user)), None)


def _invite_the_others(work: UnitOfWork, group: Group | None, old: Table, table: Table, user: int) -> None:
    """Only a lobby that was opened as a rematch deals itself: another may be waiting for other people."""
    if old.rematch == table.id:
        return
    # The newest result must lead here too, when it was an older one that opened this lobby.
    for earlier in _finished_since(work, old, user):
        earlier.rematch = table.id
    users = [seat.user for seat in old.seats if seat.user and seat.in_group]
    invitations.invite(work, group, table, users, awaited=table.rematch_of is not None)


def _finished_since(work: UnitOfWork, old: Table, user: int | None) -> list[Table]:
    """This game, then each finished rematch of it that this person played."""
    games = [old]
    while len(games) < _LONGEST_CHAIN:
        following = work.table(games[-1].rematch) if games[-1].rematch else None
        if following is None or following.stage != "finished" or following.seat_of(user) is None:
            break
        games.append(following)
    return games


def _latest_rematch(work: UnitOfWork, old: Table, user: int | None) -> list[Table]:
    """If there is one."""
    return work.tables(filter(None, [_finished_since(work, old, user)[-1].rematch]))


def _rules_among_friends(work: UnitOfWork, old: Table, player: Player) -> ChosenRules:
    """The set may belong to any of them, since whoever taps Rematch becomes the host."""
    people = work.players(old.users)
    owners = (each for each in people if old.terms.rule_set and find_set(work, each, old.terms.rule_set))
    owner: Owner = next(owners, None) or next((each for each in people if each.id == old.host), player)
    return rematch_rules(work, owner, old)
