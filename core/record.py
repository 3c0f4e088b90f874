"""The game record: rules, a start and moves, as JSON that people can read and write."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from core.cards import JOKER_CARD, Cards, NotationError, in_order, pack, parse_cards, write_card, write_cards
from core.engine import IllegalMove, Step, apply
from core.legal import legal_moves
from core.moves import Move, parse_move
from core.old_stalemate import ends_by_old_rule, old_steps, outlasts_stalemate
from core.position import Position, Seat
from core.presets import read_rules, write_rules
from core.rules import MAX_SEATS, MIN_SEATS, OPTIONS, Rules, RulesError
from core.snaps import snaps

FORMAT = 1
MAX_BYTES = 1 << 20
MAX_NAME = 200  # characters; the longest name in Telegram has 129
STALEMATE_RULE = 2  # marks a stacking game that today's stalemate rule judged from its first move

_KEYS = ("format", "rules", "start", "moves", "players", "stalemate_rule")
_START_KEYS = ("seats", "stock", "pile", "turn", "direction")


class RecordError(ValueError):
    """A record that cannot be read, or that describes an impossible game."""


@dataclass(frozen=True)
class Record:
    start: Position
    moves: tuple[tuple[int, Move], ...]
    extras: Mapping[str, Any] = field(default_factory=dict)  # such as `players`
    strict: bool = field(default=False, compare=False)  # it was read with the `stalemate_rule` mark


def replay(record: Record) -> Iterator[Step]:
    """The position after each move, with its events."""
    steps = old_steps(record.start, record.moves) if _needs_old_stalemate(record) else _steps(record)
    for number, (seat, move) in enumerate(record.moves, 1):
        try:
            position, events = next(steps)
        except IllegalMove as rule:
            raise IllegalMove(f"move {number} ({seat} {move}) is illegal: {rule}") from None
        yield position, events


def _steps(record: Record) -> Iterator[Step]:
    position = record.start
    for seat, move in record.moves:
        position, events = apply(position, seat, move)
        yield position, events


def _needs_old_stalemate(record: Record) -> bool:
    if record.strict or not outlasts_stalemate(record.start, record.moves):
        return False
    # The first release named the players in every record. Any other record has to show its age by its end.
    return "players" in record.extras or ends_by_old_rule(record.start, record.moves)


def write_record(record: Record) -> str:
    start = _write_cards_of(record.start)
    if record.start.turn is None:
        del start["pile"]
    else:
        start |= {"turn": record.start.turn, "direction": record.start.direction}
    moves = [f"{seat} {move}" for seat, move in record.moves]
    rules = write_rules(record.start.rules)
    document = {"format": FORMAT, **record.extras, "rules": rules, "start": start, "moves": moves}
    if record.start.rules.stacking and not _needs_old_stalemate(record):
        document = {"format": FORMAT, "stalemate_rule": STALEMATE_RULE, **document}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def describe(position: Position) -> dict[str, Any]:
    """A whole position as plain data, for `replay --json`."""
    return {
        "phase": position.phase,
        **_write_cards_of(position),
        "turn": position.turn,
        "direction": position.direction,
        "legal": [str(move) for move in legal_moves(position)],
        "snaps": [f"{seat} {play}" for seat in position.still_in for play in snaps(position, seat)],
        "places": list(position.places),
    }


def _write_cards_of(position: Position) -> dict[str, Any]:
    seats = [{zone: write_cards(cards) for zone, cards in seat._asdict().items()} for seat in position.seats]
    return {"seats": seats, "stock": write_cards(position.stock), "pile": write_cards(position.pile)}


def read_record(data: bytes) -> Record:
    document = _expect(_read_json(data), dict, "a record", "a JSON object")
    _check_spelling(document)
    _check_nesting(document)
    version = document.pop("format", None)
    if type(version) is not int or version != FORMAT:
        raise RecordError(f'"format" must be {FORMAT}, the one that this release reads, not {version!r}')
    try:
        rules = read_rules(_expect(document.pop("rules", {}), dict, '"rules"', "an object"))
        start = _read_start(rules, _expect(document.pop("start", None), dict, '"start"', "an object"))
    except (RulesError, NotationError) as error:
        raise RecordError(str(error)) from None
    lines = _expect(document.pop("moves", []), list, '"moves"', "a list")
    _check_players(document.get("players"), len(start.seats))
    mark = document.pop("stalemate_rule", None)
    if mark not in (None, STALEMATE_RULE):
        raise RecordError(f'"stalemate_rule" must be {STALEMATE_RULE}, or be left out')
    moves = tuple(_read_move(number, line) for number, line in enumerate(lines, 1))
    return Record(start, moves, document, strict=mark is not None)


def read_rules_file(data: bytes) -> Rules:
    """House rules as a record writes them, alone or inside a whole record."""
    spec = _expect(
        _read_json(data), dict, "the rules", 'a JSON object like {"preset": "fives", "snap": true}'
    )
    if "rules" in spec:
        _check_nesting(spec)
        spec = _expect(spec["rules"], dict, '"rules"', "an object")
    try:
        return read_rules(spec)
    except RulesError as error:
        raise RecordError(str(error)) from None


def _check_spelling(document: dict[str, object]) -> None:
    """A record may add keys of its own, so a slip in one of ours would otherwise lose what it holds."""
    missing = [key for key in _KEYS if key not in document and key not in ("stalemate_rule", "players")]
    for key in document:
        plain = key.casefold()
        # The optional "players" gets no fuzzy match, which would catch someone's own "played".
        exact = [
            known for known in _KEYS if plain in (known, known.removesuffix("s")) and known not in document
        ]
        meant = [plain] if plain in _KEYS else exact or get_close_matches(plain, missing, 1, 0.75)
        if meant and key not in _KEYS:
            raise RecordError(f'the key {key!r} would be ignored: write it as "{meant[0]}"')


def _check_nesting(document: dict[str, object]) -> None:
    """Refuse a part of the rules or of the start that stands outside them."""
    for key, value in document.items():
        plain = key.casefold()
        is_rule = plain in ("preset", "powers") or (plain != "deal" and value in OPTIONS.get(plain, ()))
        home = "rules" if is_rule else "start" if plain in _START_KEYS else None
        if home and not (isinstance(inner := document.get(home), dict) and plain in inner):
            raise RecordError(f'the key {key!r} would be ignored: "{plain}" belongs inside "{home}"')


def _read_json(data: bytes) -> object:
    if len(data) > MAX_BYTES:
        raise RecordError("a record is at most 1 MB")
    if not data.strip():
        raise RecordError("the file is empty")
    try:
        # Given bytes, `json` detects UTF-8 with or without a BOM, and UTF-16.
        return json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise RecordError("the file is not UTF-8 text: save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise RecordError(f"not JSON: {error.msg} at line {error.lineno}, column {error.colno}") from None
    except RecordError:
        raise
    except (RecursionError, ValueError):
        raise RecordError("not a record: its JSON is nested too deeply or has an endless number") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    for key, count in Counter(key.strip() for key, _ in pairs).items():
        if count > 1:
            raise RecordError(f"the key {key!r} appears twice")
    return {key.strip(): value for key, value in pairs}


def _expect(value: object, kind: type, name: str, shape: str) -> Any:
    if type(value) is not kind:
        raise RecordError(f"{name} must be {shape}")
    return value


def _only(spec: dict[str, object], name: str, *keys: str) -> None:
    if unknown := spec.keys() - set(keys):
        raise RecordError(f"unknown key {min(unknown)!r} in {name}: it takes {', '.join(keys)}")


def _zone(spec: dict[str, object], name: str) -> Cards:
    return parse_cards(_expect(spec.get(name, ""), str, f'"{name}"', 'text like "4h Ts X"'))


def _read_seat(spec: object) -> Seat:
    zones = _expect(spec, dict, "a seat", "an object")
    _only(zones, "a seat", *Seat._fields)
    return Seat(in_order(_zone(zones, "hand")), in_order(_zone(zones, "up")), _zone(zones, "down"))


def _read_start(rules: Rules, spec: dict[str, Any]) -> Position:
    _only(spec, '"start"', *_START_KEYS)
    seats = tuple(map(_read_seat, _expect(spec.get("seats"), list, '"seats"', "a list")))
    if not MIN_SEATS <= len(seats) <= MAX_SEATS:
        raise RecordError(f"a table seats {MIN_SEATS} to {MAX_SEATS}, not {len(seats)}")
    turn, direction = spec.get("turn"), spec.get("direction", 1)
    if type(direction) is not int or direction not in (1, -1):
        raise RecordError('"direction" must be 1 or -1')
    position = Position(
        rules,
        seats,
        _zone(spec, "stock"),
        _zone(spec, "pile"),
        "swap" if turn is None else "play",
        turn,
        direction,
        out=tuple(index for index, seat in enumerate(seats) if not seat.size),
    )
    if turn is None and (position.pile or direction != 1):
        raise RecordError('a start with a pile or a direction is in mid-play, and needs a "turn"')
    if turn is not None and (type(turn) is not int or turn not in position.still_in):
        raise RecordError(f"the turn is for seat {turn!r}, which is empty or missing")
    if len(position.still_in) < MIN_SEATS:
        raise RecordError("fewer than two seats have cards")
    _check_pack(position)
    return position


def _check_pack(position: Position) -> None:
    rules = position.rules
    dealt = Counter(b"".join(b"".join(seat) for seat in position.seats) + position.stock + position.pile)
    for card in dealt - Counter(pack(rules.packs, rules.jokers)):
        if card == JOKER_CARD and not rules.jokers:
            raise RecordError('there is a joker (X), but the rules lack "jokers": true')
        times = "twice" if dealt[card] == 2 else f"{dealt[card]} times"
        raise RecordError(f"the card {write_card(card)} appears {times}, with packs: {rules.packs}")


def _check_players(names: object, seats: int) -> None:
    if names is None:
        return
    if not (isinstance(names, list) and len(names) == seats and all(isinstance(name, str) for name in names)):
        raise RecordError(f'"players" must be a list of {seats} names, one for each seat')
    for seat, name in enumerate(names):
        if len(name) > MAX_NAME:
            raise RecordError(f"the name of seat {seat} has {len(name):,} characters: at most {MAX_NAME} fit")


def _read_move(number: int, line: object) -> tuple[int, Move]:
    words = line.split(maxsplit=1) if isinstance(line, str) else []
    if len(words) != 2 or not words[0].isdecimal() or len(words[0]) > 3:
        raise RecordError(f'move {number} must be a seat and a move, like "0 play 77"')
    try:
        return int(words[0]), parse_move(words[1])
    except NotationError as error:
        raise RecordError(f"move {number}: {error}") from None
