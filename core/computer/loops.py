"""The way out of a game that is going round in circles."""

from collections import deque

from core.board import Board
from core.computer.playout import move_lowest
from core.legal import legal_moves
from core.moves import Move
from core.position import Position

LOOPING = 50  # moves without progress, after which ending the loop matters more than winning


def way_out(deal: Position, budget: int) -> Move | None:
    """The first move of the shortest line to any progress against `lowest`, trying about `budget` moves."""
    lines: deque[tuple[Position, Move | None]] = deque([(deal, None)])
    seen = set()
    while lines and budget > 0:
        position, first = lines.popleft()
        for move in legal_moves(position):
            budget -= 1
            board = Board(position)
            board.make(move)
            while board.idle and board.turn != deal.turn and not board.over:
                move_lowest(board)
            if not board.idle:
                return first or move
            if not board.over and (state := (*board.seats, board.pile, board.direction)) not in seen:
                seen.add(state)
                lines.append((board.position(), first or move))
    return None
