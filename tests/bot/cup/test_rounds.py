from io import BytesIO

import pytest
from PIL import Image

from tests.bot.cup.cups import BREAK, begun, sign_up
from tests.club import DAY, HOUR, MINUTE, at
from tgbot.model.player import Away
from tgbot.sandbox.tapper import sensible_move


def ids(people):
    return [person.id for person in people]


async def test_three_rounds_end_with_a_champion_whom_everyone_is_told_of(club):
    event = await begun(club, 7, zone="UTC")
    ann, *_, gus = event.people
    assert "This round ends by Fri 12:0" in gus.chat.bot_messages[-1].text
    assert "round 1 of 3\n⌛ This round ends by 15 Jan 12:0" in event.message.text

    first, second = await event.tables()
    await event.finish(first)
    await club.wait(10)
    assert event.message.text.count(" 🃏") == len(second.seats)
    for _ in range(3):
        assert set(await event.seated()) <= set(ids(event.people))
        await event.play_round()

    standings, picture = event.group.bot_messages[1:]
    assert standings.text.startswith("🏆 Winter Cup · final standings\n\n1. Ann · 36 · 👑 champion\n2. ")
    assert "Ann is the champion, with 36 points!" in picture.text
    assert Image.open(BytesIO(picture.photo)).size == (900, 760)
    assert standings.silent and picture.silent
    assert ann.chat.bot_messages[-1].text == "🏆 Winter Cup\nYou are the champion, with 36 points!"
    assert gus.chat.bot_messages[-1].text.endswith("You came 7th of 7, with 0 points.")
    assert "1. Ann · +12 points" in ann.chat.bot_messages[-2].text
    assert not ann.chat.find(button="Rematch")

    await club.wait(100 * DAY)  # the tables have gone by then
    for where in (event.group, gus.chat):
        (history,) = await club.say(gus, "/history", where)
        assert history.text.startswith("🏆 Winter Cup · 11 Jan · champion: Ann")
        await club.tap(gus, history, "Cups")
        await club.tap(gus, history, "Winter Cup")
        await club.wait(10)
        assert history.text == standings.text
    assert (await club.worker.service.read(lambda work: work.group(event.group.id))).games == 6


async def test_a_rounds_last_result_is_silent_when_the_next_deal_is_about_to_ring(club):
    event = await begun(club, 7, "2 rounds", zone="UTC")

    async def results_that_ring(table):
        people = [each for each in event.people if each.id in sorted(table.users)[1:]]  # the first one moves
        await club.wait(HOUR)
        await event.finish(table)
        await club.settle()
        results = [person.chat.find(" points") for person in people]
        assert all(result.sent_at > club.now - MINUTE for result in results)
        return {not result.silent for result in results}

    assert [await results_that_ring(table) for table in await event.tables()] == [{True}, {False}]
    await club.wait(BREAK)
    assert [await results_that_ring(table) for table in await event.tables()] == [{True}, {True}]


async def test_a_cup_of_48_is_full_and_holds_up_no_live_game_elsewhere(club):
    event = await sign_up(club, 49, "live 1 round")
    assert await event.tap(event.people[-1], "Join") == "This cup is full: it takes 48 players."
    _group, pair, duel = await club.game(2, "live")
    await club.rig(duel, pair, "4h 5h 6h", "4s 5s 6s")
    await club.wait(10)

    event.people[0].tap(event.message, "Start the cup")
    await club.handle_updates()
    await club.worker.sweeper.sweep()
    tapped = club.now
    await club.move(pair[0], duel, "play 4")
    prompts = [person.chat.bot_messages[-1] for person in event.people[:48]]
    assert (await club.prompt(pair[1], duel)).sent_at - tapped < 0.1
    assert max(prompt.sent_at for prompt in prompts) - tapped > 1 and all(map(sensible_move, prompts))

    assert await event.seated() == ids(event.people[:48])
    await event.play_round()
    assert all(person.chat.find("champion") for person in event.people[:48])
    assert event.message.text.count("\n") > 48


async def test_people_drop_out_and_come_in_between_rounds(club):
    event = await begun(club, 6)
    ann, bob, *others = event.people
    (late,) = await club.people(["Zoe"])
    late.join(event.group)

    (mine,) = await club.say(ann, "/cup")
    assert "Your game goes on" in (await club.tap(ann, mine, "Drop out")).text
    bob.leave(event.group)
    assert await event.tap(late, "Join the next round") == "You are in from the next round."
    await event.play_round()
    assert await event.seated() == ids([*others, late])
    assert "1. Ann · 12 🚪" in event.message.text

    await club.tap(ann, mine, "Join the next round")
    await event.play_round()
    assert await event.seated() == ids([ann, *others, late])


async def test_with_nobody_left_to_play_it_ends_early(club):
    event = await begun(club, 4)
    for person in event.people[1:]:
        await event.tap(person, "Drop out")

    await event.play_round()

    assert "1. Ann · 12 · 👑 champion" in event.message.text


async def test_at_the_deadline_stand_ins_finish_and_only_who_vanished_pays_for_it(club):
    event = await begun(club, 5, "none short 2 rounds", zone="UTC")
    *keen, eve = event.people
    (table,) = await event.tables()
    for person in keen:
        await club.move(person, table.id, "ready")

    await club.wait(4 * DAY - MINUTE)
    assert (await club.table(table.id)).stage == "playing"
    await club.wait(2 * MINUTE)

    seats = (await club.table(table.id)).seats
    assert [seat.user for seat in seats if seat.figures.by_stand_in] == [eve.id]
    assert "Eve · 0 🃏" in event.message.text and "round 2 of 2" in event.message.text
    assert eve.chat.find("no points, as the stand-in played")

    (table,) = await event.tables()
    assert sorted(seat.user for seat in table.seats if seat.wait) == ids(keen)  # nobody waits for her again
    assert eve.chat.bot_messages[-1].find_button("I am back")
    await club.say(eve, "/start cup")
    assert not any(seat.on_autopilot for seat in (await club.table(table.id)).seats)


async def test_a_cup_that_everyone_walks_away_from_ends_without_waiting_for_the_deadline(club):
    event = await begun(club, 4, "short 2 rounds")

    for person in event.people:  # in other games, this would stop their clocks
        await club.set_profile(person, away=Away(club.now, club.now + 14 * DAY, stand_in=False))
    await club.wait(2 * MINUTE)

    assert event.message.text == "🏆 Friday Club Cup\nThis cup was called off."


@pytest.mark.parametrize("pace", ["6h", "10m"])
async def test_nobody_is_written_to_at_night(club, pace):
    await club.wait_until("2027-01-11 22:58")
    event = await begun(club, 4, f"{pace} 2 rounds", zone="UTC")
    await club.wait_until("2027-01-11 23:01")
    for person in event.people:  # as if they had last tapped long ago
        await club.worker.service.run(lambda work, user=person.id: setattr(work.player(user), "acted_at", 0))
    seen = {person: len(person.chat.all_messages) for person in event.people}

    await event.play_round()
    await event.play_round()
    await club.wait_until("2027-01-12 09:00")

    for person in event.people:
        news = person.chat.all_messages[seen[person] :]
        assert all(message.sent_at >= at("2027-01-12 08:00") for message in news)
        assert sum(not message.silent for message in news) <= 1 and person.chat.find("champion")
    assert all(message.silent for message in event.group.bot_messages if "🏆" in message.text)


async def test_the_host_can_call_it_off_only_until_there_are_results(club):
    event = await sign_up(club, 7)
    (admin, host, *_), group = event.people, event.group
    await event.tap(admin, "Leave")
    await event.tap(host, "Start the cup")
    first, second = await event.tables()
    await event.finish(first)
    await club.wait(10)

    (refusal,) = await club.say(host, "/cancel", group)
    (question,) = await club.say(admin, "/cancel", group)
    await club.tap(admin, question, "Call it off")
    await club.wait(BREAK)

    assert refusal.text == "This cup has results already, so only a group admin can cancel it."
    assert (await club.table(second.id)).stage == "closed"
    assert all(person.chat.find("This cup was called off.") for person in event.people[1:])
