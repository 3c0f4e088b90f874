"""Reading format 2, which kept the chat's state among the game's. These lists say what was released."""

from typing import Any, TypeAlias

Fields: TypeAlias = dict[str, Any]

_CHATS_OWN = {
    "player": "asked_for_zone typing_zone zone_raised_at away_mentioned_at offered_pictures leads_from",
    "group": "welcomed unlogged",
    "invitee": "rung latest left_out asked",
}


def document(kind: str, stored: Fields) -> Fields:
    """The same document as format 3 stores it."""
    if kind == "table":
        _table(stored)
    elif kind == "live":
        _live_message(stored)
    elif kind == "briefing":  # it held a copy of each table's latest entries
        stored |= {name: list(tables) for name, tables in _take(stored, "held listed").items()}
    elif kind == "league":
        _take(stored, "posted tags_due")
        _attach(stored, _take(stored, "tagged"))
    elif kind in _CHATS_OWN:
        _attach(stored, _take(stored, _CHATS_OWN[kind]))
    return stored


def cursor(stored: Fields) -> Fields:
    """Format 1 had the same names."""
    old = _take(stored, "message shown bare picture superseded superseded_end aside leftovers planning")
    stored.pop("offers_pictures", None)
    posted = {"sent": stored.get("opened", 0), **_take(old, "bare picture")}
    earlier = [_leftover(each) for each in old.get("leftovers", ())]
    stored["slot"] = {
        "current": old.get("message") and {"id": old["message"], "shown": old.get("shown", 0), **posted},
        "above": old.get("aside") and _leftover(old["aside"]),
        "old": earlier + ([{"id": old["superseded"], **posted}] if old.get("superseded") else []),
    }
    return _renamed(stored, page="serial", plain_page="plain_serial", aside_page="above_serial")


def _table(table: Fields) -> None:
    table["terms"] = _take(table, "rules clock rule_set rules_name brisk short")
    kept = _take(table, "message_serial submenu log_trouble pictured seats_shown_until")
    _attach(table, kept | _take(table.get("lobby", {}), "posted mentioned rule_sets"))
    for seat in table.get("seats", ()):
        kept = _take(seat, "message_serial reason")
        if aside := seat.pop("aside", None):
            kept["opened"] = _renamed(aside, message_serial="serial")
        if (seat.get("wait") or {}).pop("resent", False):
            kept["resent"] = seat["token"]
        _attach(seat, kept)


def _live_message(live: Fields) -> None:
    old = _take(live, "message shown pin_tried pinned superseded posted")

    def copy(message: int, **more: object) -> Fields:
        return {"id": message, "sent": old.get("posted", {}).get(message, 0), **more}

    pinned = old.get("pinned", False)
    live["slot"] = {
        "current": old.get("message")
        and copy(old["message"], shown=old.get("shown", 0), pinned=pinned if old.get("pin_tried") else None),
        "old": [copy(message, pinned=pinned) for message in old.get("superseded", ())],
    }


def _leftover(stored: Fields) -> Fields:
    return _renamed(stored, message="id") | {"picture": int(stored.get("picture", False))}


def _take(stored: Fields, names: str) -> Fields:
    return {name: stored.pop(name) for name in names.split() if name in stored}


def _renamed(stored: Fields, **names: str) -> Fields:
    return {names.get(name, name): value for name, value in stored.items()}


def _attach(holder: Fields, kept: Fields) -> None:
    if kept:
        holder["attachments"] = {"chat": _renamed(kept, message_serial="serial")}
