from random import Random

import pytest

from core.position import deal
from core.rules import POWERS
from core.view import view
from tests.core.notation import position, story, table
from tests.core.random_play import house_rules, random_game
from tgbot.wording.language import language
from tgbot.wording.teaching import new_terms

_ = language("en")


def terms(at, *moves, told=(), most=99):
    now, events = story(at, *moves)
    return dict(new_terms(_, view(now, now.turn), events, told, most))


@pytest.mark.parametrize(
    ("at", "key", "line"),
    [
        (table("4h", pile="7h"), "lower", "7 means go lower: what goes on it must be 7 or lower, or 10."),
        (
            table("4h", pile="7h", rules="pub"),
            "lower",
            "7 means go lower: what goes on it must be 7 or lower.",
        ),
        (
            table("4h", pile="7h", rules="pub", lower_strict=True),
            "lower",
            "7 means go lower: what goes on it must be lower than 7.",
        ),
        (table("Th", pile="Kh"), "wild", "10 is wild: it goes on anything."),
        (table("Th", pile="Kh", rules="pub"), "wild", "10 is wild: it goes on anything but 7."),
        (table("2h", pile="Kh", powers={"9": ["attack"]}), "wild", "2 is wild: it goes on anything but 9."),
        (table("4h", pile="4d 4s 4c"), "four", "Four of a kind in a row burn the pile: it leaves the game."),
        (table("4h", pile="4d 4s 4c", rules="fives"), "four", None),
        (table("4h", pile="Kh"), "pickup", "Picking up puts the whole pile into your hand."),
        (table("4h", pile="9h", powers={"9": ["attack"]}), "pickup", None),
        (table("4h", pile="7h"), "higher", None),
        (table("// 2h", pile="Kh", finish_on_wild=False), "flip", None),
        (position("X", "4h", jokers=True), "reverse", None),
    ],
)
def test_a_line_is_true_under_the_rules_in_force_or_is_left_out(at, key, line):
    assert terms(at).get(key) == line


def test_what_the_reader_is_up_against_comes_first_and_nothing_is_told_twice():
    at = position("Th 7h 9h", "2c 4c 4d")
    moves = "play T", "play 7"

    assert list(terms(at, *moves, most=2)) == ["lower", "burn"]
    assert list(terms(at, *moves, told={"lower", "burn"}, most=2)) == ["wild", "reset"]


def test_under_any_rules_each_term_comes_once_and_only_with_its_cards():
    random, met = Random(3), set()
    for players in [2, 3, 4] * 3:
        told = set()
        for now, *_rest in random_game(deal(house_rules(random), players, random), random):
            fresh = new_terms(_, view(now, now.to_act[0]), [], told)
            assert len(fresh) <= 2 and not told & {term.key for term in fresh}
            told |= {term.key for term in fresh}
        assert told & set(POWERS) <= {power for powers in now.rules.powers for power in powers}
        met |= told
    assert met >= {"burn", "reset", "lower", "wild", "pickup", "face_up", "flip", "higher", "stock"}
