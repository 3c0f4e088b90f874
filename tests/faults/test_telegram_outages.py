import asyncio

import pytest
from telegram.error import TelegramError

from tests.club import MINUTE
from tests.faults.scenes import RISING, duel, finish, lines_repeated, moves, tap_move

SENDS = ("sendMessage", "editMessageText")


@pytest.fixture
def club(troubled_club):
    return troubled_club


@pytest.mark.parametrize("reply", [429, 500, 502, "garbage", "close"])
async def test_minutes_of_failed_sends_lose_nothing_and_cost_no_turn(club, reply):
    group, (ann, bob), table_id = await duel(club, "sevens 1m")
    with club.telegram.faults.add(reply, *SENDS, retry_after=20) as fault:
        await club.move(ann, table_id, "play 4")
        await club.wait(5 * MINUTE)
        assert not await club.prompt(bob, table_id)
    for _ in range(20):
        if not await club.prompt(bob, table_id):
            await club.wait(10)

    assert 3 < fault.hits < 100  # three chats, each tried ever more seldom
    assert await moves(club, table_id) == ["play 4"]
    assert await club.prompt(bob, table_id)
    assert await lines_repeated(club, group, table_id) == 0
    assert not club.telegram.calls.refusals


async def test_nothing_is_sent_to_a_chat_until_its_retry_after_has_passed(club):
    _, (ann, bob), table_id = await duel(club)
    club.telegram.faults.add(429, chat=bob.chat, times=1, retry_after=40)
    await club.move(ann, table_id, "play 4")
    bob.say("/help")
    await club.wait(60)

    to_bob = [call for call in club.telegram.calls if call.chat_id == bob.id]
    refused, *later = to_bob[[call.status for call in to_bob].index(429) :]
    assert len(later) >= 2
    assert all(call.status == 200 and call.at >= refused.at + 40 for call in later)


@pytest.mark.parametrize("reply", [502, "garbage", "close"])
async def test_a_send_whose_reply_is_lost_is_repeated_and_either_copy_works_once(club, reply):
    _, (ann, bob), table_id = await duel(club)
    before = len(bob.chat.all_messages)
    club.telegram.faults.add(reply, "sendMessage", chat=bob.chat, times=1, carry_out=True)
    await club.move(ann, table_id, "play 4")

    first, second = bob.chat.all_messages[before:]
    assert second.silent
    assert not (await club.tap(bob, first, "4")).text
    assert (await club.tap(bob, second, "4", version=0)).text
    assert await moves(club, table_id) == ["play 4", "play 4"]


async def test_an_edit_that_lands_late_overwrites_no_later_line(club):
    group, people, table_id = await duel(club)
    with club.telegram.faults.add("close", "editMessageText", chat=group, times=1, carry_out="late") as fault:
        for number, move in enumerate(RISING[:4]):
            await club.move(people[number % 2], table_id, move)
            await club.wait(10)

    assert fault.hits == 1
    assert await lines_repeated(club, group, table_id) <= 1


async def test_a_late_receipt_does_not_wipe_out_the_next_prompt(club):
    _, (ann, bob), table_id = await duel(club, "sevens 5m")
    with club.telegram.faults.add("close", "editMessageText", chat=ann.chat, times=1, carry_out="late"):
        await club.move(ann, table_id, "play 4")
        await club.move(bob, table_id, "play 4")

    assert await club.prompt(ann, table_id)


async def test_a_call_that_hangs_keeps_its_lease_and_holds_up_no_other_chat(club):
    group, (ann, bob), table_id = await duel(club)
    courier = club.worker.courier
    with club.telegram.faults.add("hang", chat=group) as fault:
        await tap_move(club, ann, table_id, "play 4")
        await club.handle_updates()
        await courier.send_due()
        await bob.chat.expect("Ann played 4")
        for _ in range(10):
            club.now += 1
            await courier.send_due()
            await asyncio.sleep(0.005)
        assert fault.hits == 1
    await courier.tasks.finish()

    assert await lines_repeated(club, group, table_id) == 0


@pytest.mark.parametrize("reply", [429, 500, "garbage", "close"])
async def test_updates_whose_reply_is_lost_come_again_and_the_wait_is_off_the_clock(club, reply):
    _, (ann, _), table_id = await duel(club, "sevens 1m")
    await tap_move(club, ann, table_id, "play 4")
    with club.telegram.faults.add(reply, "getUpdates", carry_out=True):
        for _ in range(12):
            with pytest.raises(TelegramError):
                await club.worker.poller.poll(0)
            club.now += 10
            await club.worker.sweeper.sweep()
    await club.settle()

    assert [(entry.move, entry.by) for entry in await club.journal(table_id) if entry.move] == [
        ("play 4", "tap")
    ]


async def test_a_move_counts_although_its_answer_cannot_be_sent(club):
    _, (ann, bob), table_id = await duel(club)
    club.telegram.faults.add(500, "answerCallbackQuery")
    await tap_move(club, ann, table_id, "play 4")
    await club.settle()

    assert await club.prompt(bob, table_id)
    assert await club.worker.inbox.counts() == (0, 0)


async def test_a_whole_game_with_one_call_in_six_going_wrong(club):
    group, people, table_id = await duel(club)
    for reply, carry_out in [(429, False), (502, False), ("garbage", True), ("close", True)]:
        club.telegram.faults.add(
            reply, *SENDS, carry_out=carry_out, when=lambda _: club.random.random() < 0.04
        )
    while (await club.table(table_id)).stage == "playing":
        await club.play(table_id, people, moves=1)
        await club.settle(patience=20)

    assert sum(call.injected for call in club.telegram.calls) > 3
    await finish(club, group, people, table_id)


@pytest.mark.parametrize("subject", ["lobby", "board"])
async def test_an_edit_that_landed_as_its_worker_died_is_taken_back_with_the_change(troubled_club, subject):
    club = troubled_club
    ann, bob = await club.people(2)
    group = await club.group([ann, bob])
    group.promote_bot(can_pin_messages=True)
    await club.say(ann, "/new", group)
    await club.wait(60)
    message = group.pinned[0] if subject == "board" else group.find(button="Deal")
    before = message.text

    def edits_it(call):
        return call.params.integer("message_id") == message.id

    with club.telegram.faults.add("hang", "editMessageText", when=edits_it, carry_out=True):
        bob.tap(message, "Join")
        await club.handle_updates()
        for _ in range(2):  # the lobby goes first, and the board at the chat's next turn
            club.now += 2
            await club.worker.courier.send_due()
        await club.telegram.wait_for(lambda: "Bob" in message.text)
        await club.restart()
    await club.say(bob, "/leave", group)
    await club.wait(60)

    assert message in group.messages and message.text == before
