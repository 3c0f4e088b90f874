import re
from pathlib import Path

import pytest

from tgbot.chat.state.cursor import read_cursor
from tgbot.chat.state.groups import GroupChat
from tgbot.chat.state.league import LeagueChat
from tgbot.chat.state.lobbies import InviteeChat
from tgbot.chat.state.people import PlayerChat
from tgbot.chat.state.tables import SeatChat, TableChat
from tgbot.store import codec
from tools.schema import LISTING, describe_schema

RELEASED = Path(__file__).with_name("schema-2.1.txt").read_text("utf-8")
ROOTS = dict(re.findall(r"^(?:document )?(\w+): (\w+)$", RELEASED, re.M))
CHATS_OWN = {
    "table": TableChat,
    "player": PlayerChat,
    "group": GroupChat,
    "league": LeagueChat,
    "invitee": InviteeChat,
}
PLAIN = {"int": 1, "float": 1.5, "str": "a", "bytes": b"\x08", "bool": True, "none": None}


def classes_in(listing):
    """Each one's fields, with their types and defaults."""
    blocks = (block.partition("\n") for block in listing.split("\n\n")[1:])
    field = re.compile(r"^  (\w+): (.*?)(?: = (.*))?$", re.M)
    return {name: {found[0]: found[1:] for found in field.findall(lines)} for name, _, lines in blocks}


CLASSES = classes_in(RELEASED)


def example(kind, choice):
    """A value of a listed type with every field set. `choice` picks among alternatives."""
    tokens = re.findall(r"'[^']*'|\w+|\S", kind)[::-1]

    def one():
        token = tokens.pop()
        if token in "[({":
            inside = [either()]
            while tokens.pop() in ",:":
                inside.append(either())
            return dict([inside]) if token == "{" else inside
        if token == "Rules":  # whose fields have to agree
            return {"preset": "classic", "powers": [[]] * 14}
        if token in CLASSES:
            fields = {name: example(each, choice) for name, (each, _) in CLASSES[token].items()}
            return fields | ({"rule_changes": {}} if "rule_changes" in fields else {})
        return PLAIN[token] if token in PLAIN else int(token) if token.isdigit() else token.strip("'")

    def either():
        found = [one()]
        while tokens and tokens[-1] == "|":
            tokens.pop()
            found.append(one())
        found = [each for each in found if each is not None]
        return found[choice % len(found)]

    return either()


def test_the_schema_does_not_change_unless_its_revision_does():
    advice = "Raise REVISION in tgbot/store/codec.py, and run `python -m tools.schema`."

    assert LISTING.exists(), advice
    assert describe_schema() == LISTING.read_text("utf-8"), advice


@pytest.mark.parametrize("kind", ROOTS)
def test_every_field_and_choice_of_format_2_opens(kind):
    """The dump has only those that its games happened to use."""
    for choice in range(12):
        stored = codec.body(example(ROOTS[kind], choice))
        if kind == "cursor":
            assert read_cursor("", b"\x02\x01" + stored).slot.current
            continue
        document = codec.read_document((kind, 0), b"\x02\x01".ljust(codec.HEADER) + stored)
        if kind in CHATS_OWN:
            assert CHATS_OWN[kind].of(document) != CHATS_OWN[kind]()
        assert all(SeatChat.of(seat).serial for seat in (document.seats if kind == "table" else ()))
        assert codec.read_document((kind, 0), codec.new_header() + codec.document_body(document))


def test_no_released_default_has_changed():
    """A default is not stored, so changing it would change what people have."""
    current = classes_in(describe_schema())
    for name in CLASSES.keys() & current.keys():
        for field in CLASSES[name].keys() & current[name].keys():
            (old_type, old), (new_type, new) = CLASSES[name][field], current[name][field]
            if old and old_type not in CLASSES and old_type[0] == new_type[0]:  # or it has been converted
                assert old == new, f"{name}.{field}"
