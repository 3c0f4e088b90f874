"""The font, and what becomes of text that it cannot draw or that does not fit."""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import fontpkg  # type: ignore[import-untyped]
from PIL.ImageFont import FreeTypeFont, Layout

from tgbot.chat.screens.language import Language

_NOT_A_CHARACTER = "\uffff"
_NORMAL_WIDTH, _CONDENSED = 100, 75


@lru_cache(maxsize=32)
def font(size: int, bold: bool = False, condensed: bool = False) -> FreeTypeFont:
    # The basic layout needs no system library, so every host draws the same picture.
    face = FreeTypeFont(_font_file(), size, layout_engine=Layout.BASIC)
    face.set_variation_by_axes([700 if bold else 450, _CONDENSED if condensed else _NORMAL_WIDTH])
    return face


def fitted(text: str, size: int, bold: bool, room: float) -> tuple[str, FreeTypeFont]:
    """Text that is too long is condensed, then shrunk, and only then cut."""
    for points, condensed in ((size, False), (size, True), (size * 5 // 6, True), (size * 3 // 4, True)):
        face = font(points, bold, condensed)
        if face.getlength(text) <= room:
            return text, face
    # The end stays, since that is where namesakes differ.
    head, tail = text[:-3], text[-3:]
    if not head:
        return text, face
    while head and face.getlength(f"{head}…{tail}") > room:
        head = head[:-1].rstrip()
    return f"{head}…{tail}", face


def drawable(text: str) -> str:
    """The text without what the font lacks, or "" if that is most of its letters."""
    kept = " ".join("".join(map(_nearest_drawable, text)).split())
    lost = sum(letter.isalpha() and not _nearest_drawable(letter) for letter in text)
    return kept if kept == text or sum(map(str.isalpha, kept)) > lost else ""


def seat_labels(names: Sequence[str], _: Language) -> list[str]:
    """Each seat's name as it can be drawn, and still different from the others."""
    labels = [drawable(name) or _("Player {number}", number=seat + 1) for seat, name in enumerate(names)]
    return [
        f"{label} ({seat + 1})" if labels.count(label) > 1 else label for seat, label in enumerate(labels)
    ]


@cache
def _font_file() -> str:
    return str(fontpkg.path("Roboto"))


@lru_cache(maxsize=2048)
def _nearest_drawable(character: str) -> str:
    if _in_font(character):
        return character
    return "".join(filter(_in_font, unicodedata.normalize("NFKD", character)))


def _in_font(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":
        return False
    face = font(24)
    return bytes(face.getmask(character)) != bytes(face.getmask(_NOT_A_CHARACTER))
