"""The font that comes with the bot, and those on the host that can draw what it lacks."""

import unicodedata
from functools import cache, lru_cache
from importlib.metadata import distribution
from typing import NamedTuple

from PIL import features
from PIL.ImageFont import FreeTypeFont, Layout, truetype

_NORMAL_WIDTH, _CONDENSED = 100, 75
_NOT_A_CHARACTER = "\uffff"
# Tried in this order, wherever the host keeps its fonts.
_HOST_FILES = (
    "NotoColorEmoji.ttf",
    "NotoSansCJK-Bold.ttc",
    "NotoSansCJK-Regular.ttc",
    "NotoSansArabic-Bold.ttf",
    "NotoSansHebrew-Bold.ttf",
    "NotoSansDevanagari-Bold.ttf",
    "NotoSansBengali-Bold.ttf",
    "NotoSansTamil-Bold.ttf",
    "NotoSansThai-Bold.ttf",
    "DejaVuSans-Bold.ttf",
    "Arial Unicode.ttf",
)
EMOJI_SIZE = 109  # the emoji font holds bitmaps, of this size only


class HostFont(NamedTuple):
    path: str
    emoji: bool


@lru_cache(maxsize=32)
def font(size: int, bold: bool = False, condensed: bool = False) -> FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    face = FreeTypeFont(_roboto(), size, layout_engine=Layout.BASIC)
    face.set_variation_by_axes([700 if bold else 450, _CONDENSED if condensed else _NORMAL_WIDTH])
    return face


@lru_cache(maxsize=8)
def host_font(host: HostFont, size: int) -> FreeTypeFont:
    return FreeTypeFont(host.path, size)


@cache
def host_fonts() -> tuple[HostFont, ...]:
    found = []
    for name in _HOST_FILES:
        try:
            found.append(HostFont(str(truetype(name, EMOJI_SIZE).path), emoji="Emoji" in name))
        except OSError:
            continue
    return tuple(found)


def can_shape() -> bool:
    """Whether Pillow can join letters and write from right to left. It needs the host's FriBiDi for that."""
    return bool(features.check("raqm"))


@lru_cache(maxsize=4096)
def has_glyph(host: HostFont | None, character: str) -> bool:
    """In a font of the host's, or in the bot's own."""
    if unicodedata.category(character)[0] in ("C" if host else "CM"):
        return False
    face = _probe(host)
    return bytes(face.getmask(character, "L")) != bytes(face.getmask(_NOT_A_CHARACTER, "L"))


@cache
def _probe(host: HostFont | None) -> FreeTypeFont:
    # Captions ask too, from outside the drawing thread, so this is never a font that draws.
    size = EMOJI_SIZE if host and host.emoji else 24
    return FreeTypeFont(host.path if host else _roboto(), size, layout_engine=Layout.BASIC)


@cache
def _roboto() -> str:
    # Found through the package's metadata: none of its code runs in the process that holds the token.
    return str(distribution("fontpkg-roboto").locate_file("fontpkg_roboto/files/Roboto[wdth,wght].ttf"))
