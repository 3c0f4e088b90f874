"""Going out, resigning, stalemate and places."""

import pytest

from core.cards import write_cards
from core.engine import IllegalMove
from core.events import Ended, StalemateNear, WentOut
from tests.core.notation import after, legal, position, story, table


def test_first_out_stops_the_game_and_places_the_rest_by_cards_then_by_seat():
    end, events = story(position("4h 5h", "6h", "Kh", "// 8h", turn=2), "play K")
    assert (end.phase, end.turn, legal(end)) == ("over", None, "")
    assert events[1:] == [WentOut(2, 1), Ended((2, 1, 3, 0), stalemate=False)]


def test_last_in_plays_on_until_one_player_has_cards():
    going = after(position("4h 6h", "8h", "Kh", rules="fives", turn=1), "play 8")
    assert (going.phase, going.places) == ("play", ())
    assert after(going, "play K").places == (1, 2, 0)


def test_nobody_moves_after_the_end():
    with pytest.raises(IllegalMove, match="game is over"):
        after(table("4h"), "play 4", "1 resign")


def test_resigning_on_turn_passes_it_and_leaves_the_pile():
    left = after(table("4h", pile="9h"), "resign")
    assert (left.turn, write_cards(left.pile), left.still_in) == (1, "9h", [1, 2])


def test_those_who_resigned_come_last_and_the_latest_first():
    assert after(table("4h", 3, rules="fives"), "1 resign", "play 4", "3 resign").places == (0, 2, 3, 1)


def test_a_swap_goes_on_without_a_player_who_resigned():
    opened = after(table("4h", rules="fives", turn=None), "1 ready", "2 ready", "0 resign")
    assert (opened.phase, opened.turn) == ("play", 1)


def test_the_opening_duty_leaves_with_the_opener_and_only_with_them():
    opened = after(table("4h Kh", turn=None), "0 ready", "1 ready", "2 ready")
    assert legal(after(opened, "0 resign")) == "play J, play Q"
    assert legal(after(opened, "1 resign")) == "play 4"


def test_a_game_without_progress_warns_at_80_moves_and_ends_at_100():
    start = position("Kh 4h 4d", "5h 6h", rules="pub", after_pickup="same")
    loop = ["play K", "pickup"] * 50
    assert story(start, *loop[:80])[1][-1] == StalemateNear(20)
    assert after(start, *loop[:99]).phase == "play"
    assert story(start, *loop)[1][-1] == Ended((1, 0), stalemate=True)


@pytest.mark.parametrize(
    ("mine", "details", "move", "progress"),
    [
        ("Kh 4h", {}, "play K", False),
        ("4h", {}, "pickup", False),
        ("Kh 4h 4d 4s", {"stock": "6c"}, "play K", False),
        ("Kh 4h 4d", {"stock": "6c"}, "play K", True),
        ("Th 4h", {}, "play T", True),
        ("/ Kh 4h", {}, "play K", True),
        ("// 4h", {}, "flip 0", True),
        ("4h", {"stock": "6c"}, "draw", True),
        ("/ 4h", {"pickup_takes_face_up": True}, "pickup 4", True),
        ("4h / 4d", {"stacking": True}, "stack 4", False),
        ("4h / 4d", {"stacking": True, "stock": "6c"}, "stack 4", True),
        ("/ Kh 4h", {"stacking": True}, "play K", False),
        ("/ 4h", {"stacking": True, "pickup_takes_face_up": True}, "pickup 4", False),
        ("// 4h", {"stacking": True}, "flip 0", True),
        ("Kh", {}, "play K", True),
        ("Kh", {}, "2 resign", True),
    ],
)
def test_what_counts_as_progress(mine, details, move, progress):
    start = table(mine, rules="fives", pile="9h", **details)._replace(idle=99)
    assert after(start, move).phase == ("play" if progress else "over")
