"""A cup through restores, outages, upgrades and people who leave for good."""

import asyncio

import pytest
from msgspec import msgpack

from tests.bot.cup.cups import BREAK, begun, sign_up
from tests.club import DAY, HOUR, MINUTE
from tgbot.actions.timers import run_timers
from tgbot.chat.buttons.seats import TakeSeat
from tgbot.runtime import backups
from tgbot.store.backup.file import Reader
from tgbot.wording.refusals import WORDS


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.backup"


async def back_up(club, file):
    await backups.back_up(club.redis, file, lambda: club.now)


async def restore(club, file, after):
    await club.redis.flushdb()
    club.now += after
    await club.restart()
    with file.open("rb") as opened:
        await backups.restore(club.redis, Reader(opened, file), club.worker.service)
    await club.wait(BREAK)


async def forget(club, person):
    await club.say(person, "/forget")
    await club.press(person, "Delete my data")
    await club.wait(BREAK)


async def test_two_workers_deal_a_round_once(club):
    event = await begun(club, 8)
    for table in await event.tables():
        await event.finish(table)
    club.now += BREAK
    other = club.new_worker()

    def timer(work):
        run_timers(work, ("cup", event.id))

    await asyncio.gather(club.worker.service.run(timer), other.service.run(timer))
    await other.close()

    assert len((await event.cup()).rounds) == 2
    assert len(await club.redis.keys("sh:table:*")) == 4


async def test_a_restored_round_has_its_full_time_and_the_next_is_dealt_once(troubled_club, file):
    club = troubled_club  # the bot tidies messages that it had deleted already
    event = await begun(club, 4, "2 rounds")
    await back_up(club, file)
    await event.play_round()

    await restore(club, file, after=10 * DAY)
    assert "round 1 of 2\n⌛ This round ends by 25 Jan" in event.message.text
    (table,) = await event.tables()
    assert "This round ends by 25 Jan" in (await club.prompt(event.people[0], table.id)).text

    await event.finish(table)
    await back_up(club, file)
    await restore(club, file, after=HOUR)
    assert len(await club.redis.keys("sh:table:*")) == 2
    await event.play_round()
    assert "1. Ann · 24 · 👑 champion" in event.message.text


async def test_a_restored_sign_up_is_shown_as_it_was(troubled_club, file):
    event = await sign_up(club := troubled_club, 4)
    await back_up(club, file)
    await event.start()

    await restore(club, file, after=10 * DAY)

    assert "who is in?" in event.message.text
    await event.start()
    assert len(await event.seated()) == 4


async def test_the_champion_is_announced_though_a_backup_has_no_outbox(club, file):
    event = await begun(club, 4, "1 round")
    await event.finish((await event.tables())[0])
    club.now += 5
    await club.worker.sweeper.sweep()
    assert (await event.cup()).stage == "finished"
    await back_up(club, file)

    await restore(club, file, after=HOUR)

    assert sum("champion" in message.text for message in event.group.bot_messages) == 2
    assert all(person.chat.find("champion") for person in event.people)


async def test_an_outage_is_given_back_to_the_round(troubled_club):
    event = await begun(club := troubled_club, 4, "5m")
    ends = (await event.cup()).rounds[0].ends

    await club.outage(5 * HOUR)
    await club.wait(MINUTE)

    (table,) = await event.tables()
    assert table.home.cup.ends == pytest.approx(ends + 5 * HOUR, abs=MINUTE) and not table.home.is_out_of_time


@pytest.mark.parametrize("updates", [True, False])
async def test_it_follows_its_group_through_an_upgrade(troubled_club, updates):
    event = await begun(club := troubled_club, 4, "2 rounds", kind="group")

    event.group.migrate(updates=updates)
    await club.wait(MINUTE)
    await event.play_round()
    assert (await event.tables())[0].home.chat == event.group.id
    await event.play_round()

    assert "Ann is the champion" in event.group.bot_messages[-1].text and event.group.bot_messages[-1].photo
    (history,) = await club.say(event.people[0], "/history", event.group)
    assert "champion: Ann" in history.text


async def test_it_keeps_to_its_topic(club):
    people = await club.people(4)
    topic = (await club.group(people, kind="forum")).topic("Cards")
    (message,) = await club.say(people[0], "/cup", topic)
    for person in people[1:]:
        await club.tap(person, message, "Join")

    await club.tap(people[0], message, "Start the cup")
    await club.wait(BREAK)

    assert "round 1 of 3" in topic.messages[-1].text


async def test_a_muted_group_hears_of_its_champion_later(troubled_club):
    event = await begun(club := troubled_club, 4, "1 round")
    event.group.mute_bot()
    await event.play_round()

    event.group.unmute_bot()
    await club.wait(7 * HOUR)

    assert "1. Ann · 12 · 👑 champion" in event.message.text


async def test_a_seat_in_a_cup_cannot_be_taken_over(club):
    event = await begun(club, 4)
    (table,), (zoe,) = await event.tables(), await club.people(["Zoe"])
    zoe.join(event.group)

    def vanish(work):
        seat = work.table(table.id).seats[0]
        seat.timeouts, seat.autopilot_since = 2, work.now - 2 * DAY

    await club.worker.service.run(vanish)
    answer = await club.tap_data(zoe, event.message, TakeSeat(table.id, 0, 0).data)

    assert answer.text == WORDS["seat_not_open"]


async def test_someone_who_blocks_the_bot_is_not_dealt_in_again(troubled_club):
    event = await begun(club := troubled_club, 5)

    event.people[-1].block()
    await club.settle()
    await event.play_round()

    assert await event.seated() == [person.id for person in event.people[:-1]]


async def test_forgetting_leaves_nothing_of_a_leader_or_a_champion(club):
    event = await begun(club, 5, "2 rounds")
    ann, bob, cleo, *_ = event.people
    await event.play_round()

    await forget(club, ann)
    assert "Ann" not in event.message.text and "1. Bob · 9" in event.message.text
    for person in event.people[:1:-1]:
        (question,) = await club.say(person, "/leave")
        await club.tap(person, question, "Leave")
    await club.wait(BREAK)
    assert "1. Bob · 21 · 👑 champion" in event.message.text
    await forget(club, bob)

    (history,) = await club.say(cleo, "/history")
    assert "champion: Someone" in history.text
    for person in (ann, bob):
        assert not await club.redis.keys(f"sh:cups:{person.id}") + await club.redis.keys(
            f"sh:live:{person.id}:cup*"
        )
        assert msgpack.encode(person.id) not in msgpack.encode(await event.cup())
