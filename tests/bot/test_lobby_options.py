import re

import pytest

from tests.club import HOUR, table_of


async def test_six_players_are_told_of_the_jokers(club):
    people = await club.people(6)

    assert "I will add the jokers" in (await club.lobby(await club.group(people), people)).text


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("30s", "30 seconds a turn. The clock runs at night too."),
        ("1h30m", "90 minutes"),
        ("2 days PUB", "2 days"),
        ("none", "No clock"),
        ("12 ωρες", "12 hours"),
        ("half an hour", "30 minutes"),
        ("Πεντάρια", "Fives"),
        ("χωρις οριο", "No clock"),
        ("Play now", "Live: 60 seconds"),
        ("Short game", "There is no stock"),
        ("fives brisk 4h", "⚡ Brisk"),
    ],
)
async def test_rules_and_clocks_are_read_as_people_type_them(club, arguments, told):
    people = await club.people(1)

    assert told in (await club.lobby(await club.group(people), people, arguments)).text


async def test_a_slow_lobby_made_live_does_not_keep_those_who_joined_long_ago(club):
    ann, bob, cleo = people = await club.people(3)
    group = await club.group(people)
    lobby = await club.lobby(group, [ann, bob])
    await club.wait(30 * HOUR)
    await club.tap(cleo, lobby, "Join")

    await club.tap(ann, lobby, "Play now")

    assert "1. Ann · host\n2. Cleo\n\n" in lobby.text
    assert group.find("Bob: this is a live game now")


async def test_a_clock_with_two_readings_is_a_question(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])

    (question,) = await club.say(ann, "/new fives short 4η", group)

    assert [button.text for button in question.buttons[0]] == ["4 hours", "4 days"]
    assert await club.worker.deadlines.open_tables() == 0
    await club.tap(ann, question, "4 hours")
    lobby = group.find(button="Join")
    assert all(part in lobby.text for part in ("Fives", "4 hours a turn", "no stock"))


async def test_the_group_keeps_brisk_but_not_a_short_game(club):
    ann, _bob = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, people)
    assert "⚡" not in lobby.text

    for data in [lobby.button(label).data for label in ("Brisk", "Brisk", "Short game", "Short game")]:
        await club.tap_data(ann, lobby, data)
    for label in ("Rules", "Fives"):
        await club.tap(ann, lobby, label)
    assert "while you sleep I make your routine moves" in lobby.text
    table_id = table_of(lobby)
    await club.tap(ann, lobby, "Deal")

    table = await club.table(table_id)
    assert (table.terms.brisk, table.game.stock, table.rules.preset) == (True, b"", "fives")
    await club.say(ann, "/cancel", group)
    await club.press(ann, "Cancel the game", group)
    following = await club.lobby(group, [ann])
    assert following.find_button("✓ Brisk")
    assert following.find_button("Short game")


async def test_the_lobby_estimates_the_length_of_a_slow_game(club):
    people = await club.people(4)
    lobby = await club.lobby(await club.group(people), people)

    def hours():
        found = re.findall(r"(\d+) (day|hour)", lobby.text.partition("📅")[2])
        return [int(number) * {"day": 24, "hour": 1}[unit] for number, unit in found]

    usual, brisk = hours()
    await club.tap(people[0], lobby, "Brisk")
    assert hours() == [brisk]
    await club.tap(people[0], lobby, "Short game")
    assert hours()[0] < brisk < usual
    await club.tap(people[0], lobby, "Play now")
    assert "📅" not in lobby.text
    assert "Brisk" not in lobby.text
