"""The table as one seat, or the public, sees it."""

from collections.abc import Sequence
from math import ceil

from core.cards import JOKER, Cards, rank_of, show_rank
from core.moves import Play, Stack
from core.view import View
from tgbot.chat.screens.pictures.canvas import (
    FELT,
    GOLD,
    HEADER,
    MARGIN,
    MUTED,
    PANEL,
    TRACK,
    WHITE,
    WIDTH,
    Box,
    Canvas,
)
from tgbot.chat.screens.pictures.cards import (
    DIMMED,
    SEE_THROUGH,
    by_rank,
    draw_back,
    draw_face,
    draw_stack,
    draw_tag,
    one_by_one,
)
from tgbot.chat.screens.pictures.drawing_thread import in_drawing_thread
from tgbot.chat.screens.pictures.name_labels import seat_labels
from tgbot.chat.screens.pictures.seats import Ring
from tgbot.wording.language import Language
from tgbot.wording.table_text import holds_barred_wilds, needed

_CARD_WIDTH, _CARD_HEIGHT = 112, 152
_FAN_STEP = 52
_MOST_FANNED = 5
_MOST_IN_A_ROW = 13
_HAND_HEADING = 62


@in_drawing_thread
def draw_table(view: View, names: Sequence[str], title: str, _: Language) -> bytes:
    """A PNG, which includes the hand if the view is a seat's."""
    labels, ring, rows = seat_labels(names), Ring(len(view.seats), HEADER), _hand_rows(view.hand)
    hand = _hand_area(rows, ring.bottom + MARGIN)
    canvas = Canvas(hand.bottom)
    canvas.header(title, _headline(view, labels, _))
    ring.draw(canvas, view, labels, _)
    _draw_middle(canvas, ring.middle, view, _)
    if rows:
        _draw_hand(canvas, hand, rows, view, _)
    return canvas.png()


@in_drawing_thread
def draw_own_cards(view: View, title: str, _: Language) -> bytes:
    """A PNG of nothing that another's move can change."""
    assert view.me is not None
    cards, rows = view.seats[view.me], _hand_rows(view.hand)
    up = by_rank(view.up) if len(view.up) > view.rules.deal else one_by_one(view.up)
    slots = max(cards.down, len(up))
    hand = _hand_area(rows, HEADER + (_CARD_HEIGHT + 2 * MARGIN + 16 if slots else 0))
    canvas = Canvas(hand.bottom)
    is_swapping = view.phase == "swap" and view.me not in view.ready
    canvas.header(title, _("Swapping cards") if is_swapping else _("Not your turn"))
    step = _CARD_WIDTH + 24
    first = Box((WIDTH - step * slots + 24) // 2, HEADER + MARGIN + 16, _CARD_WIDTH, _CARD_HEIGHT)
    for slot in range(cards.down):
        draw_back(canvas, first.moved(slot * step, -16 if slot < len(up) else 0))
    for slot, stack in enumerate(up):
        draw_stack(canvas, first.moved(slot * step, 0), stack)
    if rows:
        _draw_hand(canvas, hand, rows, view, _)
    return canvas.png()


def _hand_area(rows: list[list[Cards]], top: int) -> Box:
    return Box(0, top, WIDTH, _HAND_HEADING + len(rows) * (_hand_card_size(rows)[1] + 18) + 6 if rows else 0)


def _headline(view: View, labels: Sequence[str], _: Language) -> str:
    if view.turn is None:
        return _("Swapping cards") if view.phase == "swap" else _("Game over")
    return _("Your turn") if view.turn == view.me else _("Turn: {name}", name=labels[view.turn])


def _demand(view: View, _: Language) -> str:
    if view.opening is not None:
        return _("Open with {rank}", rank=_("Joker") if view.opening == JOKER else show_rank(view.opening))
    is_barred = view.me == view.turn and holds_barred_wilds(view)
    return _("The pile takes {cards}", cards=needed(_, view, wild=not is_barred))


def _draw_middle(canvas: Canvas, area: Box, view: View, _: Language) -> None:
    top = area.y + (24 if view.phase == "play" else 50)
    caption = top + _CARD_HEIGHT + 27
    stock = Box(190, top, _CARD_WIDTH, _CARD_HEIGHT)
    pile = stock.moved(350, 0)
    if view.stock:
        draw_back(canvas, stock, view.stock)
    else:
        _draw_empty_place(canvas, stock)
    canvas.text(_("Stock"), stock.centre[0], caption, 28, MUTED, align="m", room=240)
    if view.pile:
        _draw_pile(canvas, pile, view)
    else:
        _draw_empty_place(canvas, pile)
    count = _.plural("Pile: {n} card", "Pile: {n} cards", len(view.pile)) if view.pile else _("Pile")
    canvas.text(count, pile.centre[0], caption, 28, MUTED, align="m", room=400)
    if view.phase == "play":
        canvas.text(_demand(view, _), WIDTH // 2, caption + 45, 44, align="m", bold=True, room=700)


def _draw_empty_place(canvas: Canvas, box: Box) -> None:
    canvas.fill(box, TRACK, 14)
    canvas.fill(box.grown(-4), FELT, 10)


def _draw_pile(canvas: Canvas, place: Box, view: View) -> None:
    """The top cards fanned out. The card to beat is framed, however many invisible cards lie on it."""
    visible = view.pile.rstrip(view.rules.lookup.invisible_cards)
    invisible = view.pile[len(visible) :]
    above = invisible[-3:]
    below = visible[:-1][-(_MOST_FANNED - 1 - len(above)) :]
    framed = _CARD_WIDTH + 12 if visible and above else 0
    steps = len(below) + max(len(above) - 1, 0)
    box = place.moved(-(steps * _FAN_STEP + framed) // 2, 0)
    for card in below:
        draw_face(canvas, box, card, showing=_FAN_STEP - 6)
        box = box.moved(_FAN_STEP, 0)
    if visible:
        canvas.fill(box.grown(8), GOLD, 20)
        draw_face(canvas, box, visible[-1])
        box = box.moved(framed, 0)
    for card in above[:-1]:
        draw_face(canvas, box, card, SEE_THROUGH, showing=_FAN_STEP)
        box = box.moved(_FAN_STEP, 0)
    if above:
        draw_face(canvas, box, above[-1], SEE_THROUGH)
    if unshown := len(invisible) - len(above):
        draw_tag(canvas, box, f"+{unshown}")


def _hand_rows(hand: Cards) -> list[list[Cards]]:
    """One or two rows of cards. A hand too large for that is shown as a stack for each rank."""
    if not hand:
        return []
    crowded = len(hand) > 2 * _MOST_IN_A_ROW
    stacks = by_rank(hand) if crowded else one_by_one(hand)
    half = ceil(len(stacks) / 2)
    return [stacks[:half], stacks[half:]] if len(stacks) > (9 if crowded else _MOST_IN_A_ROW) else [stacks]


def _hand_card_size(rows: list[list[Cards]]) -> tuple[int, int]:
    longest = max(map(len, rows))
    if len(rows) == 1 and longest <= 7:
        return 104, 140
    return min(96, (WIDTH - 2 * MARGIN) // longest - 7), 100


def _draw_hand(canvas: Canvas, area: Box, rows: list[list[Cards]], view: View, _: Language) -> None:
    canvas.fill(area, PANEL)
    heading = _.plural("Your hand: {n} card", "Your hand: {n} cards", len(view.hand))
    canvas.text(heading, WIDTH // 2, area.y + 32, 30, MUTED, align="m", room=WIDTH - 2 * MARGIN)
    playable = {move.rank for move in view.legal if isinstance(move, Play | Stack)}
    width, height = _hand_card_size(rows)
    step = min(width + 16, (WIDTH - 2 * MARGIN - width) // max(len(rows[0]) - 1, 1))
    for index, row in enumerate(rows):
        left = (WIDTH - width - step * (len(row) - 1)) // 2
        first = Box(left, area.y + _HAND_HEADING + index * (height + 18), width, height)
        for slot, stack in enumerate(row):
            unplayable = view.turn == view.me and rank_of(stack[0]) not in playable
            draw_stack(canvas, first.moved(slot * step, 0), stack, DIMMED if unplayable else WHITE)
