"""The seats: a ring that reads clockwise, with arrows for the direction of play."""

from collections.abc import Sequence

from core.view import SeatView, View
from tgbot.chat.screens.pictures.canvas import (
    FELT,
    GOLD,
    INK,
    MARGIN,
    MUTED,
    PANEL,
    TRACK,
    WHITE,
    WIDTH,
    Box,
    Canvas,
)
from tgbot.chat.screens.pictures.cards import by_rank, draw_back, draw_stack, one_by_one
from tgbot.wording.language import Language

_GAP, _ROW_GAP = 40, 30
_SEAT_WIDTH, _SEAT_HEIGHT = (WIDTH - 2 * MARGIN - _GAP) // 2, 172
_PADDING = 16
_MIDDLE_HEIGHT = 296
_TRACK_X = 64
# Seats in each row, above the middle of the table and below it.
_ROWS = {
    2: ([1], [1]),
    3: ([2], [1]),
    4: ([2], [2]),
    5: ([2, 2], [1]),
    6: ([2, 2], [2]),
    7: ([2, 2], [2, 1]),
    8: ([2, 2], [2, 2]),
}


class Ring:
    """Where everything lies for a number of seats."""

    def __init__(self, seats: int, top: int) -> None:
        above, below = _ROWS[seats]
        self._rows = [_row(count, top + i * (_SEAT_HEIGHT + _ROW_GAP)) for i, count in enumerate(above)]
        self.middle = Box(0, self._rows[-1][0].bottom, WIDTH, _MIDDLE_HEIGHT)
        top = self.middle.bottom
        self._rows += [_row(count, top + i * (_SEAT_HEIGHT + _ROW_GAP)) for i, count in enumerate(below)]
        self.bottom = self._rows[-1][0].bottom

    def draw(self, canvas: Canvas, view: View, labels: Sequence[str], _: Language) -> None:
        self._draw_track(canvas)
        if view.phase == "play":
            self._draw_arrows(canvas, view.direction)
        left = [row[0] for row in reversed(self._rows)]
        right = [row[1] for row in self._rows if len(row) == 2]
        # I sit at the bottom, next to my hand. For the public, the first seat is at the top.
        first = 1 - len(left) if view.me is None else view.me
        for step, box in enumerate(left + right):
            seat = (first + step) % len(view.seats)
            _draw_seat(canvas, box, view, seat, labels[seat], _)

    def _draw_track(self, canvas: Canvas) -> None:
        top, bottom = self._rows[0][0].centre[1], self._rows[-1][0].centre[1]
        track = Box(_TRACK_X, top, WIDTH - 2 * _TRACK_X, bottom - top)
        canvas.fill(track.grown(3), TRACK, 83)
        canvas.fill(track.grown(-3), FELT, 77)

    def _draw_arrows(self, canvas: Canvas, direction: int) -> None:
        def arrow(x: int, y: int, size: int, clockwise_heading: int) -> None:
            canvas.shape("arrow", x, y, size, GOLD, (clockwise_heading + 1 - direction) % 4)

        for row in self._rows[:-1]:
            in_middle = row[0].bottom == self.middle.y
            y, size = (self.middle.centre[1], 52) if in_middle else (row[0].bottom + _ROW_GAP // 2, 28)
            arrow(_TRACK_X, y, size, 0)
            arrow(WIDTH - _TRACK_X, y, size, 2)
        for row, heading in ((self._rows[0], 1), (self._rows[-1], 3)):
            for x in [WIDTH // 2] if len(row) == 2 else [row[0].x - 56, row[0].right + 56]:
                arrow(x, row[0].centre[1], 30, heading)


def _row(count: int, y: int) -> list[Box]:
    lefts = [MARGIN, MARGIN + _SEAT_WIDTH + _GAP] if count == 2 else [(WIDTH - _SEAT_WIDTH) // 2]
    return [Box(x, y, _SEAT_WIDTH, _SEAT_HEIGHT) for x in lefts]


def _draw_seat(canvas: Canvas, box: Box, view: View, seat: int, label: str, _: Language) -> None:
    cards = view.seats[seat]
    lit = seat == view.turn or view.places[:1] == (seat,)
    ink, faint = (INK, INK) if lit else (WHITE if cards.size else MUTED, MUTED)
    canvas.fill(box, GOLD if lit else PANEL, 20)
    y, room = box.y + 29, box.width - 2 * _PADDING
    if status := _status(view, seat, _):
        room -= 12 + canvas.text(status, box.right - _PADDING, y, 28, faint, align="r", room=room * 2 // 5)
    canvas.text(label, box.x + _PADDING, y, 36, ink, bold=True, room=room)
    if not cards.size:
        finished = _("Won") if view.out[:1] == (seat,) else _("Finished")
        gone = _("Resigned") if seat in view.resigned else finished
        canvas.text(gone, box.centre[0], box.y + 108, 40, faint, align="m", room=box.width - 2 * _PADDING)
        return
    _draw_table_cards(canvas, box, cards, view.rules.deal)
    hand = Box(box.right - _PADDING - 56, box.y + 64, 52, 66)
    if cards.hand:
        if cards.hand > 1:
            draw_back(canvas, hand.moved(7, -5))
        draw_back(canvas, hand, cards.hand)
        canvas.text(_("in hand"), hand.centre[0] + 2, hand.bottom + 20, 24, faint, align="m", room=78)


def _status(view: View, seat: int, _: Language) -> str:
    if seat in (ranking := view.places or view.out):
        return _("place {place}", place=ranking.index(seat) + 1)
    if view.phase == "swap" and view.seats[seat].size:
        return _("ready") if seat in view.ready else _("swapping")
    return _("next") if view.turn is not None and seat == view.after(view.turn) else ""


def _draw_table_cards(canvas: Canvas, box: Box, cards: SeatView, deal: int) -> None:
    step = min(88, 305 // deal)
    first = Box(box.x + _PADDING - 2, box.y + 68, step - (14 if deal == 3 else 6), 92)
    stacks = by_rank(cards.up) if len(cards.up) > deal else one_by_one(cards.up)
    still_secret = cards.size - cards.hand - cards.down - len(cards.up)
    for slot in range(cards.down):
        covered = slot < len(stacks) + still_secret
        draw_back(canvas, first.moved(slot * step, -13 if covered else 0))
    for slot in range(still_secret):
        draw_back(canvas, first.moved(slot * step, 0))
    for slot, stack in reversed(list(enumerate(stacks))):
        draw_stack(canvas, first.moved(slot * step, 0), stack)
