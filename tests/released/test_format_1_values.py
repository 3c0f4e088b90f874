"""Every value that format 1 could hold is read as the release itself read it.

Each line of the file is a kind of value, its bytes, and what b730fed decoded them to. They are all those of
the dump, and then made-up ones in which no two fields are equal, so that no mix-up of fields can hide.
"""

import json
from base64 import b64decode
from copy import deepcopy
from dataclasses import is_dataclass
from pathlib import Path

import pytest

from tgbot.chat.state.cursor import Cursor, read_cursor
from tgbot.chat.state.groups import GroupChat
from tgbot.chat.state.people import PlayerChat
from tgbot.chat.state.queued import queued_kinds
from tgbot.chat.state.tables import SeatChat, TableChat
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.store import codec

LINES = Path(__file__).with_name("format-1.values.jsonl").read_text("utf-8").splitlines()
RENAMED = {"page": "serial", "drawer": "submenu", "call": "reason", "notice": "announcement"}
CHATS_OWN = {Table: TableChat, TableSeat: SeatChat, Player: PlayerChat, Group: GroupChat}
REASONS = {"silent": "update", "ring": "attention"}


def read(kind, raw):
    if kind == "journal":
        return codec.read_entry("", raw)
    if kind == "cursors":
        return read_cursor("", raw)
    if kind == "notes":
        return codec.read_value("", raw, queued_kinds())
    return codec.read_document((kind, 0), raw)


def write(kind, value):
    if kind == "journal":
        return codec.write_entry(value)
    if kind in ("cursors", "notes"):
        return codec.write_value(value)
    return codec.new_header() + codec.document_body(value)


def compare(now, then, path):
    if isinstance(now, dict):
        now = {str(key): value for key, value in now.items()}
        assert now.keys() == then.keys(), path
        for key in then:
            compare(now[key], then[key], f"{path}[{key}]")
    elif isinstance(then, dict):
        then = dict(then)
        if is_dataclass(now) and "event" in then:
            assert type(now).__name__ == then.pop("event"), path
        if hasattr(now, "home"):
            chat, thread = then.pop("chat"), then.pop("thread")
            then["home"] = (
                {"kind": "practice"} if chat > 0 else {"kind": "group", "chat": chat, "thread": thread}
            )
        if isinstance(now, Cursor):
            del then["planning"], then["superseded_end"]  # nothing needs them now
            message, shown, old = (then.pop(name) for name in ("message", "shown", "superseded"))
            current = message and {"id": message, "shown": shown}
            then["slot"] = {"current": current, "old": [{"id": old}] if old else []}
        holders = [now, CHATS_OWN[type(now)].of(deepcopy(now))] if type(now) in CHATS_OWN else [now]
        for name, value in then.items():
            names = (name, RENAMED.get(name, name))
            found, *_ = (
                getattr(holder, each) for holder in holders for each in names if hasattr(holder, each)
            )
            compare(found, REASONS.get(value, value) if name == "call" else value, f"{path}.{name}")
    elif isinstance(then, list):
        for place, pair in enumerate(zip(now, then, strict=True)):
            compare(*pair, f"{path}[{place}]")
    else:
        assert (now.hex() if isinstance(now, bytes) else now) == then, path


@pytest.mark.parametrize("kind", ["table", "group", "player", "journal", "cursors", "notes"])
def test_every_value_opens_whole_and_survives_being_stored_again(kind):
    rows = [(b64decode(raw), then) for each, raw, then in map(json.loads, LINES) if each == kind]

    assert rows
    for raw, then in rows:
        value = read(kind, raw)
        compare(value, then, kind)
        assert read(kind, write(kind, value)) == value
