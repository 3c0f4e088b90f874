"""Pickups, draws and stacking."""

import pytest

from core.cards import write_cards
from core.engine import IllegalMove
from tests.core.notation import after, cards, legal, table


@pytest.mark.parametrize(
    ("draw", "free_pickup", "stuck", "not_stuck"),
    [
        ("never", False, "pickup", "play K"),
        ("never", True, "pickup", "play K, pickup"),
        ("when_stuck", False, "draw", "play K"),
        ("when_stuck", True, "draw, pickup", "play K, pickup"),
        ("any_time", False, "draw", "play K, draw"),
        ("any_time", True, "draw, pickup", "play K, draw, pickup"),
    ],
)
def test_who_may_draw_or_pick_up(draw, free_pickup, stuck, not_stuck):
    details = {"pile": "9h", "stock": "6c", "draw": draw, "free_pickup": free_pickup}
    assert legal(table("4h", **details)) == stuck
    assert legal(table("Kh", **details)) == not_stuck


def test_with_no_stock_a_stuck_player_picks_up():
    assert legal(table("4h", rules="fives", pile="9h")) == "pickup"


def test_there_is_no_free_pickup_of_nothing_or_on_face_down_cards():
    assert legal(table("4h", rules="pub")) == "play 4"
    assert legal(table("// 4h", rules="pub", pile="9h")) == "flip 0"


def test_a_drawn_card_that_fits_is_played_with_its_powers():
    position = after(table("4h", rules="fives", pile="9h", stock="Tc 6c"), "draw")
    assert (position.pile, position.turn, cards(position)) == (b"", 0, "4h /  /")


def test_a_drawn_card_that_does_not_fit_is_picked_up_with_the_pile():
    position = after(table("4h", rules="fives", pile="9h", stock="6c Tc"), "draw")
    assert (cards(position), write_cards(position.stock), position.turn) == ("4h 6c 9h /  /", "Tc", 0)


@pytest.mark.parametrize(("leader", "turn"), [("next", 3), ("same", 0), ("previous", 1)])
@pytest.mark.parametrize(("mine", "move"), [("4h", "pickup"), ("// 4h", "flip 0")])
def test_who_leads_after_a_pickup(leader, turn, mine, move):
    position = after(table(mine, 3, pile="9h", direction=-1, after_pickup=leader), move)
    assert (position.turn, position.direction) == (turn, -1)


def test_a_pickup_on_face_up_cards_takes_one_of_them_by_choice():
    start = table("/ 4h 4d 6h / 2c", rules="classic", pile="9h")
    assert legal(start) == "pickup 4, pickup 6"
    assert cards(after(start, "pickup 4")) == "4h 9h / 4d 6h / 2c"


def test_otherwise_a_pickup_leaves_the_face_up_cards():
    assert cards(after(table("/ 4h", pile="9h"), "pickup")) == "9h / 4h /"
    assert cards(after(table("5h / 4h", rules="classic", pile="9h"), "pickup")) == "5h 9h / 4h /"


def test_stacking_refills_the_hand_and_keeps_the_turn():
    position = after(table("4h 6h 6d / 6c Kh", stock="Kd 8c 8s", stacking=True), "stack 66", "stack K")
    assert (cards(position), position.turn) == ("4h 8s 8c / 6h 6d 6c Kh Kd /", 0)


def test_a_stuck_player_may_stack_and_stacked_cards_are_played_together():
    start = table("6h / 6c", pile="9h", stacking=True)
    assert legal(start) == "pickup, stack 6"
    assert legal(after(start._replace(pile=b""), "stack 6")) == "play 6, play 66"


@pytest.mark.parametrize(
    ("mine", "details", "move", "rule"),
    [
        ("Kh", {}, "pickup", "only a stuck player"),
        ("Kh", {"rules": "pub", "pile": ""}, "pickup", "no pile"),
        ("// Kh", {"rules": "pub"}, "pickup", "must flip"),
        ("4h", {"rules": "fives", "stock": "6c"}, "pickup", "must draw"),
        ("/ 4h", {"rules": "classic"}, "pickup", "must name"),
        ("/ 4h", {"rules": "classic"}, "pickup 5", "must name"),
        ("/ 4h", {}, "pickup 4", "takes no face-up card"),
        ("4h", {"stock": "6c"}, "draw", "no draw"),
        ("4h", {"rules": "fives"}, "draw", "stock is empty"),
        ("Kh", {"rules": "fives", "stock": "6c"}, "draw", "only a stuck player"),
        ("4h / 4d", {}, "stack 4", "no stacking"),
        ("4h / 5d", {"stacking": True}, "stack 4", "same rank"),
    ],
)
def test_a_refusal_names_the_rule(mine, details, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(table(mine, **{"pile": "9h", **details}), move)
