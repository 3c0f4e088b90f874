"""Moves, snaps, plans and hints."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from core.cards import NotationError, Rank, parse_ranks
from core.moves import Play, parse_move
from tgbot.actions.actor import Actor
from tgbot.actions.people import arrival, habits
from tgbot.actions.play import moves, plans
from tgbot.chat.buttons.play import (
    AmendPlan,
    BestCardsUp,
    ChooseSwap,
    ClearPlan,
    ComeBack,
    Hint,
    MakeMove,
    PlanNextTurn,
    PlayForMe,
    PutNext,
    Snap,
    TakePlan,
)
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Answer, Request, dead_button
from tgbot.chat.state.tables import answer_stale_tap, open_page
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.wording.language import N_
from tgbot.wording.plans import when_it_plays
from tgbot.wording.teaching import hint_text

_PlanChange: TypeAlias = Callable[[UnitOfWork, Actor, str, str, Sequence[Rank]], None]


def _turned_away(request: Request, table_id: str, token: str) -> bool:
    """Answers a stale tap. It is no refusal, since it may bring the current message."""
    table, index = request.seat_at(table_id)
    if moves.is_current(table, index, token):
        return False
    if answer_stale_tap(request.work, table, index, token):
        request.tell(N_("That turn has passed. Here is where the game is now."))
    else:
        request.tell(N_("That turn has passed."))
    return True


@on_tap(MakeMove)
def move_tap(request: Request, table_id: str, token: str, notation: str) -> None:
    try:
        move = parse_move(notation)
    except NotationError:
        raise dead_button() from None
    if not _turned_away(request, table_id, token):
        moves.move(request.work, request.actor, table_id, token, move)


@on_tap(BestCardsUp)
def best_cards_tap(request: Request, table_id: str, token: str) -> None:
    if not _turned_away(request, table_id, token):
        moves.best_cards_up(request.work, request.actor, table_id, token)


@on_tap(ChooseSwap)
def change_tap(request: Request, table_id: str, token: str, card: int = -1) -> None:
    if not _turned_away(request, table_id, token):
        open_page(request.work, *request.seat_at(table_id), "swap", card)


@on_tap(Snap)
def snap_tap(request: Request, table_id: str, token: str, letters: str) -> None:
    if len(set(ranks := _ranks(letters))) != 1:
        raise dead_button()
    moves.snap(request.work, request.actor, table_id, token, Play(ranks[0], len(ranks)))


@on_tap(PlayForMe)
def play_for_me_tap(request: Request, table_id: str, choice: str) -> None:
    work, actor, seat = request.work, request.actor, request.seat_at(table_id)
    if choice == "on":
        plans.start(work, actor, table_id)
        if plan := (mine := request.view_of(seat[0])).me.lasting_plan:
            request.answer = Answer(when_it_plays(request.own_language, mine, plan))
    elif choice == "undo":
        plans.undo(work, actor, table_id)
    elif choice in ("once", "wait"):
        habits.play_at_once(work, actor, table_id, choice == "once")
    elif choice in ("keep", "drop"):
        habits.keep_plan(work, actor, choice == "keep")
    open_page(work, *seat, None if choice == "on" else "plan")


@on_tap(PutNext)
def put_next_tap(request: Request, table_id: str, letter: str) -> None:
    if len(ranks := _ranks(letter)) != 1:
        raise dead_button()
    plans.put_next(request.work, request.actor, table_id, ranks[0])


@on_tap(TakePlan)
def take_plan_tap(request: Request, table_id: str, token: str, letters: str) -> None:
    _plan(request, plans.take_order, table_id, token, letters)


@on_tap(AmendPlan)
def amend_plan_tap(request: Request, table_id: str, token: str, letters: str = "") -> None:
    _plan(request, plans.amend, table_id, token, letters)


@on_tap(PlanNextTurn)
def one_turn_plan_tap(request: Request, table_id: str, token: str, letters: str) -> None:
    _plan(request, plans.plan_one_turn, table_id, token, letters)


@on_tap(ClearPlan)
def clear_plan_tap(request: Request, table_id: str) -> None:
    plans.clear(request.work, request.actor, table_id)
    open_page(request.work, *request.seat_at(table_id), None)
    if request.player.profile.keeps_plan:
        request.tell(N_("Stopped in this game. It stays on in your others."))


def _plan(request: Request, change: _PlanChange, table_id: str, token: str, letters: str) -> None:
    if _turned_away(request, table_id, token):
        return
    table, index = request.seat_at(table_id)
    change(request.work, request.actor, table_id, token, _ranks(letters))
    if table.seats[index].wait and moves.is_current(table, index, token):
        request.tell(N_("Play for me is on, but this turn is yours. Choose in the newest message."))


def _ranks(letters: str) -> Sequence[Rank]:
    try:
        return parse_ranks(letters) if letters else []
    except NotationError:
        raise dead_button() from None


@on_tap(Hint)
def hint_tap(request: Request, table_id: str, token: str) -> None:
    if _turned_away(request, table_id, token):
        return
    _, (move, reason) = request.own_language, moves.hint_for(request.work, request.actor, table_id, token)
    mine = request.view_of(request.seat_at(table_id)[0]).view
    request.answer = Answer(hint_text(_, mine, move, reason), show_alert=True)


@on_tap(ComeBack)
def back_tap(request: Request, table_id: str) -> None:
    arrival.return_to(request.work, request.actor, table_id)
    request.tell(N_("Welcome back!"))
