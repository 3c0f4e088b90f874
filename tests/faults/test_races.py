import asyncio

import pytest

from tests.faults.scenes import RISING, club_on, duel, lines_repeated, moves, tap_move
from tgbot.store import keys


@pytest.fixture
async def club(server):
    async with club_on(server) as club:
        yield club


@pytest.fixture
async def other(club):
    """A second worker on the same Redis."""
    worker = club.new_worker()
    await worker.start()
    yield worker
    await worker.close()
    assert not worker.alerts.digest()


async def letters(club):
    await club.worker.poller.poll(0)
    return await club.worker.inbox.take(100)


async def handle(worker, taken):
    worker.dispatcher.dispatch(taken)
    await worker.dispatcher.tasks.finish()


async def jump_past_the_clock(club, table_id):
    club.now = next(seat.wait.expires for seat in (await club.table(table_id)).seats if seat.wait) + 0.01
    await club.redis.set(keys.HEARTBEAT, club.now)


async def test_the_same_update_twice_is_acted_on_once_even_across_a_restart(club):
    (ann,) = await club.people(1)
    command = ann.say("/help")
    await club.settle()
    shown = len(ann.chat.messages)
    await club.restart()
    club.telegram.redeliver(command)
    await club.settle()

    assert club.telegram.all_confirmed
    assert len(ann.chat.messages) == shown


async def test_one_update_in_two_workers_at_once_is_acted_on_once(club, other):
    (ann,) = await club.people(1)
    shown = len(ann.chat.bot_messages)
    ann.say("/solo")
    taken = await letters(club)
    await asyncio.gather(handle(club.worker, taken), handle(other, taken))
    await club.settle()

    assert await club.worker.deadlines.open_tables() == 1
    assert len(ann.chat.bot_messages) == shown + 1


async def test_of_two_taps_on_one_prompt_the_first_counts_whichever_worker_has_it(club, other):
    _, (ann, _), table_id = await duel(club)
    first, second = [await tap_move(club, ann, table_id, move) for move in ("play 4", "play 5")]
    earlier, later = await letters(club)
    other.dispatcher.dispatch([later])
    await asyncio.sleep(0.1)
    await asyncio.gather(handle(club.worker, [earlier]), other.dispatcher.tasks.finish())

    assert await moves(club, table_id) == ["play 4"]
    assert not first.answer.text
    assert "That turn has passed" in second.answer.text


async def test_taps_of_different_people_at_once_all_count(club, other):
    _, people, table_id = await club.game(6)
    for person in people:
        await tap_move(club, person, table_id, "ready")
    taken = await letters(club)
    await asyncio.gather(handle(club.worker, taken[::2]), handle(other, taken[1::2]))

    assert await moves(club, table_id) == ["ready"] * 6


@pytest.mark.parametrize("head_start", [0, 0.0005, 0.002, 0.05])
async def test_a_tap_racing_its_timeout_makes_one_move_and_is_told_the_truth(club, other, head_start):
    _, (ann, _), table_id = await duel(club, "sevens 1m")
    await jump_past_the_clock(club, table_id)
    tap = await tap_move(club, ann, table_id, "play Q")
    taken = await letters(club)
    sweep = asyncio.create_task(other.sweeper.sweep())
    await asyncio.sleep(head_start)
    await asyncio.gather(handle(club.worker, taken), sweep)

    (made,) = [entry for entry in await club.journal(table_id) if entry.move]
    assert made.by == ("timeout" if tap.answer.text else "tap")


async def test_a_deadline_fires_once_with_two_workers(club, other):
    group, _, table_id = await duel(club, "sevens 1m")
    await jump_past_the_clock(club, table_id)
    swept = await asyncio.gather(club.worker.sweeper.sweep(), other.sweeper.sweep())

    assert sum(swept) == 1
    assert len(await moves(club, table_id)) == 1
    assert await lines_repeated(club, group, table_id) == 0


async def test_a_deadline_taken_by_a_worker_that_dies_falls_due_again(club, other):
    _, _, table_id = await duel(club, "sevens 1m")
    await jump_past_the_clock(club, table_id)
    assert [due.key for due in (await other.deadlines.take_due(club.now, 10)).due] == [("table", table_id)]
    await club.wait(11)

    assert len(await moves(club, table_id)) == 1


async def test_two_couriers_send_each_message_once(club, other):
    group, people, table_id = await duel(club)
    for number, move in enumerate(RISING):
        await tap_move(club, people[number % 2], table_id, move)
        await club.handle_updates()
        for _ in range(2):
            club.now += 4
            await asyncio.gather(club.worker.courier.send_due(), other.courier.send_due())
            await asyncio.gather(club.worker.courier.tasks.finish(), other.courier.tasks.finish())

    assert await moves(club, table_id) == RISING
    assert await lines_repeated(club, group, table_id) == 0


async def test_one_senders_updates_keep_their_order_across_workers(club, other):
    people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, people[:1])
    taps = [people[1].tap(lobby, label) for label in ["Join", "Leave"] * 4 + ["Join"]]
    taken = await letters(club)
    await asyncio.gather(handle(other, taken[1::2]), handle(club.worker, taken[::2]))
    await club.settle()

    assert "Bob" in lobby.text
    assert [tap.answer.text for tap in taps[:-1]] == [tap.answer.text for tap in taps[:2]] * 4
    assert "already" not in taps[-1].answer.text


async def test_updates_held_by_a_dead_worker_are_taken_over(club):
    _, (ann, _), table_id = await duel(club)
    await tap_move(club, ann, table_id, "play 4")
    await letters(club)
    await club.restart()
    await handle(club.worker, await club.worker.inbox.take_abandoned(10, held_for=0))

    assert await moves(club, table_id) == ["play 4"]
