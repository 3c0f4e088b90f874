"""Counting a seat's figures as its moves are made."""

from core.cards import RANKS, rank_of
from core.events import Burned, Played, WentOut
from core.moves import Ready, Resign, Swap
from core.position import Position, card_to_beat
from tgbot.model.events import MoveMade
from tgbot.model.journal import By
from tgbot.model.unit_of_work import UnitOfWork, on

BY_STAND_IN: tuple[By, ...] = ("timeout", "autopilot")


@on(MoveMade)
def _count_move(work: UnitOfWork, made: MoveMade) -> None:
    table, index, move, by, before, events, picked_up = made
    seat = table.seats[index]
    figures = seat.figures
    if isinstance(move, Swap):
        return
    if table.times_taken(index):  # to whoever was dealt in, this is one more stand-in
        counts = not isinstance(move, Ready | Resign)
        figures.moves, figures.stand_in_moves = figures.moves + counts, figures.stand_in_moves + counts
        return
    if seat.wait and seat.wait.move_at is None:  # otherwise the delay was the bot's
        figures.waited += max(round(work.now - seat.wait.asked), 0)
    if isinstance(move, Ready | Resign):
        return
    seat.biggest_pickup = max(seat.biggest_pickup, picked_up)
    # When a cup's round runs out, the stand-in's finish costs nothing to those who were playing.
    is_excused = table.home.is_out_of_time and seat.last_own >= 0 and not figures.by_stand_in
    figures.moves += 1
    figures.stand_in_moves += by in BY_STAND_IN and not is_excused
    went_out = any(isinstance(event, WentOut) for event in events)
    for event in events:
        if isinstance(event, Burned):
            figures.biggest_burn = max(figures.biggest_burn, len(event.cards))
        elif isinstance(event, Played) and event.source == "down" and went_out and _could_miss(before):
            figures.lucky_flip = event.cards[0]


def _could_miss(position: Position) -> bool:
    top = card_to_beat(position.rules, position.pile)
    return top is not None and not all(position.rules.fits(rank, rank_of(top)) for rank in RANKS)
