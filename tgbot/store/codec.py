"""The stored format. Every value is a byte for the format, a byte for the schema revision, then MessagePack.

A document has seven random bytes before the MessagePack, by which a commit sees that it has not changed.
"""

import secrets
from dataclasses import fields
from functools import cache, lru_cache
from typing import Any, TypeVar, cast, get_args

import msgspec

from core import events
from tgbot.discovery import import_all
from tgbot.model.journal import Entry
from tgbot.model.stored import Document, Key
from tgbot.model.table import Table
from tgbot.model.unit_of_work import Unreadable
from tgbot.store import format_1, format_2
from tgbot.store.stored_table import StoredTable, pack_table, unpack_table

T = TypeVar("T")

FORMAT = 3
# Goes up with any change to what is stored, so that an older worker cannot drop what it does not know.
REVISION = 1
HEADER = 9

# An event's tag is its place here, so a new one goes last.
EVENTS: tuple[type[events.Event], ...] = (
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
    events.Snapped,
    events.Discarded,
)
_VERSION = bytes([FORMAT, REVISION])
_SOURCES: tuple[str, ...] = get_args(events.Source)
_TAGS = {kind: tag for tag, kind in enumerate(EVENTS)}
_EVENT_FIELDS = [fields(kind) for kind in EVENTS]
_RARE_FIELDS = {
    each.name: each.default
    for each in msgspec.structs.fields(Entry)
    if each.name not in ("seat", "move", "events")
}
_DAMAGE = (ValueError, TypeError, LookupError, RecursionError)

body = msgspec.msgpack.Encoder().encode


@cache
def document_kinds() -> dict[str, type[Document]]:
    """The chat's own documents are found like the model's, which also registers its listeners."""
    import_all("tgbot.model")
    import_all("tgbot.chat.state")
    return {each.kind: each for each in Document.__subclasses__()}


def new_header() -> bytes:
    return _VERSION + secrets.token_bytes(HEADER - len(_VERSION))


def document_body(document: Document) -> bytes:
    return body(pack_table(document) if isinstance(document, Table) else document)


def read_document(key: Key, raw: bytes) -> Document:
    name, kind, data = f"{key[0]} {key[1]}", document_kinds()[key[0]], raw[HEADER:]
    try:
        if (stored_as := _format_of(name, raw)) < FORMAT:
            stored = msgspec.msgpack.decode(data)
            data = body(
                format_2.document(key[0], format_1.document(key[0], stored) if stored_as == 1 else stored)
            )
        document: Document = _decoder(StoredTable if kind is Table else kind).decode(data)
        return unpack_table(document) if isinstance(document, StoredTable) else document
    except _DAMAGE:
        raise Unreadable(name) from None


def write_value(value: object) -> bytes:
    return _VERSION + body(value)


def read_value(name: str, raw: bytes, kind: Any) -> Any:
    """Every format has stored these by name."""
    try:
        return _decoder(kind).decode(raw[1 if _format_of(name, raw) == 1 else len(_VERSION) :])
    except _DAMAGE:
        raise Unreadable(name) from None


def read_cursor(table: str, raw: bytes, kind: type[T]) -> T:
    name = f"a cursor of table {table}"
    if _format_of(name, raw) == FORMAT:
        return cast(T, read_value(name, raw, kind))
    try:
        return msgspec.convert(format_2.cursor(read_value(name, raw, dict)), kind)
    except _DAMAGE:
        raise Unreadable(name) from None


def write_entry(entry: Entry) -> bytes:
    """What every move has goes by position: names would take more room than all the rest of a game."""
    rare = {name: value for name, usual in _RARE_FIELDS.items() if (value := getattr(entry, name)) != usual}
    return write_value([entry.seat, entry.move, list(map(_flatten, entry.events)), *([rare] if rare else [])])


@lru_cache(maxsize=2048)  # every chat of a table reads the same few entries at each move
def read_entry(table: str, raw: bytes) -> Entry:
    name = f"the journal of table {table}"
    try:
        stored = read_value(name, raw, tuple)
        seat, move, flat, *rare = format_1.entry(stored) if raw[0] == 1 else stored
        return Entry(seat, move, events=[_event(*each) for each in flat], **(rare[0] if rare else {}))
    except _DAMAGE:
        raise Unreadable(name) from None


def _flatten(event: events.Event) -> list[object]:
    tag = _TAGS[type(event)]
    declared = _EVENT_FIELDS[tag]
    values = [
        _SOURCES.index(getattr(event, each.name)) if each.name == "source" else getattr(event, each.name)
        for each in declared
    ]
    while values[-1] == declared[len(values) - 1].default:
        values.pop()
    return [tag, *values]


def _event(tag: int, *values: Any) -> events.Event:
    restored: list[Any] = [
        _SOURCES[value] if each.name == "source" else tuple(value) if type(value) is list else value
        for each, value in zip(_EVENT_FIELDS[tag], values, strict=False)
    ]
    return EVENTS[tag](*restored)


def _format_of(name: str, raw: bytes) -> int:
    if not b"\x01" <= raw[:2] <= _VERSION:
        # Text and other stray values start with a far higher byte than any format will reach.
        raise Unreadable(name, newer=_VERSION < raw[:2] < b" ")
    return raw[0]


@cache
def _decoder(kind: Any) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(kind)
