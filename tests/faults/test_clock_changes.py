"""The host's clock is set forwards or back while the bot runs."""

import pytest

from tests.club import DAY, HOUR
from tests.faults.scenes import duel, moves, tap_move
from tgbot.monitoring.reports import Report


@pytest.fixture
def club(troubled_club):
    club = troubled_club
    club.telegram.flood.enabled = False  # Telegram's own clock does not change
    return club


async def set_clock(club, by):
    club.now += by
    await club.worker.sweeper.sweep()
    await club.handle_updates()
    await club.settle()


@pytest.mark.parametrize("played_meanwhile", [False, True])
async def test_after_a_day_forwards_and_back_old_and_new_clocks_run(club, played_meanwhile):
    _, (ann, _), old = await duel(club, "sevens 1m")
    await set_clock(club, DAY)
    if played_meanwhile:
        await club.move(ann, old, "play 4")
    await club.wait(5)
    await set_clock(club, -DAY)
    assert len(await moves(club, old)) == played_meanwhile
    await club.wait(61)
    assert len(await moves(club, old)) == played_meanwhile + 1

    _, _, new = await duel(club, "sevens 1m")
    await club.wait(61)
    assert len(await moves(club, new)) == 1


async def test_after_an_hour_back_nothing_waits_and_the_operator_is_told(club):
    group, (ann, bob), table_id = await duel(club)
    await club.say(ann, "/help")
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    await set_clock(club, -HOUR)

    assert await club.prompt(bob, table_id)
    assert group.find("Ann played 4")
    assert await club.say(ann, "/help")
    assert club.worker.alerts.digest().keys() == {Report("clock")}


async def test_after_the_clock_has_gone_back_an_outage_is_still_noticed(club):
    await set_clock(club, DAY)
    await set_clock(club, -DAY)
    _, _, table_id = await duel(club, "sevens 1m")
    await club.outage(HOUR)

    assert await moves(club, table_id) == []
