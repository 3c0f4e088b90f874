from random import Random

import pytest

from core.events import Reversed
from core.position import deal
from core.presets import PRESETS
from tests.core.random_play import random_game, rules_named
from tgbot.model.group import Style
from tgbot.model.home import PRACTICE
from tgbot.model.journal import Entry
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import Unreadable
from tgbot.store import codec

KEY = ("table", "t")


def stored(position):
    table = Table("t", PRACTICE, 1, Style(), Terms(position.rules, None), 0.0, position=position)
    return codec.new_header() + codec.document_body(table)


@pytest.mark.parametrize("name", [*PRESETS, "house"])
def test_every_position_and_event_survives_storage(name):
    random = Random(name)
    for players in range(2, 9):
        start = deal(rules_named(name, random), players, random)
        for _, who, move, position, events in random_game(start, random):
            entry = Entry(who, str(move), "tap", events)
            assert codec.read_document(KEY, stored(position)).position == position
            assert codec.read_entry("t", codec.write_entry(entry)) == entry


@pytest.mark.parametrize(
    ("damage", "newer"),
    [
        (lambda raw: bytes([codec.FORMAT + 1]) + raw[1:], True),
        (lambda raw: raw[:-9], False),
        (lambda raw: b"{}", False),
    ],
)
def test_a_newer_document_is_told_from_a_damaged_one(damage, newer):
    with pytest.raises(Unreadable) as caught:
        codec.read_document(KEY, damage(stored(deal(PRESETS["sevens"], 2, Random(1)))))

    assert caught.value.newer is newer


def test_a_later_revision_is_newer_whatever_it_holds():
    later = bytes([codec.FORMAT, codec.REVISION + 1])
    reads = [
        lambda: codec.read_document(KEY, later + stored(deal(PRESETS["sevens"], 2, Random(1)))[2:]),
        lambda: codec.read_entry("t", later + codec.write_entry(Entry(0, "ready"))[2:]),
    ]

    for read in reads:
        with pytest.raises(Unreadable, match="newer"):
            read()


def test_a_field_that_this_release_does_not_know_is_never_dropped():
    with pytest.raises(Unreadable):
        codec.read_document(("player", 1), codec.new_header() + codec.body({"id": 1, "medals": 3}))


@pytest.mark.parametrize("number", range(-10, 5))
def test_a_small_number_in_an_event_stays_a_number(number):
    entry = Entry(0, "play 4", "plan", [Reversed(number)])

    assert codec.read_entry("t", codec.write_entry(entry)) == entry


def test_the_rules_are_stored_once_even_when_the_deal_adds_cards():
    chosen = PRESETS["sevens"]
    dealt = deal(chosen, 8, Random(1))
    table = Table("t", PRACTICE, 1, Style(), Terms(chosen, None), 0.0, start=dealt, position=dealt)
    body = codec.document_body(table)

    assert dealt.rules != chosen
    assert body.count(b"sevens") == 1
    assert codec.read_document(KEY, codec.new_header() + body) == table
