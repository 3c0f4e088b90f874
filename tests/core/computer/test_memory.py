from collections import Counter
from itertools import permutations
from random import Random

import pytest

from core.cards import RANK_LETTERS, pack, parse_cards, ranks_of
from core.computer.match import play_match
from core.computer.memory import Memory
from core.events import Burned, Discarded, PickedUp, Played
from core.position import deal
from core.presets import PRESETS, read_rules
from core.record import replay
from core.view import view
from tests.core.notation import position, story
from tests.core.random_play import house_rules, random_game


def sampled_hands(start, *moves):
    """The hands that seat 0 thinks seat 1 may hold."""
    now, history = story(start, *moves)
    memory, random = Memory(view(now, 0), history), Random(0)
    hands = [memory.sample(random).seats[1].hand for _ in range(300)]
    return ["".join(RANK_LETTERS[rank] for rank in ranks_of(hand)) for hand in hands]


def opened(mine, theirs, *moves, **options):
    start = position(mine, theirs, rules="classic", turn=None, opener="first_seat", **options)
    return sampled_hands(start, "0 ready", "1 ready", *moves)


def test_cards_that_were_picked_up_stay_in_every_sample():
    hands = sampled_hands(position("Kh Kd 5h", "4h 6h", pile="9h"), "play KK", "pickup")
    assert all(len(hand) == 5 and "KK" in hand and "9" in hand for hand in hands)
    assert len(set(hands)) > 20


def test_a_stuck_player_held_nothing_that_fitted():
    hands = opened("9h 5h 5d", "4h 6h 7h", "play 9", "pickup", free_pickup=False)
    assert {rank for hand in hands for rank in hand.replace("9", "", 1)} == set("345678")


def test_a_player_is_taken_to_play_their_cheapest_rank():
    hands = opened("6h Ah Ad", "Qh 4h Kh", "play 6", "play Q", stock="3h 3d")
    assert all(sum(rank in "6789JQ" for rank in hand) <= 1 for hand in hands)  # the one that was just drawn


def test_a_player_who_shows_otherwise_is_no_longer_taken_to():
    mine, theirs, moves = "9h 4d 5h", "4h 6h Kh", ["play 9", "pickup", "play 4"]
    assert not any("A" in hand for hand in opened(mine, theirs, *moves, "play 4"))
    assert any("A" in hand for hand in opened(mine, theirs, *moves, "play K"))


def test_a_sample_looks_like_the_real_position_and_uses_no_card_twice():
    random = Random(4)
    for players in [2, 3, 5, 8] * 5:
        start, history = deal(house_rules(random), players, random), []
        whole = Counter(ranks_of(pack(start.rules.packs, start.rules.jokers)))
        for *_, now, events in random_game(start, random):
            history += events
            if now.phase != "play" or random.random() > 0.05:
                continue
            sample = Memory(view(now, now.turn), history).sample(random)
            assert ranks_of(sample.seats[now.turn].hand) == ranks_of(now.seats[now.turn].hand)
            assert shape(sample) == shape(now)
            burned = b"".join(event.cards for event in history if isinstance(event, Burned | Discarded))
            dealt = b"".join(map(b"".join, sample.seats)) + sample.stock + sample.pile + burned
            assert Counter(ranks_of(dealt)) <= whole


VARIANTS = [
    {"powers": {"3": ["wild", "attack"]}, "lower_strict": True, "opener": "face_up"},
    {"finish_on_wild": False, "across_zones": True, "stock": "none"},
    {"follow_up": True, "hand": 4, "stock": "half", "packs": 2},
    {"snap": True, "follow_up": True, "across_zones": True, "packs": 2, "stock": "half"},
]


@pytest.mark.parametrize("spec", [*({"preset": name} for name in PRESETS), *VARIANTS])
def test_what_it_knows_of_an_easy_player_is_true(spec):
    for number in range(5):
        record, _ = play_match(read_rules(spec), ["easy"] * 3, 0, number * 3)
        history = []
        for step, (now, events) in enumerate(replay(record)):
            history += events
            if now.phase == "play" and step % 7 == 0:
                for hand, seat in zip(Memory(view(now, 0), history).hands, now.seats, strict=True):
                    hidden = Counter(ranks_of(seat.hand))
                    hidden.subtract(hand.known)
                    assert min(hidden.values(), default=0) >= 0
                    assert hand.plays_cheapest
                    assert any(
                        all(
                            rank not in ruled_out for rank, ruled_out in zip(order, hand.unknown, strict=True)
                        )
                        for order in permutations(hidden.elements())
                    )


def shape(at):
    rows = [(len(hand), ranks_of(up), len(down)) for hand, up, down in at.seats]
    return rows, len(at.stock), ranks_of(at.pile), at.turn, at.direction, at.idle, at.out


def test_attack_cards_that_left_the_game_are_in_no_sample():
    start = position("3h 3d 3s 3c Kh", "4h 6h", powers={"3": ["wild", "attack"]}, four="together")
    now, history = story(start, "play 333", "pickup")
    assert RANK_LETTERS.index("3") not in Memory(view(now, 0), history).unseen


def test_a_last_card_that_was_not_played_may_be_wild_where_wild_cards_cannot_go_out():
    start = position("4h Ah Kd", "9h 9d 2h", rules="fives", turn=None, finish_on_wild=False)
    start = start._replace(rules=start.rules.with_option("stock", "none"))
    hands = sampled_hands(start, "0 ready", "1 ready", "play 4", "play 99", "play A", "pickup")
    assert any("2" in hand for hand in hands)


def test_a_player_who_spends_two_wild_cards_at_once_is_no_longer_taken_for_easy():
    now, history = story(position("Kh 5h", "2h 2d 4h"), "play K", "play 22")
    assert not Memory(view(now, 0), history).hands[1].plays_cheapest


def test_only_a_player_who_often_took_the_cheapest_of_several_plays_counts_as_simple():
    def is_simple(*plays):
        history = [PickedUp(1, parse_cards("4h 5h 6h 8h 9h Jh Qh"))]
        history += [Played(1, parse_cards(card), "hand") for card in plays]
        return Memory(view(position("Kh", "Qh Jh"), 0), history).hands[1].is_simple

    assert is_simple("4h", "5h", "6h", "8h", "9h")
    assert not is_simple("4h", "5h")
    assert not is_simple("5h", "6h", "8h", "9h", "Jh")
