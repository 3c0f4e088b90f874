"""Moves a second with `lowest` in every seat: `python -m benchmarks.speed.engine`."""

import time
from random import Random

from core.computer.lowest import lowest
from core.engine import apply
from core.position import deal
from core.presets import PRESETS
from core.view import view

GAMES = 1000


def moves_a_second(preset, players):
    """Whole games from the deal. Each move is a view, a choice, and the checked move with its events."""
    random, moves, started = Random(0), 0, time.process_time()
    for _ in range(GAMES):
        position = deal(PRESETS[preset], players, random)
        while position.phase != "over":
            seat = position.to_act[0]
            position, _ = apply(position, seat, lowest(view(position, seat), random))
            moves += 1
    return moves / (time.process_time() - started)


if __name__ == "__main__":
    for preset in ("sevens", "fives"):
        for players in (2, 4):
            print(f"{preset}, {players} players: {moves_a_second(preset, players):,.0f} moves a CPU second")
