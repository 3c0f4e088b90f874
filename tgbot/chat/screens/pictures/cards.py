"""Playing cards, with one large rank and one large suit so that they read at any size."""

from itertools import groupby

from core.cards import JOKER_CARD, Card, Cards, is_red, rank_of, show_rank
from tgbot.chat.screens.pictures.canvas import GOLD, INK, PANEL, WHITE, Box, Canvas
from tgbot.chat.screens.pictures.shapes import Shape

DIMMED = "#93aa9e"
SEE_THROUGH = "#b5dcc8"
_RED, _PURPLE = "#c81e2b", "#7232b8"
_BACK, _BACK_MARK = "#2b55a6", "#6389d4"
_SUITS: tuple[Shape, ...] = ("heart", "diamond", "spade", "club")


def draw_face(canvas: Canvas, box: Box, card: Card, paper: str = WHITE, showing: int | None = None) -> None:
    """`showing` is the width, from the left, that the next card leaves uncovered."""
    _blank(canvas, box, paper)
    width = min(showing or box.width, box.width)
    size = min(box.height * 46 // 100, width * 82 // 100) // 2 * 2
    x, upper, lower = box.x + width // 2, box.y + size * 64 // 100, box.y + size * 156 // 100
    if card == JOKER_CARD:
        canvas.shape("star", x, upper, size * 9 // 10, _PURPLE)
        canvas.text("JKR", x, lower, size * 6 // 10, _PURPLE, align="m", bold=True, room=width - 4)
        return
    ink = _RED if is_red(card) else INK
    canvas.text(show_rank(rank_of(card)), x, upper, size, ink, align="m", bold=True, room=width - 6)
    canvas.shape(_SUITS[card % 4], x, lower, size * 76 // 100, ink)


def draw_back(canvas: Canvas, box: Box, count: int | None = None) -> None:
    _blank(canvas, box, WHITE)
    canvas.fill(box.grown(-3), _BACK, _radius(box) - 2)
    if count is None:
        canvas.fill(box.grown(-10), _BACK_MARK, 5)
        canvas.fill(box.grown(-13), _BACK, 3)
    else:
        size = min(box.width * 3 // 4, 56)
        canvas.text(str(count), *box.centre, size, align="m", bold=True, room=box.width - 10)


def draw_stack(canvas: Canvas, box: Box, cards: Cards, paper: str = WHITE) -> None:
    """Cards of one rank: the top one, and how many there are."""
    draw_face(canvas, box, cards[-1], paper)
    if len(cards) > 1:
        draw_tag(canvas, box, f"×{len(cards)}")


def draw_tag(canvas: Canvas, card: Box, text: str) -> None:
    tag = Box(card.right - 46, card.bottom - 22, 52, 32)
    canvas.fill(tag.grown(2), PANEL, 18)
    canvas.fill(tag, GOLD, 16)
    canvas.text(text, *tag.centre, 28, INK, align="m", bold=True, room=tag.width - 4)


def by_rank(cards: Cards) -> list[Cards]:
    return [bytes(same) for _, same in groupby(cards, rank_of)]


def one_by_one(cards: Cards) -> list[Cards]:
    return [bytes([card]) for card in cards]


def _blank(canvas: Canvas, box: Box, paper: str) -> None:
    canvas.fill(box.grown(2), PANEL, _radius(box) + 2)
    canvas.fill(box, paper, _radius(box))


def _radius(box: Box) -> int:
    return max(6, box.width // 9)
