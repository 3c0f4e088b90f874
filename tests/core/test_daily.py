from itertools import pairwise

from core.daily import Outcome, open_seed, play_as, shuffled


def test_a_chosen_deal_can_be_both_won_and_lost_and_follows_from_its_key_alone():
    seeds = [open_seed(key) for key in ("a", "b", "a")]

    assert seeds[0] == seeds[2]
    assert shuffled(seeds[0]) != shuffled(seeds[1])
    for seed in seeds[:2]:
        assert play_as("normal", seed)[1].cards == 0 < play_as("easy", seed)[1].cards


def test_wins_rank_by_their_turns_and_then_losses_by_their_cards():
    ranked = [Outcome(15, 0), Outcome(40, 0), Outcome(30, 1), Outcome(10, 6)]

    assert all(better.order < worse.order for better, worse in pairwise(ranked))
    assert Outcome(10, 3).order == Outcome(30, 3).order
