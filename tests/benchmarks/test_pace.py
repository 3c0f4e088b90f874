from statistics import median

from benchmarks.pace.model import Habits
from benchmarks.pace.report import measure


def test_each_way_of_asking_less_saves_days_and_nobody_is_rung_at_night():
    rows = [measure(habits, 25) for habits in (Habits(asking="ask"), Habits(), Habits(plans=True))]

    asked, forced, planned = (median(outcome.days for outcome in row) for row in rows)

    assert asked > 1.5 * forced > 2 * planned
    assert sum(outcome.rings for row in rows for outcome in row) > 1000
    assert sum(outcome.rings_at_night for row in rows for outcome in row) == 0
