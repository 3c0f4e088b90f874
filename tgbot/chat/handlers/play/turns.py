"""Moves, plans and hints."""

from core.cards import NotationError, parse_ranks
from core.moves import parse_move
from tgbot.actions.people import arrival, away
from tgbot.actions.play import moves, plans
from tgbot.actions.play.automatic import stand_in_move
from tgbot.chat.buttons.play import BestCardsUp, ComeBack, Hint, MakeMove, PlanNextTurn
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Answer, Request, dead_button
from tgbot.chat.screens.language import N_
from tgbot.chat.screens.play.keyboards import label
from tgbot.views.table_view import table_view


@on_tap(MakeMove)
def move_tap(request: Request, table_id: str, token: str, notation: str) -> None:
    try:
        move = parse_move(notation)
    except NotationError:
        raise dead_button() from None
    moves.move(request.work, request.player, table_id, token, move)


@on_tap(BestCardsUp)
def best_cards_tap(request: Request, table_id: str, token: str) -> None:
    moves.best_cards_up(request.work, request.player.id, table_id, token)


@on_tap(PlanNextTurn)
def plan_tap(request: Request, table_id: str, token: str, letters: str) -> None:
    try:
        ranks = parse_ranks(letters) if letters else []
    except NotationError:
        raise dead_button() from None
    plans.plan(request.work, request.player.id, table_id, token, ranks)


@on_tap(Hint)
def hint_tap(request: Request, table_id: str, token: str) -> None:
    table, index = moves.decision(request.work, table_id, request.player.id, token)
    if not table.home.has_hints or index not in table.game.to_act:
        raise dead_button()
    mine = table_view(table, index, request.work.now).view
    move = label(request.own_language, mine, stand_in_move(request.work, mine))
    request.answer = Answer(request.own_language("💡 I would tap: {move}", move=move), show_alert=True)


@on_tap(ComeBack)
def back_tap(request: Request, table_id: str) -> None:
    table, index = moves.seat_at(request.work, table_id, request.user)
    away.come_back(request.work, request.player)
    arrival.end_autopilot(request.work, table, index)
    request.tell(N_("Welcome back!"))
