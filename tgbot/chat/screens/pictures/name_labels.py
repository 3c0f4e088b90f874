"""Players' names in a picture. One that cannot be drawn gets a mark, which the caption explains."""

from collections.abc import Sequence
from string import ascii_uppercase

from tgbot.chat.screens.pictures.lettering import drawable


def seat_labels(names: Sequence[str]) -> list[str]:
    """Each seat's name as it can be drawn, and still different from the others."""
    marks = _marks(names)
    return [f"{drawable(name)} {marks.get(seat, '')}".strip() for seat, name in enumerate(names)]


def legend(names: Sequence[str]) -> str:
    """`[A] 李明 · [B] שרה`, or "" if the picture needs no marks. It is not HTML-escaped."""
    return " · ".join(f"{mark} {names[seat]}" for seat, mark in _marks(names).items())


def _marks(names: Sequence[str]) -> dict[int, str]:
    drawn = [drawable(name) for name in names]
    unclear = [
        seat
        for seat, label in enumerate(drawn)
        if not label or (drawn.count(label) > 1 and label != names[seat])
    ]
    # Letters, since a number would be taken for a place or a count of cards.
    marks = (f"[{letter}]" for letter in ascii_uppercase if f"[{letter}]" not in drawn)
    return dict(zip(unclear, marks, strict=False))
