"""Reading format 1, which stored fields by position. These lists say what was released, and never change."""

from collections.abc import Callable
from typing import Any

_TABLE = (
    "id chat thread number style rules clock active host stage seats rematch_of has_company message_serial "
    "submenu start position dealt journal resume_at paused warned log_trouble pictured"
)
_SEAT = (
    "user profile computer token wait plan timeouts message_serial reason last_move biggest_pickup in_group "
    "joined"
)
_WAIT = (
    "asked counted_to started awake elapsed expires remind_at morning_at move_at reminders last_morning "
    "nudged"
)
_POSITION = "rules seats stock pile phase turn direction idle out resigned ready opening"
_PLAYER = (
    "id profile chose_language asked_for_zone typing_zone timed_out clock_stops tables past_tables groups "
    "grant tally"
)
_PROFILE = "first last language reachable zone quiet asking away turns"
_GROUP = (
    "id style rules slow_clock live_clock host tables last_game games standings welcomed former_id moved_to"
)
_STYLE = "title language game quiet_log"
_TALLY = "games wins lasts streak most_wins_in_a_row most_lasts_in_a_row biggest_pickup"

_REASONS = {"silent": "update", "ring": "attention", "reminder": "reminder", "nudge": "nudge"}
_BY = {-2: "tap", -7: "forced", -8: "plan", -9: "routine"}
_SOURCES = {-3: 0, -4: 1, -5: 2, -6: 3}
_EVENTS_WITH_A_SOURCE = (2, 3)  # Played and Missed, as their third field


def document(kind: str, values: Any) -> dict[str, Any]:
    """The same document as format 2 stores it."""
    by_name = {"table": _table, "player": _player, "group": _group}[kind]
    return by_name(values)


def entry(stored: tuple[Any, ...]) -> tuple[Any, ...]:
    seat, move, by, events, *announcement = stored
    for event in events:
        if event[0] in _EVENTS_WITH_A_SOURCE:
            event[3] = _SOURCES[event[3]]
    rare = dict(zip(("announcement", "until"), announcement, strict=False))
    return seat, move, events, {"by": _BY.get(by, by), **rare}


def _named(names: str, values: Any, **parts: str | Callable[[Any], object]) -> dict[str, Any]:
    """`parts` gives, for a field that is itself positional, its names or a function."""
    named = dict(zip(names.split(), values, strict=True))
    for name, part in parts.items():
        if named[name] is not None:
            named[name] = _named(part, named[name]) if isinstance(part, str) else part(named[name])
    return named


def _table(values: Any) -> dict[str, Any]:
    table = _named(_TABLE, values, style=_STYLE, seats=_seats, start=_position, position=_position)
    chat, thread = table.pop("chat"), table.pop("thread")
    table["home"] = {"kind": "practice"} if chat > 0 else {"kind": "group", "chat": chat, "thread": thread}
    for position in filter(None, (table["start"], table["position"])):
        dealt = position.pop("rules")
        position["rule_changes"] = {
            name: dealt[name] for name in dealt if dealt[name] != table["rules"][name]
        }
    return table


def _seats(seats: Any) -> list[dict[str, Any]]:
    return [_named(_SEAT, seat, profile=_profile, wait=_WAIT, reason=_REASONS.__getitem__) for seat in seats]


def _position(values: Any) -> dict[str, Any]:
    return _named(_POSITION, values, seats=lambda seats: [_named("hand up down", seat) for seat in seats])


def _profile(values: Any) -> dict[str, Any]:
    return _named(_PROFILE, values, away="since until stand_in")


def _player(values: Any) -> dict[str, Any]:
    return _named(_PLAYER, values, profile=_profile, grant="chat table until", tally=_TALLY)


def _group(values: Any) -> dict[str, Any]:
    def standings(by_user: Any) -> dict[int, Any]:
        return {user: _named("first last tally holds_title", by_user[user], tally=_TALLY) for user in by_user}

    return _named(_GROUP, values, style=_STYLE, standings=standings)
