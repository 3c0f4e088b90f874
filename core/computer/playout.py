"""Playing a sampled deal to its end, with each seat playing as it is expected to."""

from collections.abc import Collection

from core.board import Board, four_of_a_kind
from core.cards import Rank, rank_of, ranks_of
from core.computer.judgement import Situation, judge, unseen_ranks
from core.computer.lowest import cheapest_play, cheapest_rank
from core.legal import playable_ranks
from core.position import EMPTY_SEAT, next_seat
from core.rules import STALEMATE

PATIENCE = 40  # moves without progress, after which a playout counts as lost: a stalemate is no way to win
JUDGING = 14  # weighing the plays of a turn takes as long as this many moves
SAMPLING = 8  # and so does sampling a deal


class Playouts:
    """The playouts of one search. They meet the same choices again and again, so these are kept.

    The searcher judges once the stock is gone. Of the others, those in `judging` play as `normal` does,
    and the rest play `lowest`.
    """

    def __init__(
        self, me: int, players: int, idle: int, unseen: bytes, judging: Collection[int] = ()
    ) -> None:
        self.moves = 0  # the work done, which stands in for time so that a seed repeats on any machine
        self._me, self._players, self._unseen, self._judging = me, players, unseen, judging
        self._patience = min(idle + PATIENCE, STALEMATE)
        self._choices: dict[object, tuple[Rank, int]] = {}

    def reach_my_turn(self, board: Board) -> bool:
        """Let the others move. False once my result is settled."""
        me, snapping = self._me, board.rules.snap
        while True:
            if snapping:
                self.moves += 1
                make_snap(board)
            if board.decided or board.idle >= self._patience or me in board.out:
                return False
            self.moves += 1
            if board.turn == me:
                return True
            self.move(board)

    def finish(self, board: Board) -> None:
        while self.reach_my_turn(board):
            self.move(board)

    def move(self, board: Board) -> None:
        judges = not board.stock if board.turn == self._me else board.turn in self._judging
        if judges and (play := self.judged_play(board)):
            board.play(*play)
        else:
            move_lowest(board)

    def result(self, board: Board) -> float:
        """1 for a win and 0 for a loss. Where play goes on, any place but the last is nearly a win."""
        if self._me not in board.out:
            return 0
        return 1 - 0.3 * board.out.index(self._me) / self._players

    def judged_play(self, board: Board) -> tuple[Rank, int] | None:
        """The play of the seat on turn, if it has a choice.

        With the stock gone, the searcher remembers most of the next hand, and so judges by the sampled one.
        """
        fitting = board.playable()
        if len(fitting) < 2:
            return None
        self.moves += 1
        seats, pile, mine = board.seats, board.pile, board.turn == self._me
        hand, up, down = seats[board.turn]
        rival_hand, rival_up, rival_down = seats[next_seat(seats, board.turn, board.direction)]
        shown = (rival_hand or rival_up) if mine or not rival_hand else b""
        rival_size = len(rival_hand) + len(rival_up) + len(rival_down)
        stock, rivals = len(board.stock), len(seats) - seats.count(EMPTY_SEAT) - 1
        key = mine, hand, up, len(down), pile, stock, rivals, shown, rival_up, len(rival_hand), rival_size
        if (play := self._choices.get(key)) is None:
            self.moves += JUDGING
            unseen = self._unseen
            if not (mine or shown):
                unseen = unseen_ranks(board.rules, hand + pile + b"".join([seat[1] for seat in seats]))
            situation = Situation(
                ranks_of(hand),
                ranks_of(up),
                len(down),
                pile,
                stock,
                rivals,
                len(rival_hand),
                rival_size,
                ranks_of(shown),
                unseen,
            )
            scores = judge(board.rules, situation, fitting)
            play = self._choices[key] = max(scores, key=scores.__getitem__)
        return play


def move_lowest(board: Board) -> None:
    """The move of `lowest`, without the cost of a view. The face-down cards are shuffled already."""
    rules = board.rules
    hand, up, _ = board.seats[board.turn]
    if not (hand or up):
        board.flip(0)
    elif fitting := board.playable():
        board.play(*cheapest_play(rules, fitting))
    elif board.stock and rules.draw != "never":
        board.draw()
    else:
        board.pick_up(cheapest_rank(rules, up) if rules.pickup_takes_face_up and not hand else None)


def make_snap(board: Board) -> None:
    """Make the snap of `lowest.snap`, for the nearest seat that has one."""
    rules, pile, seats = board.rules, board.pile, board.seats
    if not pile or board.over or "wild" in rules.powers[rank := rank_of(pile[-1])]:
        return
    for step in range(1, len(seats)):
        who = (board.turn + step * board.direction) % len(seats)
        count = playable_ranks(rules, seats[who], pile, board.stock).count(rank)
        if count and four_of_a_kind(rules, pile + pile[-1:] * count, count):
            board.interrupt(who)
            board.play(rank, count)
            return
