"""Playing a sampled deal to its end: the searcher judges as `normal` does, and the others play `lowest`."""

from core.board import Board
from core.cards import Rank, ranks_of
from core.computer.judgement import Situation, judge
from core.computer.lowest import cheapest_play, cheapest_rank
from core.position import EMPTY_SEAT, next_seat
from core.rules import STALEMATE

PATIENCE = 40  # moves without progress, after which a playout counts as lost: a stalemate is no way to win


class Playouts:
    """The playouts of one search. They meet the same choices again and again, so these are kept."""

    def __init__(self, me: int, players: int, idle: int, unseen: bytes) -> None:
        self.moves = 0
        self._me, self._players, self._unseen = me, players, unseen
        self._patience = min(idle + PATIENCE, STALEMATE)
        self._choices: dict[object, tuple[Rank, int]] = {}

    def reach_my_turn(self, board: Board) -> bool:
        """Let the others move. False once my result is settled."""
        me = self._me
        while not (board.decided or board.idle >= self._patience or me in board.out):
            self.moves += 1
            if board.turn == me:
                return True
            move_lowest(board)
        return False

    def finish(self, board: Board) -> None:
        while self.reach_my_turn(board):
            if not board.stock and (play := self.judged_play(board)):
                board.play(*play)
            else:
                move_lowest(board)

    def result(self, board: Board) -> float:
        """1 for a win and 0 for a loss. Where play goes on, any place but the last is nearly a win."""
        if self._me not in board.out:
            return 0
        return 1 - 0.3 * board.out.index(self._me) / self._players

    def judged_play(self, board: Board) -> tuple[Rank, int] | None:
        """My play, if I have a choice. With the stock gone, the rival's hand is mostly known, and is used."""
        seats, pile = board.seats, board.pile
        hand, up, down = seats[board.turn]
        fitting = board.rules.fitting(hand or up, pile)
        if len(fitting) < 2:
            return None
        rival_hand, rival_up, rival_down = seats[next_seat(seats, board.turn, board.direction)]
        key = hand, up, not down, fitting, pile[-1:], len(pile) // 2, rival_hand, rival_up, len(rival_down)
        if key not in self._choices:
            situation = Situation(
                ranks_of(hand),
                ranks_of(up),
                len(down),
                pile,
                len(board.stock),
                len(seats) - seats.count(EMPTY_SEAT) - 1,
                len(rival_hand),
                len(rival_hand) + len(rival_up) + len(rival_down),
                ranks_of(rival_hand or rival_up),
                self._unseen,
            )
            scores = judge(board.rules, situation, fitting)
            self._choices[key] = max(scores, key=scores.__getitem__)
        return self._choices[key]


def move_lowest(board: Board) -> None:
    """The move of `lowest`, without the cost of a view. The face-down cards are shuffled already."""
    rules = board.rules
    hand, up, _ = board.seats[board.turn]
    if not (hand or up):
        board.flip(0)
    elif fitting := rules.fitting(hand or up, board.pile):
        board.play(*cheapest_play(rules, fitting))
    elif board.stock and rules.draw != "never":
        board.draw()
    else:
        board.pick_up(cheapest_rank(rules, up) if rules.pickup_takes_face_up and not hand else None)
