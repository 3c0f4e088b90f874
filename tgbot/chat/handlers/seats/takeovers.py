"""Latecomers, and the seats that they take over."""

from typing import Literal

from tgbot.actions.lobby import seating
from tgbot.actions.lobby.opening import group_of
from tgbot.actions.play.moves import running_table
from tgbot.actions.refusal import Refusal
from tgbot.actions.seats import offers, takeovers
from tgbot.chat.buttons.seats import AnswerSeatRequest, TakeSeat
from tgbot.chat.handlers.lobby.access import check_member
from tgbot.chat.handlers.lookup import tables_here
from tgbot.chat.handlers.people.settings import ask_for_zone_once
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.model.table import Table
from tgbot.wording.language import N_


def game_to_join(request: Request) -> Table | None:
    """For /join where no lobby is open: a running game that the sender is not in, with a seat if any has."""
    tables = tables_here(request)
    if any(table.stage == "lobby" or table.has_player(request.user) for table in tables):
        return None
    return max(tables, key=lambda table: bool(offers.open_seats(table, request.work.now)), default=None)


def greet_latecomer(request: Request, table: Table) -> None:
    if table.has_player(request.user):
        raise Refusal("seated_already")
    check_member(request, request.group)
    offers.show_offer(request.work, table, is_news=request.origin.tapped is None)
    if request.origin.tapped is not None:
        request.tell(N_("The cards have been dealt already. My message below says what you can do."))


@on_tap(TakeSeat)
def take_tap(request: Request, table_id: str, seat: int, times_taken: int) -> None:
    work, group, player = request.work, request.group, request.player
    table = running_table(work, request.table_here(table_id).id)
    if seat not in range(len(table.seats)):
        raise dead_button()
    check_member(request, group)
    takeovers.check_open(table, seat, times_taken, work.now)
    if not player.profile.reachable:
        seating.note_group(player, group)  # which lets them into the private chat of a private bot
        request.open_private_chat("seat")
        return
    takeovers.check_newcomer(work, group, table, player)
    if table.seats[seat].computer:
        takeovers.take_over(work, group, table, seat, player)
        request.tell(N_("The seat is yours. Your cards are in our private chat."))
    else:
        takeovers.ask(work, group, table, seat, player)
        request.tell(N_("I have asked. I will write to you if you get the seat."))
    ask_for_zone_once(request)


@on_tap(AnswerSeatRequest)
def answer_tap(request: Request, table_id: str, seat: int, user: int, answer: Literal["yes", "no"]) -> None:
    work = request.work
    table = running_table(work, table_id if request.origin.in_private else request.table_here(table_id).id)
    if (group := group_of(work, table)) is None:
        raise dead_button()
    asked = takeovers.open_request(table, seat, user, work.now)
    _check_may_answer(request, table)
    if answer == "no":
        takeovers.decline(work, table, asked)
    elif takeovers.agree(work, group, table, asked):
        request.tell(N_("The seat has changed hands."))
    else:
        request.tell(N_("They can no longer take a seat here, so nothing has changed."))


def _check_may_answer(request: Request, table: Table) -> None:
    host, seat = offers.present_host(table, request.work.now), table.seat_of(request.user)
    if host is not None:
        if request.user != host:
            raise Refusal("host_only")
        return
    is_player = seat is not None and table.seats[seat].in_group and seat not in table.game.resigned
    if not is_player and (request.origin.in_private or not request.runs(None)):
        raise Refusal("player_or_admin_only")
