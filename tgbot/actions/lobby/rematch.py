"""The next game of the people who have just played."""

from core.rules import MAX_SEATS
from tgbot.actions.lobby import invitations, opening, seating
from tgbot.actions.rules.sets import ChosenRules, Owner, find_set, rematch_rules, use_rules
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_LONGEST_CHAIN = 20


def lobby_to_join(work: UnitOfWork, group: Group | None, old: Table, user: int | None) -> Table | None:
    """The rematch that somebody has opened already or, in a group, any lobby of the same pace."""
    for table in _latest_rematch(work, old, user):
        if table.stage == "lobby":
            return table
    lobbies = opening.lobbies_in(work, group, old.home.thread, user) if group else []
    return next((table for table in lobbies if table.live == old.live), None)


def game_in_the_way(work: UnitOfWork, group: Group | None, old: Table, user: int | None) -> Table | None:
    """A running game of this person's that the rematch would double."""
    if group:
        tables = [
            table for table in opening.tables_in(work, group, old.home.thread) if table.live == old.live
        ]
    else:
        tables = _latest_rematch(work, old, user)
    return next((table for table in tables if table.stage == "playing" and table.has_player(user)), None)


def open_rematch(work: UnitOfWork, group: Group | None, old: Table, player: Player) -> Table:
    """On the same terms, with the rule set as it is now. Nobody but `player` is seated yet."""
    rules = rematch_rules(work, group, old) if group else _rules_among_friends(work, old, player)
    if group:
        table = opening.open_table(work, group, old.home.thread, rules.rules, old.clock)
    else:
        table = opening.open_by_invitation(work, player, rules.rules, old.clock)
    use_rules(table, rules)
    table.rematch_of, table.brisk, table.short = old.id, old.brisk, old.short
    seating.join(work, group, table, player)
    for seat in old.seats:
        if seat.computer and len(table.seats) < MAX_SEATS:
            seating.add_computer(work, table, seat.computer)
    return table


def invite_the_others(work: UnitOfWork, group: Group | None, old: Table, table: Table, user: int) -> None:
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
    owners = (each for each in people if old.rule_set and find_set(work, each, old.rule_set))
    owner: Owner = next(owners, None) or next((each for each in people if each.id == old.host), player)
    return rematch_rules(work, owner, old)
