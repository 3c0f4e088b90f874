"""The daily deal: one player against two computers whose answers depend on the position alone."""

from itertools import count
from random import Random
from typing import NamedTuple

from core.computer.levels import Level, choose
from core.computer.lowest import next_swap
from core.engine import apply
from core.events import Event
from core.moves import Move, Ready, Resign, Swap
from core.position import Position, deal
from core.presets import PRESETS
from core.record import Record
from core.view import view

RULES = PRESETS["sevens"]
PLAYER = 0  # the seat
RIVALS: tuple[Level, ...] = ("normal", "normal")


class Outcome(NamedTuple):
    turns: int
    cards: int  # left at the end; none for a win

    @property
    def order(self) -> tuple[int, int]:
        """Lower is better: wins by their turns, and then losses by their cards."""
        return self.cards, 0 if self.cards else self.turns


def is_a_turn(move: Move) -> bool:
    return not isinstance(move, Swap | Ready | Resign)


def shuffled(seed: str) -> Position:
    """With the player's best cards face up already, as at any table."""
    position = deal(RULES, 1 + len(RIVALS), Random(seed))
    while swap := next_swap(view(position, PLAYER)):
        position, _events = apply(position, PLAYER, swap)
    return position


def play_as(level: Level, seed: str) -> tuple[Record, Outcome]:
    """A computer's attempt at the deal."""
    position = start = shuffled(seed)
    levels = (level, *RIVALS)
    moves: list[tuple[int, Move]] = []
    history: list[Event] = []
    while position.phase != "over":
        # As at a real table, the rivals are ready first, which can decide who opens.
        seat = next((each for each in position.to_act if each != PLAYER), PLAYER)
        move = choose(levels[seat], view(position, seat), history, 0)
        position, events = apply(position, seat, move)
        moves.append((seat, move))
        history += events
    turns = sum(seat == PLAYER and is_a_turn(move) for seat, move in moves)
    return Record(start, tuple(moves)), Outcome(turns, position.seats[PLAYER].size)


def open_seed(key: str) -> str:
    """Of the key's shuffles, the first that careful play wins and careless play loses."""
    seeds = (f"{key} {number}" for number in count())
    return next(
        each for each in seeds if not play_as("normal", each)[1].cards and play_as("easy", each)[1].cards
    )
