"""How a game went: a lane for each player, in finishing order and on one scale."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count

from PIL import Image, ImageDraw

from core.events import Burned, Ended, Event, Missed, PickedUp, Resigned, WentOut
from tgbot.chat.screens.pictures.canvas import (
    GOLD,
    HEADER,
    INK,
    MARGIN,
    MUTED,
    PANEL,
    WHITE,
    WIDTH,
    Box,
    Canvas,
)
from tgbot.chat.screens.pictures.drawing_thread import in_drawing_thread
from tgbot.chat.screens.pictures.name_labels import seat_labels
from tgbot.wording.language import Language

BIG_PICKUP = 5
_MOST_PICKUPS_MARKED = 5
_MOST_POINTS = 280
_OVERSAMPLING = 2
_LANE_GAP, _FOOTER = 10, 108
_PLOT_LEFT, _PLOT_RIGHT = MARGIN + 32, WIDTH - MARGIN - 32
_COLOURS = (GOLD, "#6fd3ff", "#ff9ec4", "#a5e872", "#c5adff", "#5fe8cf", "#ffb585", "#d9e2e8")
_FIRE = "#ff7028"


@dataclass
class _Story:
    """One seat's game. Times are rows of `sizes`."""

    sizes: list[int]
    burns: list[int] = field(default_factory=list)
    pickups: dict[int, int] = field(default_factory=dict)
    resigned: bool = False


@dataclass(frozen=True)
class _Plot:
    box: Box
    moves: int
    most: int

    def point(self, time: int, size: int) -> tuple[int, int]:
        x = self.box.x + self.box.width * time / self.moves
        return round(x), round(self.box.bottom - self.box.height * size / self.most)


@in_drawing_thread
def draw_chart(
    sizes: Sequence[Sequence[int]],
    events: Sequence[Sequence[Event]],
    names: Sequence[str],
    title: str,
    _: Language,
) -> bytes:
    """A PNG. `sizes[i]` is every seat's card count before move i, and its last row is the end."""
    if len(sizes) != len(events) + 1 or any(len(row) != len(names) for row in sizes):
        raise ValueError("a chart needs every seat's card count before each move and at the end")
    stories, places = _stories(sizes, events)
    moves, most = max(len(events), 1), max(1, *map(max, sizes))
    height = max(140, min(250, 940 // len(names)))
    labels = seat_labels(names)
    footer = HEADER + len(names) * (height + _LANE_GAP)
    canvas = Canvas(footer + _FOOTER)
    canvas.header(title, _("Cards held"))
    for index, seat in enumerate(places or range(len(names))):
        lane = Box(MARGIN, HEADER + index * (height + _LANE_GAP), WIDTH - 2 * MARGIN, height)
        plot = _Plot(Box(_PLOT_LEFT, lane.y + 66, _PLOT_RIGHT - _PLOT_LEFT, height - 82), moves, most)
        canvas.fill(lane, PANEL, 18)
        _draw_heading(canvas, lane, index + 1 if places else None, labels[seat], _COLOURS[index])
        summary = _summary(stories[seat], _)
        canvas.text(summary, lane.right - 18, lane.y + 28, 28, MUTED, align="r", room=400)
        _draw_curve(canvas, plot, stories[seat].sizes, _COLOURS[index])
        _draw_marks(canvas, plot, stories[seat])
    _draw_footer(canvas, footer, moves, _)
    return canvas.png()


def _stories(
    sizes: Sequence[Sequence[int]], events: Sequence[Sequence[Event]]
) -> tuple[list[_Story], tuple[int, ...]]:
    stories = [_Story(list(column)) for column in zip(*sizes, strict=True)]
    places: tuple[int, ...] = ()
    for time, happened in enumerate(events, 1):
        for event in happened:
            match event:
                case Burned():
                    stories[event.seat].burns.append(time)
                case PickedUp():
                    stories[event.seat].pickups[time] = len(event.pile) + len(event.face_up)
                case Missed():
                    stories[event.seat].pickups[time] = len(event.pile) + 1
                case WentOut():
                    del stories[event.seat].sizes[time + 1 :]
                case Resigned():
                    # The line stops short: falling to no cards would look like a win.
                    del stories[event.seat].sizes[time:]
                    stories[event.seat].resigned = True
                case Ended():
                    places = event.places
    return stories, places


def _summary(story: _Story, _: Language) -> str:
    facts = [_("peak {n}", n=max(story.sizes))]
    if story.resigned:
        facts.append(_("resigned"))
    elif left := story.sizes[-1]:
        facts.append(_.plural("{n} left", "{n} left", left))
    return " · ".join(facts)


def _draw_heading(canvas: Canvas, lane: Box, place: int | None, label: str, colour: str) -> None:
    x, y = lane.x + 32, lane.y + 28
    canvas.shape("disc", x, y, 38, colour)
    if place:
        canvas.text(str(place), x, y, 28, INK, align="m", bold=True)
    canvas.text(label, x + 30, y, 34, colour, bold=True, room=360)


def _draw_curve(canvas: Canvas, plot: _Plot, sizes: list[int], colour: str) -> None:
    # A long game keeps the peak of each stretch, since every move would only blur the line.
    stride = plot.moves // _MOST_POINTS + 1
    stretches = (range(len(sizes))[start : start + stride] for start in range(0, len(sizes), stride))
    times = [0, *(max(stretch, key=sizes.__getitem__) for stretch in stretches), len(sizes) - 1]
    area = plot.box.grown(4)
    points = [plot.point(time, sizes[time]) for time in times]
    line = [((x - area.x) * _OVERSAMPLING, (y - area.y) * _OVERSAMPLING) for x, y in points]
    floor = (plot.box.bottom - area.y) * _OVERSAMPLING
    coverage = Image.new("L", (area.width * _OVERSAMPLING, area.height * _OVERSAMPLING))
    draw = ImageDraw.Draw(coverage)
    draw.line([(line[0][0], floor), (coverage.width - line[0][0], floor)], 60, 2 * _OVERSAMPLING)
    draw.polygon([(line[0][0], floor), *line, (line[-1][0], floor)], 70)
    draw.line(line, 255, 4 * _OVERSAMPLING)
    for corner in line:  # the library's own round joints take several times as long
        draw.circle(corner, 2 * _OVERSAMPLING - 1, 255)
    coverage = coverage.reduce(_OVERSAMPLING)
    left, top, *_ = used = coverage.getbbox() or (0, 0, 0, 0)
    canvas.stencil_over(area.x + left, area.y + top, coverage.crop(used), colour, PANEL)
    canvas.shape("disc", *points[-1], 14, colour)


def _draw_marks(canvas: Canvas, plot: _Plot, story: _Story) -> None:
    for time in story.burns:
        _draw_flame(canvas, plot.point(time, 0)[0], plot.box.bottom - 4)
    marked: list[int] = []
    for time, cards in sorted(story.pickups.items(), key=lambda pickup: -pickup[1]):
        if cards < BIG_PICKUP or len(marked) == _MOST_PICKUPS_MARKED:
            break
        x, y = plot.point(time, story.sizes[time])
        if all(abs(x - other) > 66 for other in marked):
            marked.append(x)
            canvas.shape("disc", x, y, 12, WHITE)
            # Left of the jump, where the line is low, and above the flames.
            _draw_pickup(canvas, max(x - 36, _PLOT_LEFT), min(y - 3, plot.box.bottom - 36), f"+{cards}")


def _draw_flame(canvas: Canvas, x: int, y: int) -> None:
    canvas.shape("flame", x, y, 36, PANEL)
    canvas.shape("flame", x, y, 30, _FIRE)
    canvas.shape("flame", x, y + 6, 14, GOLD)


def _draw_pickup(canvas: Canvas, x: int, y: int, text: str) -> None:
    canvas.fill(Box(x - 28, y - 15, 56, 30), WHITE, 15)
    canvas.text(text, x, y, 26, INK, align="m", bold=True, room=50)


def _draw_footer(canvas: Canvas, top: int, moves: int, _: Language) -> None:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if moves / step <= 8)
    for move in range(0, moves + 1, step):
        x = _PLOT_LEFT + (_PLOT_RIGHT - _PLOT_LEFT) * move // moves
        canvas.fill(Box(x - 1, top - _LANE_GAP, 2, 10), MUTED)
        canvas.text(str(move), x, top + 18, 26, MUTED, align="m")
    y = top + 70
    _draw_flame(canvas, _PLOT_LEFT, y)
    x = _PLOT_LEFT + 90 + canvas.text(_("burn"), _PLOT_LEFT + 26, y, 28, room=200)
    _draw_pickup(canvas, x, y, f"+{BIG_PICKUP}")
    canvas.text(_("big pickup"), x + 40, y, 28, room=280)
    canvas.text(_("moves"), _PLOT_RIGHT + 14, y, 28, MUTED, align="r", room=160)
