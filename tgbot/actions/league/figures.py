"""Counting a seat's figures as its moves are made."""

from collections.abc import Sequence

from core.cards import RANKS, rank_of
from core.events import Burned, Event, Played, WentOut
from core.moves import Move, Ready, Resign, Swap
from core.position import Position, card_to_beat
from tgbot.model.journal import By
from tgbot.model.seat import TableSeat

BY_STAND_IN: tuple[By, ...] = ("timeout", "autopilot")


def count_move(
    seat: TableSeat,
    before: Position,
    move: Move,
    by: By,
    events: Sequence[Event],
    now: float,
    is_substitute: bool = False,
) -> None:
    """Call it while the seat still has its `wait`."""
    figures = seat.figures
    if isinstance(move, Swap):
        return
    if is_substitute:  # the seat counts for whoever was dealt in, to whom this is one more stand-in
        made = not isinstance(move, Ready | Resign)
        figures.moves, figures.stand_in_moves = figures.moves + made, figures.stand_in_moves + made
        return
    if seat.wait and seat.wait.move_at is None:  # otherwise the delay was the bot's
        figures.waited += max(round(now - seat.wait.asked), 0)
    if isinstance(move, Ready | Resign):
        return
    figures.moves += 1
    figures.stand_in_moves += by in BY_STAND_IN
    went_out = any(isinstance(event, WentOut) for event in events)
    for event in events:
        if isinstance(event, Burned):
            figures.biggest_burn = max(figures.biggest_burn, len(event.cards))
        elif isinstance(event, Played) and event.source == "down" and went_out and _could_miss(before):
            figures.lucky_flip = event.cards[0]


def _could_miss(position: Position) -> bool:
    top = card_to_beat(position.rules, position.pile)
    return top is not None and not all(position.rules.fits(rank, rank_of(top)) for rank in RANKS)
