"""One sender, or one crowd of sleepy tables, must not hold up the rest."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.club import HOUR, MINUTE, table_of
from tests.faults.scenes import duel, moves, tap_move
from tgbot.actions import timers
from tgbot.chat.intake.receiver import TAPS_A_MINUTE
from tgbot.chat.screen import Screen
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.queued import Reply, send
from tgbot.runtime import search_pool
from tgbot.store import keys
from tgbot.store.deadlines import Due
from tgbot.store.outbox import Priority


async def receive_all(club):
    while await club.worker.poller.poll(0):
        pass


def flood(person, taps):
    return [person.tap_data(person.chat.bot_messages[0], "junk") for _ in range(taps)]


@contextmanager
def answers_held_up(club, monkeypatch):
    """Each sender's first tap stays in hand, with all their later ones behind it."""
    released, call = asyncio.Event(), type(club.worker.telegram).call

    async def slow(self, method, **parameters):
        if method == "answerCallbackQuery":
            await released.wait()
        return await call(self, method, **parameters)

    monkeypatch.setattr(type(club.worker.telegram), "call", slow)
    try:
        yield
    finally:
        released.set()


async def test_a_bystander_is_served_while_every_flooder_is_still_at_their_first_tap(club, monkeypatch):
    *flooders, bystander = await club.people(4)
    taps = [tap for person in flooders for tap in flood(person, 100)]
    bystander.say("/help")
    await receive_all(club)
    with answers_held_up(club, monkeypatch):
        async with asyncio.timeout(60):
            while not await club.redis.exists(f"sh:notes:{bystander.id}"):
                await club.worker.dispatcher.step()
        assert not any(tap.answer for tap in taps)
    await club.worker.dispatcher.tasks.finish()

    assert all(tap.answer for tap in taps)


async def test_taps_past_the_limit_are_not_stored_and_one_a_second_is_answered(club):
    (ann,) = await club.people(1)
    await club.wait(MINUTE - club.now % MINUTE)
    flood(ann, 700)
    await receive_all(club)
    assert await club.worker.inbox.waiting() == TAPS_A_MINUTE + 1

    await club.handle_updates()
    club.now += 1
    assert "too fast" in (await club.tap_data(ann, ann.chat.bot_messages[0], "junk")).text


async def test_taps_that_could_not_be_stored_do_not_count_towards_the_limit(club):
    (ann,) = await club.people(1)
    taps = flood(ann, 30)
    async with club.without_redis():
        for _ in range(5):
            with pytest.raises(Exception, match="connection"):
                await club.worker.poller.poll(0)
    await club.settle()

    assert not any("too fast" in tap.answer.text for tap in taps)


async def pass_time_and_sweep(club, seconds):
    club.now += seconds
    await club.redis.set(keys.HEARTBEAT, club.now)
    await club.worker.sweeper.sweep()


async def test_no_clock_runs_out_on_a_tap_that_is_in_the_inbox(troubled_club):
    club = troubled_club  # the answers come too late for Telegram
    _, (ann, _), table_id = await duel(club, "sevens 1m")
    _, _, other_table = await duel(club, "sevens 1m")
    flood(ann, 3)
    await tap_move(club, ann, table_id, "play Q")
    await receive_all(club)
    for _ in range(3):
        await pass_time_and_sweep(club, 35)
    assert await moves(club, table_id) == []
    assert await moves(club, other_table) != []

    await club.handle_updates()
    assert await moves(club, table_id) == ["play Q"]


async def test_sending_after_the_deadline_stops_no_clock(club):
    _, (ann, _), table_id = await duel(club, "sevens 1m")
    club.now += 70
    await club.redis.set(keys.HEARTBEAT, club.now)
    flood(ann, 3)
    await receive_all(club)
    await club.worker.sweeper.sweep()

    assert (await club.journal(table_id))[-1].by == "timeout"


async def test_a_live_games_deadline_is_swept_before_2000_earlier_ones(club):
    _, _, table_id = await duel(club, "sevens 1m")
    await club.redis.zadd(keys.DEADLINES, {f"slow{number}": club.now for number in range(2000)})
    await pass_time_and_sweep(club, 61)

    assert len(await moves(club, table_id)) == 1
    assert await club.worker.deadlines.open_tables() > 1900


async def test_a_slow_tables_reminder_has_the_lowest_priority(club):
    await duel(club, "sevens 6h")
    await pass_time_and_sweep(club, 5.5 * HOUR)
    claims, _ = await club.worker.outbox.claim(club.now, 10)

    assert {claim.priority for claim in claims} == {Priority.BACKGROUND}


async def write_to(club, chats, **how):
    def write(work):
        for chat in chats:
            send(work, Reply(Screen("Hello"), chat=chat))

    await club.worker.service.run(write, **how)


async def next_sends(club, count):
    sent = []
    while len(sent) < count:
        club.now += 0.05
        sent += (await club.worker.outbox.claim(club.now, 1))[0]
    return sent


@pytest.mark.parametrize("swept", [Due(("table", "slow")), None], ids=["by a timer", "by a command"])
async def test_a_prompt_and_its_log_go_before_a_crowd_which_is_not_starved(club, swept):
    group, (ann, bob), table_id = await duel(club, "sevens 6h")
    await write_to(club, range(1, 1001), swept=swept)
    club.now += 1
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()

    assert {bob.id, group.id} <= {claim.feed.chat for claim in await next_sends(club, 6)}
    for chat in range(3001, 3041):
        await write_to(club, [chat])
    assert sum(claim.priority == Priority.BACKGROUND for claim in await next_sends(club, 24)) == 3


async def test_a_live_games_prompt_goes_before_earlier_replies(club):
    _, (ann, bob), table_id = await duel(club, "sevens 1m")
    for chat in range(1, 41):
        await write_to(club, [chat])
    club.now += 1
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()

    assert bob.id in {claim.feed.chat for claim in await next_sends(club, 2)}


async def test_whoever_writes_to_a_crowd_is_answered_before_it(club):
    (ann,) = await club.people(1)
    ann.say("/help")
    await receive_all(club)
    (update,) = await club.worker.inbox.take(1)
    await write_to(club, [*range(1, 101), ann.id], entry=update.entry)

    assert ann.id in {claim.feed.chat for claim in await next_sends(club, 2)}


async def test_a_watch_that_outlasts_its_game_falls_due_and_is_no_open_table(club):
    def end_while_watched(work):
        table = work.table(table_id)
        table.stage, table.seats[0].watched_until = "closed", work.now + MINUTE

    _, _, table_id = await duel(club, "sevens 6h")
    await club.worker.service.run(end_while_watched)
    club.now += MINUTE
    await club.redis.set(keys.HEARTBEAT, club.now)

    assert await club.worker.deadlines.open_tables() == 0
    assert Due(("table", table_id)) in (await club.worker.deadlines.take_due(club.now, 10)).due


async def test_timers_run_when_due_and_are_not_open_tables(club, monkeypatch):
    ran = []

    def timer(work, live):
        ran.append(work.now)
        live.wake_at = work.now + HOUR if len(ran) < 2 else None

    monkeypatch.setitem(timers._TIMERS, "live", [timer])
    began = club.now
    await club.worker.service.run(lambda work: work.add(LiveMessage("-5:any:", wake_at=began + HOUR)))
    assert await club.worker.deadlines.open_tables() == 0
    await club.wait(5 * HOUR)

    assert ran == [began + HOUR, began + 2 * HOUR]
    assert await club.worker.deadlines.earliest() is None


async def test_one_persons_many_hard_opponents_take_no_search_from_another(club, monkeypatch):
    all_asked, searched = threading.Event(), []

    def choose(level, view, *_):
        all_asked.wait(level == "hard" and 60)
        searched.append((level, len(view.hand)))
        return view.legal[0]

    ann, bob = await club.people(2, asking="ask")
    seats = []
    for person, hand in [*[(ann, "5c 6c")] * 4, (bob, "5c 6c 7c")]:
        lobby = await club.lobby(await club.group([person]), [person], "sevens")
        table_id = table_of(lobby)
        for data in (f"bot:{table_id}:hard", f"deal:{table_id}"):
            await club.tap_data(person, lobby, data)
        await club.rig(table_id, [person], "4h 9h / Kh", f"{hand} / Qc")
        seats.append((person, table_id))
    monkeypatch.setattr(search_pool, "choose", choose)
    monkeypatch.setattr(search_pool, "_PROCESSES", 1)
    monkeypatch.setattr(search_pool, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor(1))
    await club.restart()

    for person, table_id in seats:
        await tap_move(club, person, table_id, "play 4")
        await club.handle_updates()
    all_asked.set()
    await club.settle()

    assert searched == [("hard", 2), ("hard", 3), *[("hard", 2)] * 3]
