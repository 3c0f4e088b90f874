"""The ranks that a player wants played on their next turn."""

from collections.abc import Iterable

from core.cards import Rank, ranks_of
from core.view import view
from tgbot.actions.play.automatic import planned_play
from tgbot.actions.play.moves import (
    decision,
)
from tgbot.actions.play.turns import advance
from tgbot.actions.refusal import Refusal
from tgbot.model.unit_of_work import UnitOfWork


def plan(work: UnitOfWork, user: int, table_id: str, token: str, ranks: Iterable[Rank]) -> None:
    """Set the ranks to try on the seat's next turn, or with none, clear them."""
    table, index = decision(work, table_id, user, token)
    mine, wanted = view(table.game, index), bytes(dict.fromkeys(ranks))
    swapping = mine.phase == "swap" and index not in mine.ready
    if swapping or not set(wanted) <= set(ranks_of(mine.hand or mine.up)):
        raise Refusal("illegal_move")
    if mine.turn == index and not planned_play(mine, wanted):
        raise Refusal("plan_does_not_fit")
    table.seats[index].plan = wanted
    work.show_seat(table, index)
    if mine.turn == index:
        advance(work, table)
