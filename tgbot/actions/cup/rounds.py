"""Dealing a cup's rounds, their deadlines, and its end. A last move only notes its table's points."""

from msgspec.structs import replace

from core.rules import MIN_SEATS
from core.view import view
from tgbot.actions.cup.standings import draw, points_for, table_sizes
from tgbot.actions.league.documents import open_all
from tgbot.actions.league.places import shared_places
from tgbot.actions.lobby.dealing import start_game
from tgbot.actions.lobby.opening import new_table_id
from tgbot.actions.play import ending
from tgbot.actions.play.turns import announce
from tgbot.actions.timers import when_due
from tgbot.actions.timing import awake
from tgbot.actions.timing.clock import is_due
from tgbot.model.cup import Cup, CupChanged, CupList, Entrant, EntrantsTold, InvitationsChanged, Match, Round
from tgbot.model.events import SeatChanged, TableEnded
from tgbot.model.group import Group
from tgbot.model.home import CupRound, Home
from tgbot.model.limits import HOUR, MINUTE, TIMEOUTS_TO_AUTOPILOT
from tgbot.model.lobby import LobbyTimer
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

_BREAK, _BEFORE_THE_END = 20, 5  # seconds in which the last table gets its result
_FOR_THE_STAND_INS = HOUR  # they need seconds. A table that is still not over by then is damaged.


def ready_players(work: UnitOfWork, cup: Cup) -> list[Player]:
    """Those whom a round would deal in."""
    return [player for player in work.players(cup.staying) if player.profile.reachable]


def start(work: UnitOfWork, cup: Cup) -> None:
    cup.stage, cup.next_round_at = "playing", work.now
    _end_invitations(work, cup)


def _end_invitations(work: UnitOfWork, cup: Cup) -> None:
    work.tell(InvitationsChanged(cup, cup.invited))
    cup.invited = []


@when_due(Cup)
def _on_timer(work: UnitOfWork, cup: Cup) -> None:
    if not is_due(cup.due_at(), work.now):
        return
    if cup.stage == "signup":
        call_off(work, cup)
    elif cup.next_round_at:
        _go_on(work, cup)
    elif cup.rounds[-1].is_out_of_time:
        for match in cup.rounds[-1].running:
            _note_points(work, cup, match, [0] * len(match.entrants))
    else:
        _call_time(work, cup)


def _go_on(work: UnitOfWork, cup: Cup) -> None:
    group, players = work.group(cup.group), ready_players(work, cup)
    if group and cup.has_rounds_to_deal and len(players) >= MIN_SEATS:
        _deal_round(work, cup, group, players)
    elif any(any(match.points or ()) for match in cup.matches):
        _finish(work, cup)
    else:
        call_off(work, cup)


def _deal_round(work: UnitOfWork, cup: Cup, group: Group, players: list[Player]) -> None:
    """All its tables in one commit with the cup, which is what makes it happen exactly once."""
    ids = [new_table_id(work) for _ in table_sizes(len(players))]
    work.get_many(LobbyTimer, ids)  # each deal looks for its own, and every fetch would start this again
    entrants = {each.user: index for index, each in enumerate(cup.entrants)}
    player_of = {entrants[player.id]: player for player in players}
    tables, ends = draw(cup, list(player_of), work.random), work.now + cup.round_length
    cup.rounds.append(dealt := Round([Match(each, []) for each in ids], ends, work.now))
    cup.next_round_at = None
    home = Home("group", group.id, cup=CupRound(cup.id, cup.name, len(cup.rounds), ends))
    for number, (match, seated) in enumerate(zip(dealt.matches, tables, strict=True), 1):
        work.add(table := Table(match.table, home, number, group.style, cup.terms, work.now))
        for each in seated:
            _seat(work, table, player_of[each], cup.entrants[each])
        announce(work, table, "round_ends", until=ends)
        start_game(work, table)
        match.entrants = [entrants[seat.user] for seat in table.seats]
        for index, seat in enumerate(table.seats):
            if seat.on_autopilot and table.has_player(seat.user):
                announce(work, table, "autopilot", index)
    work.tell(CupChanged(cup, is_news=True))


def _seat(work: UnitOfWork, table: Table, player: Player, entrant: Entrant) -> None:
    """Someone who has fallen silent is waited for once. After a whole game of silence, not at all."""
    table.seats.append(seat := TableSeat(player.id, player.profile, joined=work.now))
    player.tables.append(table.id)
    if player.timed_out:
        seat.timeouts = TIMEOUTS_TO_AUTOPILOT if entrant.was_absent else TIMEOUTS_TO_AUTOPILOT - 1


@on(TableEnded)
def _table_ended(work: UnitOfWork, ended: TableEnded) -> None:
    table = ended.table
    cup = _cup_of(work, table)
    match = next((each for each in cup.rounds[-1].running if each.table == table.id), None) if cup else None
    if cup is None or match is None:
        return
    points = [0] * len(table.seats)
    if table.stage == "finished":
        earned = zip(table.seats, points_for(shared_places(view(table.game))), strict=True)
        points = [each if seat.user and not seat.figures.by_stand_in else 0 for seat, each in earned]
    if cup.has_rounds_to_deal:
        _note_the_absent(work, cup, table)
    _note_points(work, cup, match, points)


def about_to_be_dealt(work: UnitOfWork, ended: Table) -> list[int]:
    """Those who stay for the next round, if this table was its round's last."""
    cup = _cup_of(work, ended)
    return list(cup.staying) if cup and cup.next_round_at and cup.has_rounds_to_deal else []


def _note_the_absent(work: UnitOfWork, cup: Cup, table: Table) -> None:
    for player in work.players(table.users):
        seat = table.seats[table.seat_of(player.id) or 0]
        if entrant := cup.entrant(player.id):
            entrant.was_absent = seat.figures.by_stand_in and seat.last_own < 0
            player.timed_out |= entrant.was_absent  # so that their next tap, anywhere, shows them to be back


def _note_points(work: UnitOfWork, cup: Cup, match: Match, points: list[int]) -> None:
    match.points, cup.active = points, work.now
    if not cup.running_tables:
        cup.next_round_at = work.now + (_BREAK if cup.has_rounds_to_deal else _BEFORE_THE_END)
    work.tell(CupChanged(cup))


def _call_time(work: UnitOfWork, cup: Cup) -> None:
    """Time in which the bot could take no moves is given back first."""
    latest = cup.rounds[-1]
    ends = awake.after(latest.counted_to, latest.ends - latest.counted_to, work.source.outages())
    if ends > work.now + MINUTE:
        _put_off(work, cup, ends)
        return
    latest.is_out_of_time, latest.ends = True, work.now + _FOR_THE_STAND_INS
    for table in work.tables(cup.running_tables):
        _set_round(table, is_over=True)
        announce(work, table, "round_over")
        table.resume_at = work.now  # each is played out on its own timer, so that other games get their turn
    work.tell(CupChanged(cup))


def restored(work: UnitOfWork, cup: Cup) -> None:
    """The backup may be days old, so the sign-up or the round has its full time again."""
    cup.active = work.now
    if cup.running_tables and not cup.rounds[-1].is_out_of_time:
        _put_off(work, cup, work.now + cup.round_length)
    else:
        work.tell(CupChanged(cup, is_news=True))


def _put_off(work: UnitOfWork, cup: Cup, ends: float) -> None:
    cup.rounds[-1].ends, cup.rounds[-1].counted_to = ends, work.now
    for table in work.tables(cup.running_tables):
        _set_round(table, ends=ends)
        announce(work, table, "round_ends", until=ends)
        for index in table.game.still_in:
            work.tell(SeatChanged(table, index))
    work.tell(CupChanged(cup, is_news=True))


def _set_round(table: Table, **fields: object) -> None:
    assert table.home.cup
    table.home = replace(table.home, cup=replace(table.home.cup, **fields))


def _cup_of(work: UnitOfWork, table: Table) -> Cup | None:
    """While it runs. A damaged one does not stop its games."""
    cups = work.get_many(Cup, [table.home.cup.id] if table.home.cup else [])
    return next((cup for cup in cups if cup.stage == "playing" and cup.rounds), None)


def _finish(work: UnitOfWork, cup: Cup) -> None:
    cup.stage, cup.active, cup.next_round_at = "finished", work.now, None
    played = {index for match in cup.matches for index in match.entrants}
    for index, entrant in enumerate(cup.entrants):
        if index not in played:
            unlist(work, cup, entrant.user)
            entrant.user = None
    cup.host = None
    for cups in open_all(work, map(CupList, [cup.group, *cup.users])):
        cups.unfinished = [other for other in cups.unfinished if other != cup.id]
        cups.finished.append(cup.id)
    work.tell(CupChanged(cup, is_news=True))
    work.tell(EntrantsTold(cup, cup.users))


def call_off(work: UnitOfWork, cup: Cup) -> None:
    """Games that were finished still count in the league."""
    tables = work.tables(cup.running_tables)
    cup.stage, cup.active, cup.next_round_at, cup.host = "cancelled", work.now, None, None
    for table in tables:
        ending.close(work, table, "cancelled")
    _end_invitations(work, cup)
    unlist(work, cup, cup.group)
    if not cup.rounds:
        unlist(work, cup, *cup.users)
        cup.entrants = []
    work.tell(CupChanged(cup, is_news=bool(cup.rounds)))
    work.tell(EntrantsTold(cup, cup.users))


def unlist(work: UnitOfWork, cup: Cup, *owners: int | None) -> None:
    for cups in work.get_many(CupList, filter(None, owners)):
        cups.unfinished = [other for other in cups.unfinished if other != cup.id]
        if not (cups.unfinished or cups.finished):
            work.delete(cups)
