"""Asking for a seat in a running game, answering that, and the change of hands."""

from msgspec.structs import replace

from tgbot.actions import live_messages
from tgbot.actions.lobby import invitations, seating
from tgbot.actions.lobby.namesakes import number_groups
from tgbot.actions.play import ending
from tgbot.actions.play.turns import advance, announce, end_decision, send_new_message
from tgbot.actions.refusal import Refusal
from tgbot.actions.seats import offers
from tgbot.actions.timing import briefings
from tgbot.model.group import Group
from tgbot.model.limits import DAY
from tgbot.model.messages.live_message import LiveMessage, live_id
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.takeover import SeatRequest, Takeover
from tgbot.model.unit_of_work import UnitOfWork

# `past_tables` forgets a table some time after its end, which for a running game is still to come.
_LONGER_THAN_ANY_GAME = 3650 * DAY


def check_newcomer(work: UnitOfWork, group: Group, table: Table, player: Player) -> None:
    if table.has_player(player.id):
        raise Refusal("seated_already")
    if player.id in (*table.users, *table.former_users):
        raise Refusal("held_cards")
    if not player.profile.reachable:
        raise Refusal("press_start_first")
    seating.check_table_count(work, player)
    seating.check_free(work, group, table.home.thread, player.id, table.live)


def check_open(table: Table, index: int, times_taken: int, now: float) -> None:
    """`times_taken` is as it was when the seat was offered."""
    if offers.times_taken(table, index) != times_taken:
        raise Refusal("seat_taken")
    if index not in offers.open_seats(table, now):
        raise Refusal("seat_not_open")


def ask(work: UnitOfWork, group: Group, table: Table, index: int, player: Player) -> None:
    requests = offers.standing_requests(table, work.now)
    for other in requests:
        if other.user == player.id and other.seat == index and other.declined:
            raise Refusal("seat_declined")
        if not other.declined and (other.seat == index or other.user == player.id):
            raise Refusal("you_have_asked") if other.user == player.id else Refusal("seat_asked_for")
    offers.review(work, table)
    host, profile = offers.present_host(table, work.now), player.profile
    request = SeatRequest(index, player.id, profile.first, profile.last, work.now, host)
    table.seat_requests = (*requests, request)
    player.past_tables[table.id] = work.now  # so that /forget finds the name
    seating.note_group(player, group)
    offers.show_offer(work, table, is_news=True)
    if host:
        live_messages.show(work, host, offers.QUESTION, table.id, anew=True)


def open_request(table: Table, index: int, user: int, now: float) -> SeatRequest:
    for request in offers.standing_requests(table, now):
        if (request.seat, request.user) == (index, user) and not request.declined:
            return request
    raise Refusal("request_settled")


def decline(work: UnitOfWork, table: Table, request: SeatRequest) -> None:
    table.seat_requests = tuple(
        replace(each, declined=True) if each == request else each for each in table.seat_requests
    )
    offers.review(work, table)


def agree(work: UnitOfWork, group: Group, table: Table, request: SeatRequest) -> bool:
    """False if whoever asked can no longer sit down, which ends their request."""
    player = work.player(request.user)
    if player and _can_sit(work, group, table, player):
        take_over(work, group, table, request.seat, player)
        return True
    offers.review(work, table)
    table.seat_requests = tuple(each for each in table.seat_requests if each != request)
    return False


def _can_sit(work: UnitOfWork, group: Group, table: Table, player: Player) -> bool:
    try:
        check_newcomer(work, group, table, player)
    except Refusal:
        return False
    return not invitations.has_left(work, player.id, group)


def take_over(work: UnitOfWork, group: Group, table: Table, index: int, player: Player) -> None:
    """The cards and the seat's figures stay. Its plan, its clock and its buttons go."""
    old = table.seats[index]
    name = old.profile.first, old.profile.last
    table.takeovers += (Takeover(index, old.user, *name, old.computer, table.journal),)
    table.seats[index] = TableSeat(
        player.id,
        player.profile,
        message_serial=old.message_serial,
        last_move=old.last_move,
        biggest_pickup=old.biggest_pickup,
        # Delivery tells the old holder's messages from the new one's by this, so it must be the later.
        joined=max(work.now, old.joined, table.dealt or 0) + 0.001,
        figures=old.figures,
    )
    player.tables.append(table.id)
    seating.note_group(player, group)
    number_groups(work, player)
    for former in work.players([old.user] if old.user else []):
        _see_off(work, table, former)
    if table.host in (None, old.user):
        ending.pass_on_host(table)
    table.active, table.warned = work.now, False
    announce(work, table, "taken_over", index)
    end_decision(work, table, index)
    send_new_message(work, table, index, "update")
    advance(work, table)


def _see_off(work: UnitOfWork, table: Table, former: Player) -> None:
    former.tables = [other for other in former.tables if other != table.id]
    former.past_tables[table.id] = work.now + _LONGER_THAN_ANY_GAME
    briefings.caught_up(work, former.id, table.id, seen=True, settled=True)
    live_messages.show(work, former.id, offers.SEAT_LOST, table.id, anew=True)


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
    if table.home.has_log and table.dealt:
        subjects = offers.SEAT_LOST, offers.QUESTION
        for live in work.get_many(LiveMessage, [live_id(user, subject, table.id) for subject in subjects]):
            work.delete(live)
