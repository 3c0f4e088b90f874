"""The deal, the swap and the first move."""

from random import Random

import pytest

from core.engine import IllegalMove
from core.position import deal
from core.presets import PRESETS, read_rules
from core.rules import RulesError
from core.view import view
from tests.core.notation import after, cards, legal, position, table


@pytest.mark.parametrize(
    ("spec", "players", "jokers", "packs", "stock"),
    [
        ({}, 5, False, 1, 7),
        ({}, 6, True, 1, 0),
        ({}, 7, False, 2, 41),
        ({"jokers": True}, 7, True, 2, 45),
        ({"deal": 4}, 5, False, 2, 44),
        ({"deal": 5}, 7, False, 3, 51),
        ({"deal": 5, "packs": 2}, 7, True, 2, 3),
    ],
)
def test_a_deal_adds_jokers_if_they_are_enough_and_otherwise_packs(spec, players, jokers, packs, stock):
    dealt = deal(read_rules(spec), players, Random(0))
    assert (dealt.rules.jokers, dealt.rules.packs, len(dealt.stock)) == (jokers, packs, stock)
    assert {len(zone) for seat in dealt.seats for zone in seat} == {dealt.rules.deal}


@pytest.mark.parametrize("players", [1, 9])
def test_a_table_seats_two_to_eight(players):
    with pytest.raises(RulesError, match="2 to 8"):
        deal(PRESETS["sevens"], players, Random(0))


def test_everyone_swaps_at_once():
    swapped = after(position("4h Kh / 5h", "Ad / 6d 7d", turn=None), "1 swap Ad 6d", "0 swap Kh 5h")
    assert (cards(swapped, 0), cards(swapped, 1)) == ("4h 5h / Kh /", "6d / 7d Ad /")


def test_face_up_cards_are_secret_until_play_starts():
    start = position("4h / 5h", "Ad / 6d", turn=None)
    assert [len(seat.up) for seat in view(start, 0).seats] == [1, 0]
    assert [len(seat.up) for seat in view(after(start, "0 ready", "1 ready")).seats] == [1, 1]


@pytest.mark.parametrize(
    ("moves", "rule"),
    [
        (["0 ready", "0 swap 4h 5h"], "waits for the others"),
        (["0 ready", "0 ready"], "waits for the others"),
        (["0 swap 5h 4h"], "one card from the hand"),
        (["0 swap 4h 6h"], "one face-up card"),
        (["0 play 4"], "when everyone is ready"),
    ],
)
def test_a_refusal_in_the_swap_names_the_rule(moves, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(table("4h / 5h / 6h", turn=None), *moves)


@pytest.mark.parametrize(
    ("opener", "first", "second", "turn", "moves"),
    [
        ("first_seat", "9h Kh", "4h", 0, "play 9, play K"),
        ("4", "3h 5h", "4s 4c Kh", 1, "play 4, play 44"),
        ("3", "3s 5h", "4h", 0, "play 3"),
        ("4", "6h / 4h", "5s", 1, "play 5"),
        ("4", "Ah", "2h", 0, "play A"),
        ("4", "2s", "3h X", 0, "play 2"),
        ("4", "3s", "X", 0, "play 3"),
        ("4", "4d", "4s", 0, "play 4"),
        ("4", "4h", "4d", 1, "play 4"),
        ("4", "4s", "4c", 1, "play 4"),
    ],
)
def test_who_opens_and_with_what_when_the_second_seat_was_ready_first(opener, first, second, turn, moves):
    opened = after(position(first, second, turn=None, opener=opener, jokers=True), "1 ready", "0 ready")
    assert (opened.turn, legal(opened)) == (turn, moves)


@pytest.mark.parametrize("move", ["play K", "draw", "stack K"])
def test_the_first_move_must_play_the_opening_rank(move):
    start = table("4h Kh / Kd", 1, turn=None, stock="6c", draw="any_time", stacking=True)
    with pytest.raises(IllegalMove, match="opening rank"):
        after(start, "0 ready", "1 ready", move)
