"""At the default settings. The club fails any test in which the sandbox answers 429."""

from tests.club import open_club
from tests.faults.scenes import duel, lines_repeated, tap_move
from tgbot.sandbox.tapper import sensible_move


async def run_for(club, seconds, tick=0.25):
    for _ in range(round(seconds / tick)):
        club.now += tick
        await club.handle_updates()
        await club.worker.courier.send_due()
        await club.worker.courier.tasks.finish()


async def test_eight_people_joining_in_one_second(club):
    people = await club.people(8)
    group = await club.group(people)
    lobby = await club.lobby(group, people[:1])
    for person in people[1:]:
        person.tap(lobby, "Join")
        await run_for(club, 0.125, tick=0.125)
    await run_for(club, 4)

    assert all(person.name in lobby.text for person in people)


async def test_a_live_game_in_which_everyone_answers_at_once(club):
    group, people, table_id = await club.game(4, "sevens 1m")
    began = club.now
    while (table := await club.table(table_id)).journal < 60 and table.stage == "playing":
        for person in people:
            if prompt := await club.prompt(person, table_id):
                person.tap(prompt, sensible_move(prompt))
        await run_for(club, 0.25)
        assert club.now - began < 180

    assert table.journal / (club.now - began) > 20 / 60  # more moves than a group may have messages
    assert await lines_repeated(club, group, table_id) == 0


async def test_a_crowd_stays_inside_the_overall_limit(club):
    crowd = [club.telegram.person(f"Guest {number}") for number in range(100)]
    for person in crowd:
        person.start()
    await run_for(club, 5, tick=0.05)

    assert all(person.chat.bot_messages for person in crowd)


async def test_a_flooded_chat_delays_no_other():
    async with open_club(faultless=False) as club:
        group, (ann, bob), table_id = await duel(club)
        crowd = await club.people(6)
        noisy, banned = await club.group(crowd), await club.group(crowd)
        await club.wait(60)
        club.telegram.faults.add(429, chat=banned, retry_after=600)
        for person in crowd * 4:
            for chat in (noisy, banned):
                person.say("/help", chat)
                person.say("/new", chat)
        await run_for(club, 1)
        await tap_move(club, ann, table_id, "play 4")
        await run_for(club, 0.25, tick=0.05)

        assert await club.prompt(bob, table_id)
        await run_for(club, 0.25, tick=0.05)  # a log gives way to prompts and replies
        assert group.find("Ann played 4")
        assert not club.telegram.calls.refusals
