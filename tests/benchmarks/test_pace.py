from statistics import median

from benchmarks.pace.model import Habits
from benchmarks.pace.report import measure
from core.presets import PRESETS
from tgbot.views.estimates import estimated_days
from tgbot.views.modelled_days import DAYS


def test_each_way_of_asking_less_saves_days_and_nobody_is_rung_at_night():
    ways = Habits(asking="ask"), Habits(), Habits(brisk=True), Habits(planners=4, brisk=True)
    rows = [measure(habits, 10) for habits in ways]

    asked, default, brisk, both = (median(outcome.days for outcome in row) for row in rows)
    taken = [sum(outcome.choices - outcome.tapped for outcome in row) for row in rows]

    assert asked > 1.3 * default > 1.8 * brisk > 2.4 * both
    assert taken[:2] == [0, 0]
    assert taken[3] > taken[2] > 0
    assert sum(outcome.rings for row in rows for outcome in row) > 500
    assert sum(outcome.rings_at_night for row in rows for outcome in row) == 0


def test_an_estimate_is_read_from_the_table_or_between_its_cells():
    fives = PRESETS["fives"]
    full, none = DAYS["fives", "all", True], DAYS["fives", "none", True]

    assert [estimated_days(fives, seats, True) for seats in (1, 4, 5, 12)] == [
        full[0],
        full[1],
        (full[1] + full[2]) / 2,
        full[3],
    ]
    assert estimated_days(fives.with_option("stock", "half"), 4, True) == (full[1] + none[1]) / 2


def test_house_rules_are_estimated_by_a_preset_with_their_ending():
    sevens = PRESETS["sevens"]
    to_the_last = sevens.with_option("ending", PRESETS["fives"].ending)

    assert estimated_days(sevens.with_option("snap", True), 4, False) == estimated_days(sevens, 4, False)
    assert estimated_days(to_the_last, 4, False) > estimated_days(sevens, 4, False)
