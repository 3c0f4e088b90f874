"""Whole games at several tables, over days and across zones, with the private chats checked at each step."""

import re
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

from core.cards import show_cards
from core.events import Played
from tests.club import DAY, HOUR, MINUTE, open_club
from tgbot.sandbox.tapper import sensible_move

ZONES = {"Ann": "Asia/Tokyo", "Bob": "Europe/Athens", "Cleo": "America/New_York"}
TITLES = ("Work", "Home", "Choir")
LIST_MARKS = ("☀️", "⏰")


def is_night(person, time):
    return not 8 <= datetime.fromtimestamp(time, ZoneInfo(ZONES[person.name])).hour < 23


def is_list(message):
    headline = message.text.partition("\n")[0]
    return headline.startswith(LIST_MARKS) and not any(title in headline for title in TITLES)


def messages_of(person, title):
    return [message for message in person.chat.bot_messages if title in message.text and not is_list(message)]


async def check_game(club, person, title, table_id):
    messages = messages_of(person, title)
    assert len(messages) <= 3, person.chat.transcript()
    assert not any(message.buttons for message in messages[:-1]), person.chat.transcript()
    table = await club.table(table_id)
    index = table.seat_of(person.id)
    since_i_acted = (await club.journal(table_id))[table.seats[index].last_own + 1 :]
    for_me = [entry for entry in since_i_acted if entry.seat == index and entry.by != "tap"]
    for event in [event for entry in for_me for event in entry.events if isinstance(event, Played)]:
        assert re.search(f"You \\w+ {show_cards(event.cards)}|made for you", messages[-1].text), messages[
            -1
        ].text


async def check_list(club, person, tables):
    lists = [message for message in person.chat.bot_messages if is_list(message)]
    assert len(lists) <= 1
    for title in re.findall(r"👉 (\w+)", "".join(message.text for message in lists)):
        table = await club.table(tables[title])
        assert table.seats[table.seat_of(person.id)].wait, lists[0].text


async def look_at_phone(club, person, tables, random):
    """Returns whether they did anything."""
    waiting = [table_id for table_id in tables.values() if await club.prompt(person, table_id)]
    for table_id in waiting:
        if random.random() < 0.15:
            await club.tap(person, await club.prompt(person, table_id), "⋯")
            await club.press(person, random.choice(["Rules", "All moves", "Back to the game"]))
        while prompt := await club.prompt(person, table_id):
            assert not (await club.tap(person, prompt, sensible_move(prompt))).text
        if person.name == "Bob" and (receipt := person.chat.find(button="⏩ Play for me")):
            await club.tap(person, receipt, "⏩ Play for me")
    return bool(waiting)


async def test_three_tables_across_the_world_keep_every_chat_calm_and_every_night_dark():
    random = Random(2)
    async with open_club(start="2027-01-11 13:00") as club:
        people = await club.people(list(ZONES))
        for person in people:
            await club.set_profile(person, zone=ZONES[person.name])
        await club.set_profile(people[0], asking="routine", pictures=True)
        tables = {person: {} for person in people}
        for title, seated in zip(TITLES, (people, people[:2], people[1:]), strict=True):
            table_id = await club.deal(await club.group(seated, title), seated, "sevens")
            for person in seated:
                tables[person][title] = table_id
        began, acted = club.now, {person: [club.now] for person in people}

        while any([(await club.table(table_id)).is_open for table_id in tables[people[1]].values()]):
            assert club.now < began + 30 * DAY
            await club.wait(random.uniform(0.5, 2) * HOUR)
            for person in people:
                is_busy = (
                    person.name == "Cleo" and DAY < club.now - began < 1.6 * DAY
                )  # and so runs out of time
                if not (is_busy or is_night(person, club.now)) and await look_at_phone(
                    club, person, tables[person], random
                ):
                    acted[person].append(club.now)
            for person in people:
                await check_list(club, person, tables[person])
                for title, table_id in tables[person].items():
                    await check_game(club, person, title, table_id)
        await club.wait(DAY)

        assert club.now - began > 2 * DAY
        for person in people:
            sent = [each for each in person.chat.all_messages if each.from_bot and each.sent_at > began]
            for message in sent:
                if is_night(person, message.sent_at):
                    assert message.silent
                    assert any(-MINUTE < message.sent_at - time <= 15 * MINUTE for time in acted[person])
            at_waking = [
                m.sent_at // HOUR
                for m in sent
                if not is_night(person, m.sent_at) and is_night(person, m.sent_at - 10)
            ]
            assert at_waking
            assert len(at_waking) == len(set(at_waking))
            for title in tables[person]:
                (result,) = messages_of(person, title)
                assert result.find_button("Rematch")
        assert any(is_list(message) for message in people[1].chat.all_messages)
        assert any("out of time" in message.text for message in people[2].chat.all_messages)
