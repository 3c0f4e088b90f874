"""The champion's picture: a podium under a cup."""

from tgbot.chat.screens.cup.messages import plain_name_of
from tgbot.chat.screens.league.words import points
from tgbot.chat.screens.pictures.canvas import FELT, GOLD, INK, MARGIN, MUTED, WHITE, WIDTH, Box, Canvas
from tgbot.chat.screens.pictures.drawing_thread import in_drawing_thread
from tgbot.chat.screens.pictures.name_labels import legend, seat_labels
from tgbot.views.cup import CupView
from tgbot.wording.language import Language

_HEIGHT, _STEP_WIDTH = 760, 280
_MIDDLE, _FLOOR = WIDTH // 2, _HEIGHT - MARGIN
_SHADE = "#dba62a"
# By place: how far from the middle its step stands, its height and its colour.
_STEPS = ((0, 250, GOLD), (-1, 180, "#d5dde3"), (1, 140, "#dd9a5f"))


def podium_legend(_: Language, cup: CupView) -> str:
    return legend(_names(_, cup))


@in_drawing_thread
def draw_podium(_: Language, cup: CupView) -> bytes:
    canvas = Canvas(_HEIGHT)
    canvas.header(cup.name, _("Champion"))
    _draw_trophy(canvas, 120)
    names = seat_labels(_names(_, cup))
    for row, name, (side, height, colour) in zip(cup.rows, names, _STEPS, strict=False):
        x = _MIDDLE + side * (_STEP_WIDTH + 10)
        canvas.fill(step := Box(x - _STEP_WIDTH // 2, _FLOOR - height, _STEP_WIDTH, height), colour, 14)
        canvas.text(str(row.place), x, step.centre[1] - 24, 64 if side else 96, INK, align="m", bold=True)
        canvas.text(points(_, row.points), x, step.bottom - 34, 32, INK, align="m", room=_STEP_WIDTH - 20)
        if side:
            canvas.text(name, x, step.y - 32, 38, WHITE, align="m", bold=True, room=_STEP_WIDTH - 10)
        else:
            canvas.text(name, x, step.y - 52, 72, GOLD, align="m", bold=True, room=WIDTH - 2 * MARGIN)
    return canvas.png()


def _draw_trophy(canvas: Canvas, top: int) -> None:
    for side in (-1, 1):
        canvas.shape("disc", _MIDDLE + side * 92, top + 68, 104, _SHADE)
        canvas.shape("disc", _MIDDLE + side * 92, top + 68, 68, FELT)
        for x, y, size in ((230, 50, 44), (320, 130, 30), (215, 195, 24)):
            canvas.shape("star", _MIDDLE + side * x, top + y, size, MUTED)
    canvas.fill(Box(_MIDDLE - 15, top + 160, 30, 70), _SHADE)
    canvas.shape("disc", _MIDDLE, top + 88, 176, GOLD)
    canvas.fill(Box(_MIDDLE - 88, top, 176, 88), GOLD)
    canvas.fill(Box(_MIDDLE - 98, top - 8, 196, 20), _SHADE, 10)
    canvas.fill(Box(_MIDDLE - 64, top + 222, 128, 34), GOLD, 10)
    canvas.shape("spade", _MIDDLE, top + 86, 84, INK)


def _names(_: Language, cup: CupView) -> list[str]:
    return [plain_name_of(_, row) for row in cup.rows[: len(_STEPS)]]
