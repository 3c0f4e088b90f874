"""The next game of the people who have just played."""

from msgspec.structs import replace

from core.rules import MAX_SEATS
from tgbot.actions.actor import Actor, table_for, tables_in
from tgbot.actions.lobby import invitations, opening, seating
from tgbot.actions.lobby.dealing import do_what_is_due
from tgbot.actions.lobby.guests import (
    call_guests,
    check_member,
    has_left,
    lobbies_in,
    note_lobby,
)
from tgbot.actions.lobby.joining import Arrival, Wishes
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, Owner, find_set, rematch_rules, with_rules
from tgbot.model.events import LobbyChanged
from tgbot.model.group import Group
from tgbot.model.lobby import Guest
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
    _invite_the_others(work, actor, group, old, table)
    if group and arrival.how == "opened":
        invitations.invite_the_group(work, actor, group, table)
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
    if not group:
        table.style = replace(table.style, game=old.style.game)
    opening.count_opening(work, player.id)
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
    return next((table for table in lobbies if Wishes(clocks=(old.clock,)).would_suit(table)), None)


def _game_in_the_way(work: UnitOfWork, group: Group | None, old: Table, user: int) -> Table | None:
    """A running game of this person's that the rematch would double, or that leaves them no room for it."""
    tables = _latest_rematch(work, old, user)
    if group:
        is_free = seating.is_free(work, group, old.home.thread, user, old.live)
        alike = (table for table in tables_in(work, group, old.home.thread) if table.live == old.live)
        tables += [table for table in alike if not is_free or set(old.users) <= set(table.users)]
        if any(table.stage == "lobby" and table.has_player(user) for table in tables):
            return None
    return next((table for table in tables if table.stage == "playing" and table.has_player(user)), None)


def _invite_the_others(work: UnitOfWork, actor: Actor, group: Group | None, old: Table, table: Table) -> None:
    """Only a lobby that was opened as a rematch deals itself: another may be waiting for other people."""
    # A table of a split lobby may have been still playing when the others were invited.
    was_missed = old.dealt_with and any(guest.user == actor.user for guest in table.lobby.not_invited)
    if old.rematch == table.id and not was_missed:
        return
    is_a_repeat = any(each.dealt is None for each in _latest_rematch(work, old, actor.user))
    games = [old, *work.tables(old.dealt_with)]
    # The newest result must lead here too, when it was an older one that opened this lobby.
    for earlier in (*_finished_since(work, old, actor.user), *games):
        earlier.rematch = table.id
    seats = {seat.user: seat for game in games for seat in game.seats if seat.user and seat.in_group}
    if not is_a_repeat or invitations.spend_a_call(work, actor, group):
        invitations.invite(work, group, table, seats, awaited=table.rematch_of is not None)
    missed = [
        Guest(user, awaited_as=(seat.label, "") if seat.label else (seat.profile.first, seat.profile.last))
        for user, seat in seats.items()
        if table.seat_of(user) is None
        and not table.lobby.guest(user)
        and not (group and has_left(work, user, group))
    ]
    table.lobby = replace(table.lobby, not_invited=tuple(missed))
    for guest in missed:
        note_lobby(work, guest.user, table)
    work.tell(LobbyChanged(table))


def _finished_since(work: UnitOfWork, old: Table, user: int | None) -> list[Table]:
    """This game, then each finished rematch of it that this person played."""
    games = [old]
    while len(games) < _LONGEST_CHAIN:
        following = next(iter(_rematch_of(work, games[-1], user)), None)
        if following is None or following.stage != "finished" or following.seat_of(user) is None:
            break
        games.append(following)
    return games


def _latest_rematch(work: UnitOfWork, old: Table, user: int | None) -> list[Table]:
    """If there is one."""
    return _rematch_of(work, _finished_since(work, old, user)[-1], user)


def _rematch_of(work: UnitOfWork, game: Table, user: int | None) -> list[Table]:
    """If there is one. Of one that was split, this person's table."""
    found = work.tables(filter(None, [game.rematch]))
    others = work.tables(other for table in found for other in table.dealt_with)
    return [table for table in others if user in table.users] or found


def _rules_among_friends(work: UnitOfWork, old: Table, player: Player) -> ChosenRules:
    """The set may belong to any of them, since whoever taps Rematch becomes the host."""
    people = work.players(old.users)
    owners = (each for each in people if old.terms.rule_set and find_set(work, each, old.terms.rule_set))
    owner: Owner = next(owners, None) or next((each for each in people if each.id == old.host), player)
    return rematch_rules(work, owner, old)
