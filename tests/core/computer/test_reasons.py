from random import Random

import pytest

from core.cards import ranks_of
from core.computer import reasons
from core.computer.levels import choose
from core.computer.reasons import hint, why_better
from core.computer.weights import Model, Weights
from core.engine import apply
from core.events import Burned, WentOut
from core.moves import parse_move
from core.position import deal
from core.view import view
from tests.core.notation import position, table
from tests.core.random_play import house_rules, random_game


def advice(at, seed=0):
    move, reason = hint(view(at, at.to_act[0]), seed)
    return f"{move}: {reason}"


@pytest.mark.parametrize(
    ("at", "line"),
    [
        (table("2h 9h / Kh / 4h", pile="8h"), "play 9: Keeps your 2 for when nothing else fits"),
        (
            table("5h Kh / Kd / 4h", stock="6h 6d 6s"),
            "play 5: Low cards are the hardest to get rid of. Your K can wait",
        ),
        (
            table("9h Th", pile="Kh"),
            "play T: It is the only play that you have",
        ),
        (table("4h 4d / Kh / 5h", stock="6h 6d 6s"), "play 44: Gets rid of more cards at once"),
        (position("2h 2d", "/ 3h", pile="Kh"), "play 22: Gets rid of all your cards"),
        (position("5h Kh", "/ 9h"), "play K: Makes it harder for the next player to run out of cards"),
        (table("4h", pile="Kh"), "pickup: You have nothing that can be played"),
        (table("// 4h"), "flip 0: Nobody knows these cards, so any will do"),
        (
            table("4h Kh / Kc", stacking=True),
            "stack K: Stacking gets cards out of your hand, and the turn stays yours",
        ),
        (table("Th / 4h", turn=None), "swap Th 4h: Makes your face-up cards stronger for the end"),
        (table("Kh / Kd Ac", turn=None), "swap Kh Ac: Face-up cards of one rank can leave in one turn"),
        (table("4h / Th", turn=None), "ready: No swap would improve your face-up cards"),
    ],
)
def test_it_says_why(at, line):
    assert advice(at) == line


@pytest.mark.parametrize(
    ("better", "played", "line"),
    [
        ("play 9", "play 2", "Keeps your 2 for when nothing else fits"),
        ("play 9", "pickup", "Gets rid of cards, and does not risk taking more"),
        ("pickup", "play 2", "Keeps your cards for when you need them more"),
        ("pickup", "draw", "It ended better when I played the game on from here, many times"),
    ],
)
def test_it_says_why_any_move_may_be_better_than_another(better, played, line):
    seen = view(table("2h 9h / Kh / 4h", pile="8h", stock="6h 6d", rules="chance"), 0)
    assert str(why_better(seen, parse_move(better), parse_move(played))) == line


def test_a_move_that_only_a_loop_explains_says_so():
    looping = position("4h 6h Th / 4d / 4s", "9h Jh / Qh / Ah", pile="3h")._replace(idle=60)
    assert advice(looping) == "play T: Tries something new, as the game is going in circles"


@pytest.mark.parametrize(
    ("weights", "line"),
    [
        ({"blocks": 5, "height": 1}, "play K: The next player cannot beat it"),
        ({"blocks": 1, "height": 5}, "play K: Keeps your 5 for later"),
        ({"rival_wins": -5, "blocks": 1}, "play K: Makes it harder for the next player to run out of cards"),
        ({"height": -1}, "play 5: Low cards are the hardest to get rid of. Your K can wait"),
        ({}, "play 5: The best plays are about equal here"),
    ],
)
def test_the_reason_follows_the_weights_that_decide(monkeypatch, weights, line):
    model = Model({trait: {"always": weights.get(trait, 0)} for trait in Weights._fields})
    monkeypatch.setattr("core.computer.judgement.PLAY_MODEL", model)
    monkeypatch.setattr(reasons, "PLAY_MODEL", model)
    assert advice(position("5h Kh", "/ 9h", pile="4h")) == line


def test_the_move_is_normals_and_what_the_reason_says_comes_true():
    random, codes = Random(9), set()
    for players in [2, 2, 3, 4] * 2:
        for now, *_ in random_game(deal(house_rules(random), players, random), random):
            if random.random() < 0.6:
                continue
            seen = view(now, me := now.to_act[0])
            move, reason = hint(seen, 4)
            assert move == choose("normal", seen, (), 4)
            following, events = apply(now, me, move)
            happened = set(map(type, events))
            codes.add(reason.code)
            if reason.rank is not None:
                assert reason.rank in ranks_of(following.seats[me].hand + following.seats[me].up)
            assert "{" not in str(reason)
            assert reason.code != "burns" or Burned in happened
            assert reason.code != "goes_out" or WentOut in happened
            assert reason.code != "empties" or (seen.hand and not following.seats[me].hand)
            assert reason.code not in ("one_rank_left", "only_wild") or not now.stock
    assert codes >= {"keeps", "burns", "only_play", "sheds_more"}
