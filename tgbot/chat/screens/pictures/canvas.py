"""A picture being drawn, and the colours that the pictures share."""

from functools import lru_cache
from io import BytesIO
from itertools import product
from typing import NamedTuple

from PIL import Image

from tgbot.chat.screens.pictures.lettering import drawable, fitted
from tgbot.chat.screens.pictures.shapes import Shape, mask

WIDTH = 900
MARGIN = 20
HEADER = 84

FELT = "#17603f"
PANEL = "#0d3d29"
TRACK = "#33845e"
WHITE = "#ffffff"
MUTED = "#aed4bf"
GOLD = "#ffd04d"
INK = "#1a1d24"


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.width // 2, self.y + self.height // 2

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def grown(self, by: int) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH, height), FELT)

    def fill(self, box: Box, colour: str, radius: int = 0) -> None:
        x, y, right, bottom = box.x, box.y, box.right, box.bottom
        self._image.paste(colour, (x + radius, y, right - radius, bottom))
        if not radius:
            return
        self._image.paste(colour, (x, y + radius, right, bottom - radius))
        places = product((x, right - radius), (y, bottom - radius))
        for (left, top), corner in zip(places, _corners(radius), strict=True):
            self.stencil(left, top, corner, colour)

    def stencil(self, x: int, y: int, coverage: Image.Image, colour: str) -> None:
        self._image.paste(colour, (x, y), coverage)

    def stencil_over(self, x: int, y: int, coverage: Image.Image, colour: str, background: str) -> None:
        """As `stencil` on a plain background, and quicker for a large one, since nothing is blended."""
        coloured = coverage.convert("P")
        coloured.putpalette(_ramp(background, colour))
        self._image.paste(coloured, (x, y))

    def shape(self, shape: Shape, x: int, y: int, size: int, colour: str, quarter_turns: int = 0) -> None:
        """Centred on the point."""
        self.stencil(x - size // 2, y - size // 2, mask(shape, size, quarter_turns), colour)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        size: int,
        colour: str = WHITE,
        *,
        align: str = "l",
        bold: bool = False,
        room: int = WIDTH,
    ) -> int:
        """One line centred on `y`, with its left, middle or right at `x`. Returns its width."""
        line = fitted(text, size, bold, room)
        width = line.width
        line.draw(self._image, x - width * "lmr".index(align) / 2, y + round(size * 0.36), colour)
        return round(width)

    def header(self, title: str, headline: str) -> None:
        room, y = WIDTH - 2 * MARGIN - 16, HEADER // 2 + 2
        used = self.text(headline, WIDTH - MARGIN - 8, y, 40, GOLD, align="r", bold=True, room=room * 3 // 5)
        self.text(drawable(title), MARGIN + 8, y, 40, bold=True, room=room - used - 30)

    def png(self) -> bytes:
        file = BytesIO()
        # Choosing the palette from the whole picture would take three times the picture's memory.
        sample = self._image.resize((WIDTH // 3, self._image.height // 3), Image.Resampling.NEAREST)
        palette = sample.quantize(256, Image.Quantize.FASTOCTREE)
        # Telegram encodes it again anyway, so a smaller file is not worth the time.
        self._image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG", compress_level=1)
        return file.getvalue()


@lru_cache(maxsize=16)
def _ramp(first: str, last: str) -> bytes:
    """A palette of 256 even steps."""
    ramp = Image.new("RGB", (256, 1), first)
    ramp.paste(last, (0, 0), Image.frombytes("L", ramp.size, bytes(range(256))))
    return ramp.tobytes()


@lru_cache(maxsize=32)
def _corners(radius: int) -> list[Image.Image]:
    disc = mask("disc", 2 * radius)
    return [disc.crop((x, y, x + radius, y + radius)) for x, y in product((0, radius), repeat=2)]
