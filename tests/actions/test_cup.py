"""A cup's rules, without Redis or Telegram."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from core.presets import PRESETS
from tests.club import DAY, HOUR, MINUTE
from tgbot.actions.cup.entering import round_lengths
from tgbot.actions.cup.standings import draw, points_for, ranking, totals
from tgbot.model.cup import Cup, Entrant, Match, Round
from tgbot.model.table import Terms


def cup_of(entrants, *rounds):
    """A round is a list of tables, and a table is its entrants from first place to last."""
    cup = Cup("cup", -1, "Cup", Terms(PRESETS["sevens"], HOUR), DAY, 0)
    cup.entrants = [Entrant(user, 0) for user in range(1, entrants + 1)]
    for tables in rounds:
        play(cup, tables)
    return cup


def play(cup, tables):
    cup.rounds.append(Round([Match("", each, points_for(range(len(each)))) for each in tables], 0, 0))


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ([2, 1], [0, 12]),
        ([1, 2, 3], [12, 6, 0]),
        ([1, 2, 3, 4], [12, 8, 4, 0]),
        ([5, 4, 3, 2, 1], [0, 3, 6, 9, 12]),
        ([1, 2, 2, 4], [12, 4, 4, 0]),
    ],
)
def test_a_place_is_worth_the_same_at_any_size_of_table(places, points):
    assert points_for(places) == points


def test_a_tie_goes_to_whoever_had_stronger_opponents():
    cup = cup_of(6, [[0, 1, 2], [3, 4, 5]], [[0, 3, 1], [4, 5, 2]])

    assert totals(cup) == [24, 6, 0, 18, 18, 6]
    assert ranking(cup) == [0, 3, 4, 1, 5, 2]


def test_with_the_same_opponents_a_tie_goes_to_the_later_round():
    assert ranking(cup_of(4, [[0, 1, 2, 3]], [[1, 0, 3, 2]])) == [1, 0, 3, 2]


def test_a_tie_in_everything_goes_to_whoever_joined_first():
    assert ranking(cup_of(6, [[4, 2, 0], [1, 3, 5]])) == [1, 4, 2, 3, 0, 5]


@pytest.mark.parametrize("entrants", range(2, 49))
def test_everyone_gets_one_seat_at_a_table_of_three_to_five(entrants):
    cup, random = cup_of(entrants), Random(entrants)
    for _ in range(3):
        tables = draw(cup, range(entrants), random)
        play(cup, tables)

        assert sorted(each for table in tables for each in table) == list(range(entrants))
        assert {len(table) for table in tables} <= ({3, 4, 5} if entrants > 2 else {2})


def test_the_first_round_is_drawn_by_lot():
    assert len({str(draw(cup_of(8), range(8), Random(seed))) for seed in range(10)}) == 10


@pytest.mark.parametrize(("entrants", "most_repeats"), [(16, 6), (24, 3), (48, 0)])
def test_later_rounds_seat_people_near_their_score_and_with_new_opponents(entrants, most_repeats):
    cup, random, gaps, gaps_by_lot = cup_of(entrants), Random(1), 0, 0
    for _ in range(3):
        points, tables = totals(cup), draw(cup, range(entrants), random)
        by_lot = draw(cup_of(entrants), range(entrants), random)
        gaps += sum(abs(points[a] - points[b]) for table in tables for a, b in combinations(table, 2))
        gaps_by_lot += sum(abs(points[a] - points[b]) for table in by_lot for a, b in combinations(table, 2))
        play(cup, [random.sample(table, len(table)) for table in tables])

    met = Counter(pair for match in cup.matches for pair in combinations(sorted(match.entrants), 2))
    assert met.total() - len(met) <= most_repeats
    assert gaps < 0.6 * gaps_by_lot


@pytest.mark.parametrize(
    ("clock", "shortest"),
    [
        (30, 15 * MINUTE),
        (10 * MINUTE, HOUR),
        (6 * HOUR, DAY),
        (None, DAY),
        (DAY, 4 * DAY),
        (7 * DAY, 14 * DAY),
    ],
)
def test_a_round_is_never_shorter_than_a_few_turns(clock, shortest):
    assert round_lengths(Terms(PRESETS["sevens"], clock))[0] == shortest
