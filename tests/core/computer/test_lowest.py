"""`easy` is `lowest`, exactly."""

from random import Random

import pytest

from core.board import Board
from core.computer.levels import choose
from core.computer.playout import move_lowest
from core.moves import Flip
from core.position import deal
from core.view import view
from tests.core.notation import after, cards, table
from tests.core.random_play import house_rules, random_game


def easy(position, seed=0):
    return choose("easy", view(position, position.to_act[0]), [], seed)


@pytest.mark.parametrize(
    ("mine", "details", "move"),
    [
        ("2h 4h 9h 9d Kh", {"pile": "8h"}, "play 99"),
        ("2h 2d 7h Ac", {"pile": "8h"}, "play A"),
        ("3h 3d 4h 7h Th", {"pile": "8h"}, "play 3"),
        ("7h 7d Kh", {"rules": "pub"}, "play 77"),
        ("/ 9h 9d Kh", {}, "play 99"),
        ("2h", {"rules": "chance", "pile": "8h", "stock": "9h"}, "play 2"),
        ("4h", {"rules": "chance", "pile": "8h", "stock": "9h"}, "draw"),
        ("4h / 4d", {"pile": "8h", "stacking": True}, "pickup"),
        ("/ 4h 6h", {"rules": "classic", "pile": "8h"}, "pickup 4"),
    ],
)
def test_it_plays_its_cheapest_rank_else_draws_else_picks_up(mine, details, move):
    assert str(easy(table(mine, **details))) == move


def test_it_flips_at_random():
    assert {easy(table("// 4h 5h 6h"), seed).index for seed in range(30)} == {0, 1, 2}


def test_it_swaps_its_dearest_cards_face_up():
    position = table("2h 5h Ac / 4h Kh 7h", turn=None)
    while not position.ready:
        position = after(position, f"0 {easy(position)}")
    assert cards(position) == "4h 5h Kh / 2h 7h Ac /"


def test_playouts_make_the_same_moves():
    random = Random(3)
    for _ in range(30):
        for position, *_ in random_game(deal(house_rules(random), 3, random), random):
            if position.phase == "play" and position.opening is None:
                ours, theirs, move = [], [], easy(position)
                move_lowest(Board(position, ours))
                Board(position, theirs).make(Flip(0) if isinstance(move, Flip) else move)
                assert ours == theirs
