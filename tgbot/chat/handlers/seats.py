"""Latecomers, and the seats that they take over."""

from typing import Literal

from tgbot.actions.seats import takeovers
from tgbot.chat.buttons.seats import AnswerSeatRequest, TakeSeat
from tgbot.chat.handlers.people.zone import ask_for_zone_once
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.state.seats import show_offer
from tgbot.model.table import Table
from tgbot.wording.language import N_


def greet_latecomer(request: Request, table: Table) -> None:
    takeovers.check_latecomer(request.work, request.actor, table)
    show_offer(request.work, table, is_news=request.origin.tapped is None)
    if request.origin.tapped is not None:
        request.tell(N_("The cards have been dealt already. My message below says what you can do."))


@on_tap(TakeSeat)
def take_tap(request: Request, table_id: str, seat: int, times_taken: int) -> None:
    match takeovers.take_seat(request.work, request.actor, table_id, seat, times_taken):
        case "unreachable":
            request.open_private_chat("seat")
            return
        case "taken":
            request.tell(N_("The seat is yours. Your cards are in our private chat."))
        case "asked":
            request.tell(N_("I have asked. I will write to you if you get the seat."))
    ask_for_zone_once(request)


@on_tap(AnswerSeatRequest)
def answer_tap(request: Request, table_id: str, seat: int, user: int, answer: Literal["yes", "no"]) -> None:
    if takeovers.answer_request(request.work, request.actor, table_id, seat, user, agree=answer == "yes"):
        request.tell(N_("The seat has changed hands."))
    elif answer == "yes":
        request.tell(N_("They can no longer take a seat here, so nothing has changed."))
