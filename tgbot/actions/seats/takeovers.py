"""Asking for a seat in a running game, answering that, and the change of hands."""

from typing import Literal

from msgspec.structs import replace

from tgbot.actions.actor import Actor, tables_here
from tgbot.actions.league.labels import give_labels, name_in
from tgbot.actions.lobby import seating
from tgbot.actions.lobby.guests import (
    check_member,
    has_left,
    note_group,
)
from tgbot.actions.lobby.namesakes import number_groups
from tgbot.actions.play import ending
from tgbot.actions.play.moves import running_table
from tgbot.actions.play.turns import advance, announce, end_decision
from tgbot.actions.refusal import Refusal
from tgbot.actions.seats import offers
from tgbot.model.events import (
    SeatRequested,
    SeatTakenOver,
)
from tgbot.model.group import Group
from tgbot.model.limits import DAY
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest, Takeover
from tgbot.model.unit_of_work import UnitOfWork

# `past_tables` forgets a table some time after its end, which for a running game is still to come.
_LONGER_THAN_ANY_GAME = 3650 * DAY


def _check_newcomer(work: UnitOfWork, group: Group, table: Table, player: Player) -> None:
    if table.has_player(player.id):
        raise Refusal("seated_already")
    if player.id in (*table.users, *table.former_users):
        raise Refusal("held_cards")
    if not player.profile.reachable:
        raise Refusal("press_start_first")
    seating.check_table_count(work, player)
    if not _live_lobbies_of(work, table, player):
        seating.check_free(work, group, table.home.thread, player.id, table.live)


def _live_lobbies_of(work: UnitOfWork, table: Table, player: Player) -> list[Table]:
    """Those that a seat at this table takes them out of, as nobody plays two live games at once."""
    lobbies = (
        each for each in work.tables(player.tables) if each.stage == "lobby" and each.home == table.home
    )
    return [each for each in lobbies if table.live and each.live and not each.lobby.roll_call]


def game_with_a_seat(work: UnitOfWork, actor: Actor) -> Table | None:
    """A running game here in which the actor could take over from somebody."""
    tables = [] if actor.in_private else tables_here(work, actor)
    others = (table for table in tables if actor.user not in (*table.users, *table.former_users))
    return next((table for table in others if offers.open_seats(table, work.now)), None)


def game_to_join(work: UnitOfWork, actor: Actor) -> Table | None:
    """What a wish to join means, unless a lobby is waiting for the actor: a running game that they missed."""
    tables = tables_here(work, actor)
    for table in (table for table in tables if table.stage == "lobby"):
        if not table.has_player(actor.user) or table.lobby.roll_call == "made":
            return None
    if game := game_with_a_seat(work, actor):
        return game
    return None if any(table.has_player(actor.user) for table in tables) else next(iter(tables), None)


def seat_before_a_new_game(work: UnitOfWork, actor: Actor) -> Table | None:
    """A newcomer may rather sit down at once than open a lobby and wait."""
    tables = [] if actor.in_private else tables_here(work, actor)
    is_new = not any(table.stage == "lobby" or table.has_player(actor.user) for table in tables)
    return game_with_a_seat(work, actor) if is_new else None


def check_latecomer(work: UnitOfWork, actor: Actor, table: Table) -> None:
    if table.has_player(actor.user):
        raise Refusal("seated_already")
    check_member(work, actor, work.group_of(table))


def take_seat(
    work: UnitOfWork, actor: Actor, table_id: str, index: int, times_taken: int
) -> Literal["taken", "asked", "unreachable"]:
    """A computer's seat is theirs at once. `times_taken` is as it was when the seat was offered."""
    player, table = actor.player(work), running_table(work, actor, table_id)
    if (group := work.group_of(table)) is None or index not in range(len(table.seats)):
        raise Refusal("dead_button")
    check_member(work, actor, group)
    if table.times_taken(index) != times_taken:
        raise Refusal("seat_taken")
    if index not in offers.open_seats(table, work.now):
        raise Refusal("seat_not_open")
    note_group(player, group)  # which lets them into the private chat of a private bot
    if not player.profile.reachable:
        return "unreachable"
    _check_newcomer(work, group, table, player)
    if table.seats[index].computer:
        _take_over(work, table, index, player)
        return "taken"
    _ask(work, group, table, index, player)
    return "asked"


def answer_request(work: UnitOfWork, actor: Actor, table_id: str, index: int, user: int, agree: bool) -> bool:
    """Whether the seat has changed hands. It has not if whoever asked can no longer sit down."""
    table = running_table(work, actor, table_id)
    if (group := work.group_of(table)) is None:
        raise Refusal("dead_button")
    standing = (each for each in offers.standing_requests(table, work.now) if not each.declined)
    if (
        request := next((each for each in standing if (each.seat, each.user) == (index, user)), None)
    ) is None:
        raise Refusal("request_settled")
    _check_may_answer(actor, table, work.now)
    if agree and (player := work.player(user)) and _can_sit(work, group, table, player):
        _take_over(work, table, index, player)
        return True
    offers.review(work, table)
    others = tuple(each for each in table.seat_requests if each != request)
    table.seat_requests = others if agree else (*others, replace(request, declined=True))
    return False


def _check_may_answer(actor: Actor, table: Table, now: float) -> None:
    host, seat = offers.present_host(table, now), table.seat_of(actor.user)
    is_player = seat is not None and table.seats[seat].in_group and seat not in table.game.resigned
    if host is not None and actor.user != host:
        raise Refusal("host_only")
    if host is None and not (is_player or actor.runs(None)):
        raise Refusal("player_or_admin_only")


def _ask(work: UnitOfWork, group: Group, table: Table, index: int, player: Player) -> None:
    requests = offers.standing_requests(table, work.now)
    for other in requests:
        if other.user == player.id and other.seat == index and other.declined:
            raise Refusal("seat_declined")
        if not other.declined and (other.seat == index or other.user == player.id):
            raise Refusal("you_have_asked") if other.user == player.id else Refusal("seat_asked_for")
    offers.review(work, table)
    give_labels(work, group, [player])
    host, name = offers.present_host(table, work.now), name_in(player, group.first_id)
    request = SeatRequest(index, player.id, *name, work.now, host)
    table.seat_requests = (*requests, request)
    player.past_tables[table.id] = work.now  # so that /forget finds the name
    work.tell(SeatRequested(table, request))


def _can_sit(work: UnitOfWork, group: Group, table: Table, player: Player) -> bool:
    try:
        _check_newcomer(work, group, table, player)
    except Refusal:
        return False
    return not has_left(work, player.id, group)


def _take_over(work: UnitOfWork, table: Table, index: int, player: Player) -> None:
    """The cards and the seat's figures stay. Its plan, its clock and its buttons go."""
    for lobby in _live_lobbies_of(work, table, player):
        seating.unseat(work, lobby, player)
    old = table.seats[index]
    name = old.profile.first, old.profile.last
    table.takeovers += (Takeover(index, old.user, *name, old.computer, table.journal),)
    table.seats[index] = TableSeat(
        player.id,
        player.profile,
        last_move=old.last_move,
        biggest_pickup=old.biggest_pickup,
        # Delivery tells the old holder's messages from the new one's by this, so it must be the later.
        joined=max(work.now, old.joined, table.dealt or 0) + 0.001,
        figures=old.figures,
    )
    player.tables.append(table.id)
    number_groups(work, player)
    for former in work.players([old.user] if old.user else []):
        former.tables = [other for other in former.tables if other != table.id]
        former.past_tables[table.id] = work.now + _LONGER_THAN_ANY_GAME
    table.active, table.warned = work.now, False
    announce(work, table, "taken_over", index)
    if table.host is None:
        ending.pass_on_host(table)
    elif table.host == old.user:
        ending.hand_over(work, table)
    end_decision(work, table, index)
    work.tell(SeatTakenOver(table, index, old))
    advance(work, table)


def forget_holder(work: UnitOfWork, table: Table, user: int) -> None:
    """Take a person out of the seats that they once held, asked for, or were asked about."""
    if user in table.former_users:
        table.takeovers = tuple(
            Takeover(each.seat, place=each.place) if each.user == user else each for each in table.takeovers
        )
    offers.review(work, table)
    table.seat_requests = tuple(
        replace(each, host=None) if each.host == user else each
        for each in table.seat_requests
        if each.user != user
    )
