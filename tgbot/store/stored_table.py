"""A table as it is stored: its two positions by field name, and without their copies of the rules."""

from dataclasses import fields, replace
from typing import Any

from msgspec import field
from msgspec.structs import astuple

from core.cards import Cards, Rank
from core.position import Phase, Position, Seat
from core.rules import Rules
from tgbot.model.stored import FrozenStored, Stored
from tgbot.model.table import Table

_RULE_FIELDS = [each.name for each in fields(Rules)]


class StoredCards(FrozenStored, frozen=True):
    hand: Cards = b""
    up: Cards = b""
    down: Cards = b""


class StoredPosition(Stored):
    """`core.position.Position`, field for field."""

    rule_changes: dict[str, int | bool | str] = field(default_factory=dict)  # the deal may add cards
    seats: tuple[StoredCards, ...] = ()
    stock: Cards = b""
    pile: Cards = b""
    phase: Phase = "swap"
    turn: int | None = None
    direction: int = 1
    idle: int = 0
    out: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    ready: tuple[int, ...] = ()
    opening: Rank | None = None


class StoredTable(Table):
    start: StoredPosition | None = None  # type: ignore[assignment]
    position: StoredPosition | None = None  # type: ignore[assignment]


def pack_table(table: Table) -> StoredTable:
    stored = StoredTable(*astuple(table))
    stored.start, stored.position = _pack(table.start, table.rules), _pack(table.position, table.rules)
    return stored


def unpack_table(stored: StoredTable) -> Table:
    table = Table(*astuple(stored))
    table.start, table.position = _unpack(stored.start, table.rules), _unpack(stored.position, table.rules)
    return table


def _pack(position: Position | None, chosen: Rules) -> StoredPosition | None:
    if position is None:
        return None
    dealt, changes = position.rules, {}
    if dealt is not chosen:
        changes = {
            name: getattr(dealt, name)
            for name in _RULE_FIELDS
            if getattr(dealt, name) != getattr(chosen, name)
        }
    return StoredPosition(changes, tuple([StoredCards(*seat) for seat in position.seats]), *position[2:])


def _unpack(stored: StoredPosition | None, chosen: Rules) -> Position | None:
    if stored is None:
        return None
    changes: dict[str, Any] = stored.rule_changes
    seats = tuple([Seat(seat.hand, seat.up, seat.down) for seat in stored.seats])
    return Position(replace(chosen, **changes) if changes else chosen, seats, *astuple(stored)[2:])
