"""The stored format. Every value is one byte of format version, then MessagePack.

A document has eight random bytes between the two: its revision, which a commit checks.
Documents are stored by position, without field names, so a new field goes last and has a default.
A later format must add a migration here, and may never reuse a number or an event's tag.
"""

import secrets
from dataclasses import fields
from functools import cache
from typing import Any

import msgspec

from core import events
from tgbot.model.group import Group
from tgbot.model.journal import Entry
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import Document, Key, Unreadable

FORMAT = 1
HEADER = 9
_VERSION = bytes([FORMAT])
_KINDS: dict[str, type[Document]] = {"table": Table, "group": Group, "player": Player}
_EVENTS: tuple[type[events.Event], ...] = (  # an event's tag is its place here
    events.Readied,
    events.Opened,
    events.Played,
    events.Missed,
    events.PickedUp,
    events.Stacked,
    events.Burned,
    events.Reversed,
    events.Skipped,
    events.WentOut,
    events.Resigned,
    events.StalemateNear,
    events.Ended,
)
# A journal repeats these words in every entry, so each is stored as a byte that no event has for a number.
_WORDS = {-2: "tap", -3: "hand", -4: "up", -5: "down", -6: "stock", -7: "forced", -8: "plan", -9: "routine"}
_CODES = {word: code for code, word in _WORDS.items()}
_LAYOUTS = {kind: (tag, [field.name for field in fields(kind)]) for tag, kind in enumerate(_EVENTS)}

body = msgspec.msgpack.Encoder().encode


def new_header() -> bytes:
    return _VERSION + secrets.token_bytes(HEADER - 1)


def read_document(key: Key, raw: bytes) -> Document:
    document: Document = _decode(f"{key[0]} {key[1]}", raw, HEADER, _KINDS[key[0]])
    return document


def write_value(value: object) -> bytes:
    return _VERSION + body(value)


def read_value(name: str, raw: bytes, kind: Any) -> Any:
    return _decode(name, raw, 1, kind)


def write_entry(entry: Entry) -> bytes:
    flat = []
    for event in entry.events:
        tag, names = _LAYOUTS[type(event)]
        flat.append([tag, *[_shorten(getattr(event, name)) for name in names]])
    return write_value(
        [entry.seat, entry.move, _shorten(entry.by), flat, *(entry[4:] if entry.announcement else ())]
    )


def read_entry(table: str, raw: bytes) -> Entry:
    name = f"the journal of table {table}"
    try:
        seat, move, by, flat, *announcement = read_value(name, raw, tuple)
        happened = [_EVENTS[tag](*map(_restore, values)) for tag, *values in flat]
        return Entry(seat, move, _restore(by), happened, *announcement)
    except (ValueError, TypeError, IndexError):
        raise Unreadable(name) from None


def _shorten(value: object) -> object:
    return _CODES.get(value, value) if type(value) is str else value


def _restore(value: Any) -> Any:
    return tuple(value) if type(value) is list else _WORDS.get(value, value)


def _decode(name: str, raw: bytes, header: int, kind: Any) -> Any:
    if raw[:1] != _VERSION:
        # Text and other stray values start with a far higher byte than any format will reach.
        raise Unreadable(name, newer=_VERSION < raw[:1] < b" ")
    try:
        return _decoder(kind).decode(raw[header:])
    except (ValueError, RecursionError):
        raise Unreadable(name) from None


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
