"""`hard`: play each move out on deals that agree with all that was seen, and keep halving the candidates."""

from collections.abc import Sequence
from math import ceil, log2, sqrt
from random import Random

from core.board import Board
from core.computer.memory import Memory
from core.computer.normal import normal
from core.computer.playout import SAMPLING, Playouts
from core.events import Event
from core.legal import legal_moves
from core.moves import Flip, Move, Play
from core.position import Position
from core.view import View

PLAYOUTS = 1000
MOVES_A_PLAYOUT = 60  # on average, at most: big tables get fewer playouts instead of more time
HORIZON = 2  # cards in the stock. With more to come, the time is better saved for later
FAVOUR = 3  # how much likelier the judged play is to be tried inside the tree


def hard(view: View, history: Sequence[Event], random: Random, playouts: int = PLAYOUTS) -> Move:
    favourite = normal(view, random)
    moves = view.legal
    if view.phase != "play" or view.stock > HORIZON or len(moves) == 1 or isinstance(favourite, Flip):
        return favourite
    search = Search(view, Memory(view, history))
    # Luck weighs more while there is stock, so it takes more to overrule `normal`.
    totals = dict.fromkeys(moves, 0.0) | {favourite: 3.0 if view.stock else 0.5}
    rounds = ceil(log2(len(totals)))
    for done in range(1, rounds + 1):
        for _ in range(max(1, playouts // rounds // len(totals))):
            deal = search.memory.sample(random)
            search.playouts.moves += SAMPLING
            for move in totals:
                totals[move] += search.playout(deal, move)
            if search.playouts.moves > playouts * MOVES_A_PLAYOUT * done / rounds:
                break
        best_first = sorted(totals, key=totals.__getitem__, reverse=True)
        totals = {move: totals[move] for move in best_first[: ceil(len(totals) / 2)]}
    return next(iter(totals))


class Choice:
    """A later turn of the searcher's, as it will look to them, and how each move has fared there."""

    __slots__ = ("moves", "totals", "visits")

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves  # the favourite first
        self.visits = [0] * len(moves)
        self.totals = [0.0] * len(moves)

    def pick(self) -> int:
        """The move with the best mean result, plus a bonus that fades as it is tried (PUCT)."""
        tried = sum(self.visits)
        if not tried:
            return 0
        mean, bonus = sum(self.totals) / tried, sqrt(tried + 1) / (len(self.moves) + FAVOUR)
        promise = [
            (total + mean + bonus) / (visits + 1)
            for total, visits in zip(self.totals, self.visits, strict=True)
        ]
        promise[0] += (FAVOUR - 1) * bonus / (self.visits[0] + 1)
        return promise.index(max(promise))


class Search:
    """A tree of the searcher's own later choices, shared by all the sampled deals."""

    def __init__(self, view: View, memory: Memory) -> None:
        assert view.me is not None
        self.memory = memory
        judging = {seat for seat, hand in enumerate(memory.hands) if not hand.is_simple}
        self.playouts = Playouts(view.me, len(view.seats), view.idle, memory.unseen, judging)
        self._choices: dict[object, Choice] = {}

    def playout(self, deal: Position, first: Move) -> float:
        """Follow the tree as far as it goes, grow it by one choice, and play on to the end."""
        board = Board(deal)
        board.make(first)
        path: dict[Choice, int] = {}
        grown = False
        while not grown and self.playouts.reach_my_turn(board):
            sight = _sight(board)
            self.playouts.moves += 2
            if (choice := self._choices.get(sight)) is None:
                choice = self._choices[sight] = Choice(self._moves(board))
                grown = len(choice.moves) > 1
            elif choice in path:
                break
            path[choice] = index = choice.pick() if len(choice.moves) > 1 else 0
            board.make(choice.moves[index])
        self.playouts.finish(board)
        result = self.playouts.result(board)
        for choice, index in path.items():
            choice.visits[index] += 1
            choice.totals[index] += result
        return result

    def _moves(self, board: Board) -> list[Move]:
        self.playouts.moves += 3
        moves = legal_moves(board.position())
        if isinstance(moves[0], Flip):
            return moves[:1]
        if play := self.playouts.judged_play(board):
            moves.insert(0, moves.pop(moves.index(Play(*play))))
        return moves


def _sight(board: Board) -> object:
    """What the seat on turn can see. The tree is keyed by this, so it cannot plan on a hidden card."""
    rows = [(len(hand), up, len(down)) for hand, up, down in board.seats]
    return board.seats[board.turn][0], board.pile, len(board.stock), board.direction, *rows
