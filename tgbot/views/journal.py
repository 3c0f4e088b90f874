"""The journal as one reader may know it."""

from msgspec.structs import replace

from tgbot.model.journal import By, Entry

_PUBLIC: tuple[By, ...] = ("tap", "timeout", "autopilot")


def seen_by(entry: Entry, reader: int | None) -> Entry:
    """A swap's notation names hidden cards, and the reason for a move would give away the hand."""
    mine = entry.seat == reader
    by = entry.by if mine or entry.by in _PUBLIC else "tap"
    return replace(entry, move="", by=by, off_plan=mine and entry.off_plan)
