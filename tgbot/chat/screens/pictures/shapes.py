"""Small symbols as smooth masks. Text fonts have no suits, and Pillow does not smooth what it draws."""

from collections.abc import Iterable
from functools import lru_cache
from math import cos, pi, sin
from typing import Literal, TypeAlias

from PIL import Image, ImageDraw

Shape: TypeAlias = Literal["heart", "diamond", "spade", "club", "star", "disc", "flame", "arrow"]
Point: TypeAlias = tuple[float, float]
_OVERSAMPLING = 4


def _curve(start: Point, *segments: tuple[Point, Point, Point]) -> list[Point]:
    """Points along cubic Bézier segments, each given as two controls and an end."""
    points = [start]
    for segment in segments:
        controls = (points[-1], *segment)
        for t in (step / 16 for step in range(1, 17)):
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(w * p[axis] for w, p in zip(weights, controls, strict=True)) for axis in (0, 1))
            points.append((x, y))
    return points


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(100 - x, y) for x, y in reversed(half)]


def _around(x: float, y: float, radii: Iterable[float]) -> list[Point]:
    """Points at even angles, starting straight up."""
    spokes = list(radii)
    turn = 2 * pi / len(spokes)
    return [(x + radius * sin(i * turn), y - radius * cos(i * turn)) for i, radius in enumerate(spokes)]


_STEM = _mirrored(_curve((47, 50), ((47, 78), (42, 90), (32, 99))))
# Polygons in a square of side 100.
_OUTLINES: dict[Shape, list[list[Point]]] = {
    "heart": [_mirrored(_curve((50, 25), ((42, -4), (2, -2), (2, 32)), ((2, 56), (34, 72), (50, 98))))],
    "diamond": [_mirrored(_curve((50, 0), ((38, 20), (26, 35), (10, 50)), ((26, 65), (38, 80), (50, 100))))],
    "spade": [_mirrored(_curve((50, 0), ((36, 22), (5, 36), (5, 59)), ((5, 84), (40, 88), (50, 62)))), _STEM],
    "club": [
        *(_around(x, y, [23] * 40) for x, y in ((50, 24), (24, 59), (76, 59))),
        _around(50, 50, [13] * 12),
        _STEM,
    ],
    "star": [_around(50, 54, [52, 22] * 5)],
    "disc": [_around(50, 50, [50] * 96)],
    "flame": [
        _curve(
            (50, 0),
            ((56, 24), (88, 36), (88, 66)),
            ((88, 110), (12, 110), (12, 66)),
            ((12, 52), (18, 42), (26, 33)),
            ((27, 42), (30, 48), (36, 51)),
            ((32, 30), (38, 12), (50, 0)),
        )
    ],
    "arrow": [[(50, 8), (96, 88), (50, 70), (4, 88)]],
}


@lru_cache(maxsize=128)
def mask(shape: Shape, size: int, quarter_turns: int = 0) -> Image.Image:
    """The shape in a square, turned clockwise."""
    side = size * _OVERSAMPLING
    image = Image.new("L", (side, side))
    for outline in _OUTLINES[shape]:
        ImageDraw.Draw(image).polygon([(x * side / 100, y * side / 100) for x, y in outline], fill=255)
    return image.reduce(_OVERSAMPLING).rotate(-90 * quarter_turns)
