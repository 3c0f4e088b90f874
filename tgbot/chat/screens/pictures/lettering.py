"""A line of text in as many fonts as it needs, and what becomes of text that none has or that is too long."""

import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from tgbot.chat.screens.pictures import fonts
from tgbot.chat.screens.pictures.fonts import EMOJI_SIZE, HostFont, font, has_glyph, host_font

_GRAPHEME = regex.compile(r"\X")
_INVISIBLE = regex.compile(r"\p{DI}")
_DIRECTION_MARK = regex.compile(r"\p{Bidi_Control}")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_EMOJI_WIDTH = 1.2  # times the size of the text


class _Run(NamedTuple):
    """A stretch of a line in one font."""

    text: str
    host: HostFont | None


class Line(NamedTuple):
    text: str
    size: int
    bold: bool = False
    condensed: bool = False

    @property
    def width(self) -> float:
        return sum(map(self._width, _runs(self.text)))

    def draw(self, image: Image.Image, left: float, baseline: int, colour: str) -> None:
        for run in _runs(self.text):
            if run.host and run.host.emoji:
                emoji = _emoji(run.text, run.host, round(self._width(run)))
                image.paste(emoji, (round(left), baseline - round(emoji.height * 0.8)), emoji)
            else:
                coverage, (x, y) = _glyphs(self, run)
                image.paste(colour, (round(left) + x, baseline + y), coverage)
            left += self._width(run)

    def _width(self, run: _Run) -> float:
        if run.host and run.host.emoji:
            return self.size * _EMOJI_WIDTH
        return _advance(self, run)


def fitted(text: str, size: int, bold: bool, room: float) -> Line:
    """Text that is too long is condensed, then shrunk, and only then cut."""
    for points, condensed in ((size, False), (size, True), (size * 5 // 6, True), (size * 3 // 4, True)):
        line = Line(text, points, bold, condensed)
        if line.width <= room:
            return line
    # The end stays, since that is where namesakes differ.
    graphemes = _GRAPHEME.findall(text)
    head, tail = graphemes[:-3], "".join(graphemes[-3:])
    while head and line.width > room:
        head.pop()
        line = line._replace(text=f"{''.join(head).rstrip()}…{tail}")
    return line


def drawable(text: str) -> str:
    """The text without what no font has, or "" if that is most of its letters."""
    graphemes = _GRAPHEME.findall(_DIRECTION_MARK.sub("", text))
    nearest = [_nearest_drawable(grapheme) for grapheme in graphemes]
    kept = " ".join("".join(nearest).split())
    lost = [grapheme for grapheme, drawn in zip(graphemes, nearest, strict=True) if not drawn]
    if not lost:
        return kept
    return kept if sum(map(str.isalpha, kept)) > sum(grapheme[0].isalpha() for grapheme in lost) else ""


def _nearest_drawable(grapheme: str) -> str:
    if _in_own_font(grapheme):
        return grapheme
    if not _EMOJI.search(grapheme) and _in_own_font(plain := unicodedata.normalize("NFKC", grapheme)):
        return plain
    if _host_for(grapheme):
        return grapheme
    return "".join(filter(_in_own_font, unicodedata.normalize("NFKD", grapheme)))


def _in_own_font(text: str) -> bool:
    return all(has_glyph(None, character) for character in text)


def _host_for(grapheme: str) -> HostFont | None:
    # Unjoined Arabic, or Hebrew written backwards, would be worse than a mark.
    if (len(grapheme) > 1 or _RIGHT_TO_LEFT.match(grapheme)) and not fonts.can_shape():
        return None
    hosts = (host for host in fonts.host_fonts() if not host.emoji or _EMOJI.search(grapheme))
    return next((host for host in hosts if _has_all(host, grapheme)), None)


def _has_all(host: HostFont, grapheme: str) -> bool:
    visible = _INVISIBLE.sub("", grapheme)
    return bool(visible) and all(has_glyph(host, character) for character in visible)


def _runs(text: str) -> list[_Run]:
    """From left to right. Each emoji is a run of its own."""
    if text.isascii() or _in_own_font(text):
        return [_Run(text, None)]
    runs: list[_Run] = []
    for grapheme in _GRAPHEME.findall(text):
        host = None if _in_own_font(grapheme) else _host_for(grapheme)
        if runs and runs[-1].host == host and not (host and host.emoji):
            grapheme = runs.pop().text + grapheme
        runs.append(_Run(grapheme, host))
    if backwards := [index for index, run in enumerate(runs) if _RIGHT_TO_LEFT.search(run.text)]:
        words = slice(backwards[0], backwards[-1] + 1)
        runs[words] = reversed(runs[words])
    return runs


def _font(line: Line, run: _Run) -> FreeTypeFont:
    return host_font(run.host, line.size) if run.host else font(line.size, line.bold, line.condensed)


@lru_cache(maxsize=512)
def _advance(line: Line, run: _Run) -> float:
    return _font(line, run).getlength(run.text)


@lru_cache(maxsize=192)  # ranks, numbers and labels recur from one picture to the next
def _glyphs(line: Line, run: _Run) -> tuple[Image.Image, tuple[int, int]]:
    """The text as a mask, and where its corner lies from the start of the baseline."""
    face = _font(line, run)
    left, top, right, bottom = map(round, face.getbbox(run.text, anchor="ls"))
    coverage = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(coverage).text((-left, -top), run.text, 255, face, "ls")
    return coverage, (left, top)


@lru_cache(maxsize=32)
def _emoji(text: str, host: HostFont, width: int) -> Image.Image:
    face = host_font(host, EMOJI_SIZE)
    _, _, right, bottom = face.getbbox(text)
    image = Image.new("RGBA", (max(round(right), 1), max(round(bottom), 1)))
    ImageDraw.Draw(image).text((0, 0), text, font=face, embedded_color=True)
    return image.resize((width, max(width * image.height // image.width, 1)), Image.Resampling.LANCZOS)
