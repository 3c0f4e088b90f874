"""The games of one round of fitting, played on the real engine."""

from random import Random

import numpy as np

from core.board import Board
from core.cards import in_order, ranks_of
from core.computer.judgement import circumstances_of
from core.computer.lowest import lowest
from core.computer.normal import rows, situation_of, stack_of
from core.computer.playout import make_snap, move_lowest
from core.computer.traits import play_traits
from core.computer.weights import swap_circumstances
from core.engine import apply
from core.moves import Ready
from core.position import Position, Seat, deal
from core.view import view
from tools.fitting.critic import Sights
from tools.fitting.policy import Array, Policy
from tools.fitting.tables import Player, random_table

_PATIENCE = 50  # moves without progress, after which everyone still in has lost
_PLACE = 0.15  # what the places between first and last are worth
_TRUST = 0.7  # how far a choice answers for the turns after it, rather than leaving them to the critic


class Round:
    def __init__(self, play: Policy, swap: Policy, random: Random) -> None:
        self._play_policy, self._swap_policy, self._random = play, swap, random
        self.sights = Sights()
        self.lives: list[tuple[list[int], float]] = []  # each learning seat's steps, and its result

    def play(self) -> None:
        rules, players = random_table(self._random)
        steps: dict[int, list[int]] = {seat: [] for seat, player in enumerate(players) if player != "easy"}
        board = Board(self._swapped(deal(rules, len(players), self._random), players, steps))
        learning = set(steps)
        while not board.decided and board.idle < _PATIENCE and not learning.issubset(board.out):
            if board.turn in learning:
                self._move(board, players, steps[board.turn])
            else:
                move_lowest(board)
            if rules.snap:
                make_snap(board)
        for seat, taken in steps.items():
            result = 1 - _PLACE * board.out.index(seat) / len(players) if seat in board.out else 0
            self.lives.append((taken, result))

    def advantages(self, guesses: Array) -> Array:
        """How much better than the critic's guess each step turned out (generalised advantage estimation)."""
        values, found = guesses.tolist(), [0.0] * len(guesses)
        for steps, result in self.lives:
            following, advantage = result, 0.0
            for step in reversed(steps):
                found[step] = advantage = following - values[step] + _TRUST * advantage
                following = values[step]
        return np.array(found, np.float32)

    def _swapped(self, position: Position, players: list[Player], steps: dict[int, list[int]]) -> Position:
        for seat in range(len(players)):
            if seat in steps:
                position = self._swap(position, seat, players, steps[seat])
            while seat in position.to_act and position.phase == "swap":
                move = Ready() if seat in steps else lowest(view(position, seat), self._random)
                position, _ = apply(position, seat, move)
        if position.opening is not None and position.turn is not None:
            position, _ = apply(position, position.turn, view(position, position.turn).legal[-1])
        return position

    def _swap(self, position: Position, me: int, players: list[Player], steps: list[int]) -> Position:
        steps.append(self.sights.add(Board(position._replace(turn=me)), me, players, swapping=True))
        options = rows(view(position, me))
        values = swap_circumstances(len(position.stock), len(players), position.rules.after_pickup == "same")
        chosen = self._swap_policy.choose(list(options.values()), values, steps[-1], self._random)
        row, (hand, up, down) = list(options)[chosen], position.seats[me]
        cards = bytearray(hand + up)
        for card in row:
            cards.remove(card)
        seats = list(position.seats)
        seats[me] = Seat(in_order(bytes(cards)), row, down)
        return position._replace(seats=tuple(seats))

    def _move(self, board: Board, players: list[Player], steps: list[int]) -> None:
        rules, me = board.rules, board.turn
        fitting = board.playable()
        if len(fitting) < 2 and not rules.stacking:
            return move_lowest(board)
        seen = view(board.position(), me)
        if rules.stacking and (stack := stack_of(seen)):
            return board.make(stack)
        if len(fitting) < 2:
            return move_lowest(board)
        situation = situation_of(seen)
        if players[me] == "informed" and not board.stock:
            rival_hand, rival_up, _ = board.seats[seen.after(me)]
            situation = situation._replace(rival_ranks=ranks_of(rival_hand or rival_up))
        options = play_traits(rules, situation, fitting)
        if winning := [play for play, traits in options.items() if "wins" in traits]:
            return board.play(*winning[0])
        steps.append(self.sights.add(board, me, players))
        now = circumstances_of(rules, situation)
        chosen = self._play_policy.choose(list(options.values()), now, steps[-1], self._random)
        return board.play(*list(options)[chosen])
