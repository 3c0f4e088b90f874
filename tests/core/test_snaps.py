"""Completing four of a kind out of turn."""

import pytest

from core.cards import parse_cards
from core.engine import IllegalMove
from core.events import Burned, Played, Snapped
from core.moves import parse_move
from core.record import describe
from core.snaps import all_snaps
from core.view import view
from tests.core.notation import after, cards, position, story


def table(third, pile="6h 6d", **details):
    return position(
        "Ah 4d", "9h Jh", third, "9d Jd", pile=pile, **{"rules": "classic", "snap": True, **details}
    )


@pytest.mark.parametrize(
    ("third", "details", "offered"),
    [
        ("6s 6c Kd", {}, ["2 play 66"]),
        ("/ 6s 6c", {}, ["2 play 66"]),
        ("6s / 6c", {"across_zones": True}, ["2 play 66"]),
        ("6s 6s 6c", {"packs": 2}, ["2 play 66", "2 play 666"]),
        ("6s 6c", {"pile": "6h 3c 6d", "rules": "pub", "four": "through_invisible"}, ["2 play 66"]),
        ("6s 6s 6c 6c", {"packs": 2, "four": "together"}, ["2 play 6666"]),
        ("6s 6c", {"snap": False}, []),
        ("6s 6c", {"four": "together"}, []),
        ("6s 6c", {"turn": 2}, []),
        ("6s / 6c", {}, []),
        ("Kd / 6s 6c", {}, []),
        ("// 6s", {"pile": "6h 6d 6c"}, []),
        ("Kh Kd Ks Kc", {}, []),
        ("6s Kd", {"follow_up": True, "stock": "6c"}, []),
        ("7s 7c", {"pile": "7h 7d", "rules": "pub", "lower_strict": True}, []),
        ("2s 2c", {"pile": "2h 2d", "finish_on_wild": False}, []),
    ],
)
def test_who_may_snap(third, details, offered):
    assert describe(table(third, **details))["snaps"] == offered


def test_a_snap_takes_the_turn_burns_and_refills():
    end, events = story(table("6s 6c Kd", stock="4c 5c"), "2 play 66")
    assert events == [
        Snapped(2, interrupted=0),
        Played(2, parse_cards("6s 6c"), "hand"),
        Burned(2, parse_cards("6h 6d 6s 6c"), four_of_a_kind=True),
    ]
    assert (end.turn, cards(end, 2), cards(end, 0)) == (2, "4c 5c Kd /  /", "4d Ah /  /")


def test_after_going_out_on_a_snap_play_goes_on_from_that_seat():
    end = after(table("6s 6c"), "2 play 66")
    assert (end.out, end.turn) == ((2,), 3)


@pytest.mark.parametrize("move", ["2 play 6", "2 play K", "2 pickup", "1 play 66"])
def test_nothing_else_may_be_done_out_of_turn(move):
    with pytest.raises(IllegalMove, match="makes four of a kind"):
        after(table("6s 6c Kd"), move)


def test_nobody_snaps_once_the_game_is_over():
    end = after(position("6h", "6c Kd", pile="6d 6s", snap=True), "play 6")
    assert describe(end)["snaps"] == []
    with pytest.raises(IllegalMove, match="game is over"):
        after(end, "1 play 6")


def test_a_view_has_only_my_own_snaps():
    start = table("6s 6c Kd")
    assert [view(start, me).snaps for me in (None, 0, 1, 2)] == [(), (), (), (parse_move("play 66"),)]


@pytest.mark.parametrize(("direction", "order"), [(1, [2, 0]), (-1, [0, 2])])
def test_all_snaps_come_in_turn_order(direction, order):
    start = position("6c", "9h", "6c", pile="6h 6d 6s", packs=2, snap=True, turn=1, direction=direction)
    assert [seat for seat, _ in all_snaps(start)] == order
