"""In a deploy, an old worker meets what a new one has written. Undoing that stands for the new one."""

import pytest

from tests.faults.scenes import duel, moves, tap_move
from tgbot.monitoring.reports import Report
from tgbot.store import codec, keys


@pytest.fixture
def club(troubled_club):
    return troubled_club


async def make_newer(club, key):
    sound = await club.redis.get(key)
    await club.redis.setrange(key, 1, bytes([codec.REVISION + 1]))
    return sound


async def take_over(club):
    club.worker.dispatcher.dispatch(await club.worker.inbox.take_abandoned(10, held_for=0))
    await club.worker.dispatcher.tasks.finish()


@pytest.mark.parametrize("kind", ["table", "player"])
async def test_a_tap_waits_unanswered_and_then_counts(club, caplog, kind):
    _, (ann, _), table_id = await duel(club)
    tap = await tap_move(club, ann, table_id, "play 4")
    key = keys.document((kind, table_id if kind == "table" else ann.id))
    sound = await make_newer(club, key)
    await club.settle()
    await take_over(club)

    assert tap.answer is None
    assert await club.worker.inbox.counts() == (1, 0)
    assert caplog.text.count("newer") == 1
    assert club.worker.alerts.digest() == {Report("newer"): 1}

    await club.redis.set(key, sound)
    await take_over(club)
    assert await moves(club, table_id) == ["play 4"]


async def test_a_command_is_not_carried_out_on_only_the_tables_that_can_be_read(club):
    _, (ann, _), table_id = await duel(club)
    await make_newer(club, keys.document(("table", table_id)))

    assert await club.say(ann, "/games") == []
    assert await club.worker.inbox.counts() == (1, 0)


async def test_a_deadline_and_a_feed_are_offered_again_within_seconds(club):
    _, (ann, bob), table_id = await duel(club, "sevens 1m")
    key = keys.document(("table", table_id))
    sound = await make_newer(club, key)
    await club.wait(65)
    await club.redis.set(key, sound)
    await club.wait(11)
    assert len(await moves(club, table_id)) == 1

    await tap_move(club, bob, table_id, "play Q")
    await club.handle_updates()
    sound = await make_newer(club, key)
    await club.wait(5)
    await club.redis.set(key, sound)
    await club.wait(11)
    assert await club.prompt(ann, table_id)


async def test_the_timer_of_an_unknown_kind_is_kept(club, caplog):
    await club.redis.zadd(keys.TIMERS, {'["trophy",7]': club.now})
    await club.wait(30)

    assert await club.redis.zcard(keys.TIMERS) == 1
    assert "trophy 7 is from a newer release" in caplog.text
