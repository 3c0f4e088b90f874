"""The attack card, and the options that no preset uses."""

from random import Random

import pytest

from core.cards import parse_cards, write_cards
from core.engine import IllegalMove
from core.events import Burned, Discarded, Missed, Opened, PickedUp, Played, Skipped
from core.position import deal
from core.presets import PRESETS
from core.rules import PowersClash
from tests.core.notation import after, cards, legal, position, story, table

ATTACK = {"powers": {"4": ["wild", "attack"], "9": ["attack"]}}


def test_only_an_attack_card_of_any_rank_goes_on_an_attack():
    assert legal(table("2h 3h 4h 9h Th Kh", pile="9c", **ATTACK)) == "play 4, play 9"


def test_an_attack_card_that_is_not_wild_must_fit_like_any_other():
    assert legal(table("4h 9h", pile="Kc", **ATTACK)) == "play 4"


def test_attack_cards_leave_the_game_from_anywhere_in_a_pile_that_is_picked_up():
    end, events = story(table("5h", pile="4c 9c 4d", **ATTACK), "pickup")
    assert (cards(end), events) == ("5h /  /", [PickedUp(0, b""), Discarded(0, parse_cards("4c 9c 4d"))])
    assert cards(after(table("5h", pile="4c 6d", **ATTACK), "pickup")) == "5h 6d /  /"


@pytest.mark.parametrize(("mine", "stock", "move"), [("// 9h", "", "flip 0"), ("5h", "9h", "draw")])
def test_a_missed_attack_card_goes_into_the_hand(mine, stock, move):
    end, events = story(table(mine, rules="chance", pile="4c Kc", stock=stock, **ATTACK), move)
    assert cards(end).endswith("9h Kc /  /")
    assert [type(event) for event in events] == [Missed, Discarded]
    assert (write_cards(events[0].pile), write_cards(events[1].cards)) == ("Kc", "4c")


def test_a_face_up_attack_card_that_a_pickup_takes_goes_into_the_hand():
    assert cards(after(table("/ 9h", rules="classic", pile="Kc", **ATTACK), "pickup 9")) == "9h Kc /  /"


@pytest.mark.parametrize(("pile", "phase"), [("4c Kc", "play"), ("5c Kc", "over")])
def test_losing_attack_cards_is_progress(pile, phase):
    assert after(table("5h", pile=pile, **ATTACK)._replace(idle=99), "pickup").phase == phase


@pytest.mark.parametrize("power", ["reset", "invisible", "lower", "burn", "again"])
def test_an_attack_cannot_share_a_rank_with(power):
    with pytest.raises(PowersClash):
        PRESETS["classic"].with_powers(5, "attack", power)


def test_an_attack_may_skip_and_reverse():
    powers = {"4": ["wild", "attack", "reverse", "skip"]}
    assert after(table("4h 5h", 3, powers=powers), "play 4").turn == 2


@pytest.mark.parametrize(("rules", "moves"), [("pub", "play 6"), ("sevens", "play 6, play 7")])
def test_strictly_lower_refuses_the_same_rank_unless_it_is_wild(rules, moves):
    assert legal(table("6h 7h 8h", rules=rules, pile="7c", lower_strict=True, free_pickup=False)) == moves


@pytest.mark.parametrize(
    ("mine", "details", "moves"),
    [
        ("2h", {}, "pickup"),
        ("/ 2h", {}, "pickup"),
        ("2h", {"pile": "3c"}, "pickup"),
        ("2h 2d", {}, "play 2"),
        ("2h Th", {}, "play 2, play T"),
        ("2h 2d", {"pile": ""}, "play 2, play 22"),
        ("2h // 4c", {}, "play 2"),
        ("2h", {"stock": "4c"}, "play 2"),
        ("Kh", {}, "play K"),
        ("2h / 2d", {"across_zones": True}, "play 2"),
    ],
)
def test_no_going_out_on_a_wild_card(mine, details, moves):
    assert legal(table(mine, finish_on_wild=False, **{"pile": "5c", **details})) == moves


@pytest.mark.parametrize(
    ("mine", "pile", "left"),
    [("// Th", "5c", "5c Th /  /"), ("// Th", "", "/  /"), ("// Th 4c", "5c", "/  / 4c")],
)
def test_only_a_last_face_down_wild_card_on_a_pile_misses(mine, pile, left):
    assert cards(after(table(mine, pile=pile, finish_on_wild=False), "flip 0")) == left


@pytest.mark.parametrize(
    ("mine", "stock", "moves"),
    [
        ("Kh / Kd Ks 4c", "", "play K, play KK, play KKK"),
        ("Kh / Kd Ks 4c", "6c", "play K"),
        ("Kh 4h / Kd Ks", "", "play K"),
        ("/ Kd Ks 4c", "", "play K, play KK"),
        ("4h / 4c Kd", "", "pickup"),
    ],
)
def test_face_up_cards_join_a_last_hand_of_their_rank(mine, stock, moves):
    assert legal(table(mine, pile="5c", stock=stock, across_zones=True)) == moves


def test_a_play_across_zones_is_one_play_with_the_hand_first():
    start = table("Ks Kc / Kh Kd 4c", rules="fives", across_zones=True)._replace(idle=99)
    end, events = story(start, "play KKKK")
    four = parse_cards("Ks Kc Kh Kd")
    assert events == [Played(0, four, "hand", face_up=2), Burned(0, four, four_of_a_kind=True)]
    assert cards(end) == "/ 4c /"
    assert after(start, "play KKK").idle == 0


@pytest.mark.parametrize(
    ("mine", "details", "move", "rule"),
    [
        ("2h", {"finish_on_wild": False}, "play 2", "no going out on a wild card"),
        ("Kh 4h / Kd", {"across_zones": True}, "play KK", "join only a whole hand"),
        ("4h / 4d", {"across_zones": True}, "play 44", "does not fit"),
    ],
)
def test_a_refusal_names_the_house_rule(mine, details, move, rule):
    with pytest.raises(IllegalMove, match=rule):
        after(table(mine, pile="5c", **details), move)


@pytest.mark.parametrize(
    ("mine", "move", "stock", "pile", "hand", "left"),
    [
        ("8h 8d 4c", "play 88", "Kh 8s 5c 8c", "8h 8d 8s", "4c 5c Kh", "8c"),
        ("8h 4d 4c", "play 8", "8d", "8h 8d", "4d 4c", ""),
        ("8h 4h 4d 4c", "play 8", "8d", "8h", "4h 4d 4c", "8d"),
        ("7h 4d 4c", "play 7", "7d Kh", "7h", "4d 4c 7d", "Kh"),
    ],
)
def test_a_drawn_match_follows_while_the_hand_refills(mine, move, stock, pile, hand, left):
    end, events = story(table(mine, stock=stock, follow_up=True), move)
    assert [write_cards(zone) for zone in (end.pile, end.seats[0].hand, end.stock)] == [pile, hand, left]
    assert events == [Played(0, end.pile, "hand", drawn=len(end.pile) - move.count(move[-1]))]


def test_drawn_matches_count_for_a_skip_and_for_four_together():
    assert Skipped((1, 2)) in story(table("8h 4c", 3, rules="pub", stock="8d", follow_up=True), "play 8")[1]
    assert not after(table("8h 8d 4c", rules="fives", stock="8s 8c", follow_up=True), "play 88").pile


@pytest.mark.parametrize(
    ("ups", "opener"), [(("2h", "Kh", "Ah"), 1), (("3h", "3s", "4h"), 1), (("X", "X", "2h"), 2)]
)
def test_the_lowest_face_up_rank_from_3_starts_and_of_equals_the_first_ready(ups, opener):
    seats = [f"{hand} / {up}" for hand, up in zip(("5c", "6c", "7c"), ups, strict=True)]
    start = position(*seats, turn=None, opener="face_up", jokers=True)
    assert story(start, "1 ready", "0 ready", "2 ready")[1][-1] == Opened(opener, None)


def test_a_hand_has_its_own_size_at_the_deal_and_after_a_refill():
    dealt = deal(PRESETS["sevens"].with_option("hand", 6).with_option("deal", 4), 3, Random(0))
    assert ({tuple(map(len, seat)) for seat in dealt.seats}, len(dealt.stock)) == ({(6, 4, 4)}, 10)
    assert cards(after(table("4h 5h", stock="6c 7c 8c 9c", hand=4), "play 4")) == "5h 6c 7c 8c /  /"


@pytest.mark.parametrize(
    ("hand", "players", "added"), [(7, 4, (1, False)), (5, 5, (2, False)), (3, 6, (1, True))]
)
def test_a_bigger_hand_counts_towards_enough_cards(hand, players, added):
    rules = PRESETS["sevens"].with_option("hand", hand).enough_for(players)
    assert (rules.packs, rules.jokers) == added


@pytest.mark.parametrize(("stock", "size"), [("all", 25), ("half", 12), ("none", 0)])
def test_the_stock_may_be_cut_at_the_deal(stock, size):
    assert len(deal(PRESETS["sevens"].with_option("stock", stock), 3, Random(0)).stock) == size
