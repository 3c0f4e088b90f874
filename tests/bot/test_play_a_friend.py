"""Tables by invitation, which have no group."""

import asyncio

import pytest

from tests.club import DAY, HOUR, open_club, table_of
from tests.runtime.test_backup import back_up, restore
from tests.runtime.test_ownership import other_bot, our_id
from tgbot.sandbox import Sandbox


def link_in(lobby):
    return next(link for link in lobby.links if "?start=" in link and "share" not in link)


async def open_link(club, person, link):
    """Returns the person's newest lobby, or failing that the bot's answer."""
    person.open_link(link)
    await club.settle()
    return person.chat.find(button="Deal") or person.chat.bot_messages[-1]


async def table_for(club, people, arguments=""):
    """Returns the link."""
    await club.say(people[0], f"/new {arguments}")
    link = link_in(people[0].chat.find(button="Share"))
    for person in people[1:]:
        await open_link(club, person, link)
    return link


async def dealt_table(club, people, arguments=""):
    await table_for(club, people, arguments)
    await club.say(people[0], "/deal")
    return table_of(people[0].chat.find(button="Ready"))


async def finish(club, table_id, people):
    await club.rig(table_id, people, "4h", *["5c 6c", "7c 8c", "9c Jc"][: len(people) - 1])
    await club.play(table_id, people)


async def test_a_friend_is_seated_by_opening_the_shared_link(club):
    (ann,) = await club.people(1)
    bob = club.telegram.person("Bob")
    for _ in range(3):
        await club.press(ann, "Play with friends")
    (first,) = [message for message in ann.chat.all_messages if message.find_button("Share")]

    lobby = await open_link(club, bob, ann.share(first, bob))

    assert "1. Ann · host\n2. Bob" in lobby.text
    assert not lobby.find_button("Options")
    arrival = ann.chat.find(button="Deal")
    assert "2. Bob" in arrival.text
    assert not arrival.silent
    await club.tap(bob, lobby, "Deal")
    for person in (ann, bob):
        assert "Ann & Bob" in person.chat.find(button="Ready").text
        assert not person.chat.find(button="Deal")


async def test_the_host_sets_the_table_up_and_the_guests_see_it(club):
    ann, bob = people = await club.people(2)
    await table_for(club, people)
    mine, his = (person.chat.find(button="Deal") for person in people)
    live = mine.button("Make it live").data

    for label in (
        "Options",
        "Rules",
        "Fives",
        "Options",
        "Clock",
        "12 hours",
        "Options",
        "Brisk",
        "Add bot",
        "+ Hard",
    ):
        await club.tap(ann, mine, label)

    assert all(part in his.text for part in ("3. 🤖 Hard", "Fives", "12 hours a turn", "⚡ Brisk"))
    assert (await club.tap_data(bob, his, live)).text == "Only the host can do that."
    (again,) = await club.say(ann, "/new classic 60s")
    assert table_of(again) == table_of(his)
    assert "Classic" in his.text


@pytest.mark.parametrize("spoil", ["guessed", "no secret", "nonsense", "dealt", "closed"])
async def test_a_dead_link_says_so_and_offers_a_new_table(club, spoil):
    ann, bob, zed = await club.people(["Ann", "Bob", "Zed"])
    link = await table_for(club, [ann, bob])
    if spoil == "dealt":
        await club.say(ann, "/deal")
    elif spoil == "closed":
        await club.wait(7 * DAY + HOUR)
        assert not ann.chat.find(button="Deal")
    links = {
        "guessed": link[:-4] + "0000",
        "no secret": link.rpartition("_")[0],
        "nonsense": link[:-29] + "t_",
    }

    answer = await open_link(club, zed, links.get(spoil, link))

    assert "no longer leads to a lobby" in answer.text
    await club.tap(zed, answer, "Open a new table")
    assert "1. Zed · host\n\n" in zed.chat.find(button="Share").text


async def test_two_people_race_for_the_last_seat(club):
    ann, *others = await club.people(3)
    link = await table_for(club, [ann])
    await club.say(ann, "/addbot" + " easy" * 6)

    for person in others * 2:
        person.open_link(link)
    await club.settle()

    table = await club.table(table_of(ann.chat.find(button="Deal")))
    (winner,), (loser,) = (
        [each for each in others if (each.id in table.users) == won] for won in (True, False)
    )
    assert len(table.seats) == 8
    assert len([message for message in winner.chat.messages if message.find_button("Deal")]) == 1
    assert loser.chat.find("This table is full.", button="Open a new table")


async def test_everyone_taps_deal_at_once_and_there_is_one_deal(club):
    people = await club.people(3)
    await table_for(club, people)
    table_id = table_of(people[0].chat.find(button="Deal"))

    for person in people * 2:
        person.tap(person.chat.find(button="Deal"), "Deal")
    await club.settle()

    assert [entry.announcement for entry in await club.journal(table_id)] == ["dealt"]


async def test_a_removed_stranger_cannot_come_back(club):
    ann, bob, zed = people = await club.people(["Ann", "Bob", "Zed"])
    link = await table_for(club, people)
    his = zed.chat.find(button="Deal")
    assert "Only the host" in (await club.say(zed, "/kick Bob"))[0].text

    for label in ("Options", "Remove…", "✕ Zed"):
        await club.press(ann, label)

    assert (his.text, list(his.buttons)) == ("You were removed from this table.", [])
    assert (
        "You were removed"
        in (await club.tap_data(zed, his, f"join:{table_of(bob.chat.find(button='Deal'))}")).text
    )
    await club.say(zed, "/forget")
    await club.tap_data(zed, zed.chat.bot_messages[-1], "forget")
    assert "You were removed" in (await open_link(club, zed, link)).text
    assert "Zed" not in bob.chat.find(button="Deal").text


async def test_when_the_host_leaves_the_next_one_takes_over(club):
    ann, bob = people = await club.people(2)
    link = await table_for(club, people)

    await club.press(ann, "Leave")

    assert ann.chat.find("You have left this table.")
    assert "1. Bob · host" in bob.chat.find(button="Options").text
    assert "2. Ann" in (await open_link(club, ann, link)).text


async def test_a_table_made_live_asks_those_who_joined_long_ago_to_join_again(club):
    ann, bob = people = await club.people(2)
    await table_for(club, people)
    await club.wait(5 * HOUR)

    await club.press(ann, "Make it live")

    assert "Bob" not in ann.chat.find(button="Deal").text
    await club.tap(bob, bob.chat.find("Ann invites you to a game"), "Join")
    assert "2. Bob" in ann.chat.find(button="Deal").text


async def test_a_cancelled_lobby_tells_its_guests(club):
    ann, bob = people = await club.people(2)
    await table_for(club, people)

    await club.say(ann, "/cancel")
    await club.press(ann, "Cancel the game")

    assert bob.chat.find("Ann cancelled the game.")
    assert not bob.chat.find(button="Deal")


async def test_nudge_and_cancel_work_in_a_game(club):
    ann, bob = people = await club.people(2, asking="ask")
    table_id = await dealt_table(club, people)

    assert "Bob has had a nudge" in (await club.say(ann, "/nudge"))[0].text
    assert "Only the host" in (await club.say(bob, "/cancel"))[0].text
    await club.say(ann, "/cancel")
    await club.press(ann, "Cancel the game")

    assert (await club.table(table_id)).stage == "closed"
    assert bob.chat.find("Ann cancelled the game.")


async def test_a_finished_game_has_its_chart_its_record_and_a_rematch(club):
    ann, bob = people = await club.people(2, asking="ask")
    await finish(club, await dealt_table(club, people, "fives short 4h"), people)

    assert all(any(message.photo for message in person.chat.messages) for person in people)
    assert (await club.say(bob, "/record"))[0].document
    await club.press(bob, "Rematch")
    await club.tap(ann, ann.chat.find("Bob wants a rematch"), "Join")

    table = await club.table(table_of(bob.chat.find(button="Ready")))
    assert (table.rules.preset, table.clock, table.game.stock, table.host) == ("fives", 4 * HOUR, b"", bob.id)
    assert "already playing" in (await club.press(ann, "Rematch")).text
    assert await club.worker.deadlines.open_tables() == 1


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_an_old_result_and_a_new_one_lead_to_the_same_rematch(club, order):
    people = await club.people(2, asking="ask")
    tables = [await dealt_table(club, people)]
    await finish(club, tables[0], people)
    for person in people:
        await club.press(person, "Rematch")
    tables.append(table_of(people[0].chat.find(button="Ready")))
    await finish(club, tables[1], people)

    for person, game in zip(people, order, strict=True):
        await club.tap_data(person, person.chat.find(button="Rematch"), f"again:{tables[game]}")

    assert await club.worker.deadlines.open_tables() == 1
    assert not any(person.chat.find(button="Join") or person.chat.find(button="Deal") for person in people)


async def test_two_workers_take_both_taps_on_rematch_and_deal_one_game(club):
    people = await club.people(2, asking="ask")
    await finish(club, await dealt_table(club, people), people)
    other = club.new_worker()
    await other.start()

    for person in people:
        person.tap(person.chat.find(button="Rematch"), "Rematch")
    await club.worker.poller.poll(0)
    for worker in (club.worker, other):
        worker.dispatcher.dispatch(await worker.inbox.take(1))
    await asyncio.gather(club.worker.dispatcher.tasks.finish(), other.dispatcher.tasks.finish())
    await other.close()
    await club.settle()

    assert await club.worker.deadlines.open_tables() == 1
    assert len({table_of(person.chat.find(button="Ready")) for person in people}) == 1
    assert not any(person.chat.find(button="Join") for person in people)


async def test_two_tables_of_the_same_friends_are_told_apart(club):
    ann, _bob = people = await club.people(2)

    for _ in range(2):
        await dealt_table(club, people)

    assert "Ann & Bob (2)" in ann.chat.find(button="Ready").text


async def test_with_allowed_chats_a_link_lets_no_stranger_in():
    async with open_club() as club:
        ann, zed = club.telegram.person("Ann"), club.telegram.person("Zed")
        group = club.telegram.group("Friday Club", ann)
        club.settings["allowed_chats"] = frozenset({group.id})
        await club.restart()
        group.add_bot()
        await club.settle()
        await club.say(ann, "/new", group)
        link = await table_for(club, [ann])

        assert "this bot is private" in (await open_link(club, zed, link)).text
        assert "this bot is private" in (await club.say(zed, "/new"))[0].text
        assert "Zed" not in ann.chat.find(button="Share").text


async def test_a_links_holder_rings_the_host_once_a_day(club):
    ann, zed = await club.people(["Ann", "Zed"])
    link = await table_for(club, [ann])

    for _ in range(3):
        await open_link(club, zed, link)
        await club.say(zed, "/forget")
        await club.tap_data(zed, zed.chat.bot_messages[-1], "forget")
        await club.wait(HOUR)

    lobbies = [message for message in ann.chat.all_messages if message.history[0].find_button("Deal")]
    assert [message.silent for message in lobbies] == [True, False]


async def test_after_a_restore_a_lobby_comes_again_as_it_was_then(club, tmp_path):
    ann, bob, cleo = await club.people(3)
    link = await table_for(club, [ann, bob])
    await back_up(club, tmp_path / "file")
    await open_link(club, cleo, link)
    stale = [person.chat.find(button="Deal") for person in (ann, bob)]

    await club.redis.flushdb()
    await club.outage(60)
    await restore(club, tmp_path / "file")
    await club.settle()

    for person, old in zip((ann, bob), stale, strict=True):
        (lobby,) = [message for message in person.chat.messages if message.find_button("Deal")]
        assert lobby is not old and lobby.silent
        assert "2. Bob\n\n" in lobby.text


async def test_a_new_bot_posts_the_lobby_with_a_link_of_its_own(club):
    await table_for(club, await club.people(1))

    async with Sandbox(lambda: club.now, bot_id=42) as telegram:
        ann = telegram.person("Ann", started=True)
        worker = other_bot(club, telegram.url, telegram.token, previous_bot_id=our_id(club))
        await worker.start()
        await worker.prepare_store()
        for _ in range(5):
            club.now += 2
            await worker.courier.send_due()
            await worker.courier.tasks.finish()
        await worker.close()

        assert "1. Ann · host" in ann.chat.find(button="Share").text
