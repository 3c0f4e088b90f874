"""What may go on the pile, and from where."""

import pytest

from core.engine import IllegalMove
from core.events import Missed, Played
from tests.core.notation import after, cards, legal, story, table

ONE_OF_EACH = "2c 3c 4c 5c 6c 7c 8c 9c Tc Kc"


@pytest.mark.parametrize(
    ("rules", "pile", "fitting"),
    [
        ("sevens", "", "23456789TK"),
        ("sevens", "9h", "2379TK"),
        ("sevens", "Kh 2h", "23456789TK"),
        ("sevens", "Kh 3h 3d", "237TK"),
        ("sevens", "3h", "23456789TK"),
        ("sevens", "Kh 7h", "234567T"),
        ("sevens", "7h 3h", "234567T"),
        ("fives", "9h", "259TK"),
        ("fives", "Kh 5h", "2345T"),
        ("classic", "8h", "289TK"),
        ("pub", "9h", "239TK"),
        ("pub", "7h", "234567"),
        ("chance", "5h", "2345T"),
    ],
)
def test_what_fits(rules, pile, fitting):
    moves = legal(table(ONE_OF_EACH, rules=rules, pile=pile)).split(", ")
    assert "".join(move[-1] for move in moves if move.startswith("play")) == fitting


def test_a_low_burn_rank_goes_on_a_lower_card_even_without_burn_on_lower():
    assert legal(table("4c Tc", pile="7h", burn_on_lower=False, powers={"4": ["burn"]})) == "play 4"


def test_any_number_of_one_rank_may_be_played():
    assert legal(table("4h 9h 9d 9c", pile="8h")) == "play 9, play 99, play 999"


def test_suits_leave_in_the_order_hearts_diamonds_spades_clubs():
    assert cards(after(table("9c 9s 9d Kh"), "play 99")) == "9c Kh /  /"


def test_the_hand_is_refilled_to_the_deal_while_the_stock_lasts():
    assert cards(after(table("9c 9s 9d Kh", stock="4h 5h 6h"), "play 999")) == "4h 5h Kh /  /"
    assert cards(after(table("9c 9s Kh", stock="4h"), "play 99")) == "4h Kh /  /"
    assert cards(after(table("9c 9s 9d Kh", stock="4h"), "play 9")) == "9s 9c Kh /  /"
    assert cards(after(table("9c 9s 9d Kh", stock="4h 5h", deal=4), "play 9")) == "4h 9s 9c Kh /  /"


def test_the_hand_comes_first_then_the_face_up_cards_then_the_face_down():
    assert legal(table("4h / 9h 9d / 5c 6c")) == "play 4"
    assert legal(table("/ 9h 9d / 5c 6c")) == "play 9, play 99"
    assert legal(table("// 5c 6c", pile="Kh")) == "flip 0, flip 1"


def test_a_flipped_card_that_fits_is_played_with_its_powers():
    position, events = story(table("// 5c Tc", pile="Kh"), "flip 1")
    assert (position.pile, position.turn, cards(position)) == (b"", 0, "/  / 5c")
    assert isinstance(events[0], Played) and events[0].source == "down"


def test_a_flipped_card_that_does_not_fit_goes_into_the_hand_with_the_pile():
    position, events = story(table("// 5c", pile="Kh"), "flip 0")
    assert (position.pile, position.turn, cards(position)) == (b"", 1, "5c Kh /  /")
    assert [type(event) for event in events] == [Missed]


@pytest.mark.parametrize(
    ("mine", "move", "rule"),
    [
        ("4h Kh", "play 4", "does not fit"),
        ("4h Kh", "play KK", "from the player's hand"),
        ("Kh / Kd", "play KK", "from the player's hand"),
        ("/ Kd / Kh", "play KK", "face-up cards"),
        ("// Kh", "play K", "flipped"),
        ("/ 4h / Kh", "flip 0", "wait for"),
        ("// Kh", "flip 1", "no such"),
        ("Kh / 4h", "swap Kh 4h", "swap is over"),
        ("Kh", "1 play J", "turn"),
        ("Kh", "5 resign", "not in the game"),
    ],
)
def test_a_refusal_names_the_rule(mine, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(table(mine, pile="9h"), move)
