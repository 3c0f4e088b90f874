import re

import pytest

from tests.bot.test_play_a_friend import open_link, table_for
from tests.club import HOUR, MINUTE, at, table_of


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

    await club.tap(ann, lobby, "Make it live")

    assert "1. Ann · host\n2. Cleo\n\n" in lobby.text
    assert group.find("Bob: this is a live game now")


async def test_a_clock_with_two_readings_is_a_question(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])

    (question,) = await club.say(ann, "/new fives short 4η", group)

    assert [button.text for (button,) in question.buttons] == ["4 hours a turn", "4 days a turn"]
    assert await club.worker.deadlines.open_tables() == 0
    await club.tap(ann, question, "4 hours")
    lobby = group.find(button="Join")
    assert all(part in lobby.text for part in ("Fives", "4 hours a turn", "no stock"))


async def test_the_group_keeps_brisk_but_not_a_short_game(club):
    ann, _bob = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, people)
    assert "⚡" not in lobby.text
    await club.tap(ann, lobby, "Options")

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
    await club.tap(ann, following, "Options")
    assert following.find_button("✓ Brisk")
    assert following.find_button("Short game")


async def test_the_lobby_estimates_the_length_of_a_slow_game(club):
    people = await club.people(4)
    lobby = await club.lobby(await club.group(people), people)

    def hours():
        found = re.findall(r"(\d+) (day|hour)", lobby.text.partition("📅")[2])
        return [int(number) * {"day": 24, "hour": 1}[unit] for number, unit in found]

    await club.tap(people[0], lobby, "Options")
    usual, brisk = hours()
    await club.tap(people[0], lobby, "Brisk")
    assert hours() == [brisk]
    await club.tap(people[0], lobby, "Short game")
    assert hours()[0] < brisk < usual
    for label in ("Clock", "60 seconds", "Options"):
        await club.tap(people[0], lobby, label)
    assert "📅" not in lobby.text
    assert "Brisk" not in lobby.text


async def test_neighbours_get_no_estimate_for_players_far_apart(club):
    ann, bob = people = await club.people(2, zone="Europe/London")
    lobby = await club.lobby(await club.group(people), people)

    await club.tap(ann, lobby, "Options")
    assert "far apart" not in lobby.text
    await club.set_profile(bob, zone="America/Chicago")
    assert "for 2 players far apart" in lobby.text


def buttons(message):
    return [button.text for row in message.buttons for button in row]


def words(messages):
    return [
        word for message in messages for word in message.history[0].text.split() if re.search(r"\w", word)
    ]


async def test_a_groups_lobby_has_six_buttons_and_a_welcome_five(club):
    (ann,) = await club.people(1)
    bob = club.telegram.person("Bob")
    group = await club.group([ann, bob])
    lobby = await club.lobby(group, [ann])

    assert buttons(lobby) == ["Join", "Leave", "Make it live", "⚙️ Options", "🎓 Learn in two minutes", "Deal"]
    await club.tap(bob, lobby, "Join", follow=False)
    assert len(buttons(lobby)) == 6
    for welcome in (group.bot_messages[0], ann.chat.bot_messages[0]):
        assert len(buttons(welcome)) <= 5
        assert all(map(welcome.find_button, ["Learn", "Daily deal", "Language"]))


@pytest.mark.parametrize("others", [1, 3])
async def test_a_friends_link_leads_to_a_lobby_of_45_words_and_five_buttons(club, others):
    link = await table_for(club, await club.people(others))
    zed = club.telegram.person("Zed")

    lobby = await open_link(club, zed, link)

    assert len(zed.chat.bot_messages) <= 2, "the lobby, and the question about the zone"
    assert len(words([lobby])) <= 45
    assert len(buttons(lobby)) <= 5
    assert lobby.find_button("Learn")


async def test_options_that_are_left_open_close_by_themselves(club):
    ann, bob = people = await club.people(2)
    lobby = await club.lobby(await club.group(people), [ann])
    for label in ("Options", "Clock"):
        await club.tap(ann, lobby, label)
    assert "Only the host" in (await club.tap(bob, lobby, "Back")).text

    await club.wait(11 * MINUTE)

    assert len(buttons(lobby)) == 6


async def test_a_lobby_is_cancelled_from_its_options_as_it_was_when_asked(club):
    ann, bob = people = await club.people(2)
    lobby = await club.lobby(await club.group(people), [ann])
    for label in ("Options", "Cancel…"):
        await club.tap(ann, lobby, label)
    yes = lobby.button("Cancel the game").data

    await club.tap(bob, lobby, "Join")
    assert "Only the host" in (await club.tap_data(bob, lobby, yes)).text
    await club.tap_data(ann, lobby, yes)
    assert "2. Bob" in lobby.text and "Cancel this game for everyone?" in lobby.text
    await club.tap_data(ann, lobby, yes)

    assert "closed before the deal" in lobby.text


async def test_a_table_by_link_takes_a_politer_name_which_its_host_keeps(club):
    ann, bob = people = await club.people(2)
    await table_for(club, people)

    for label in ("Options", "Name: Shithead", "Back"):
        await club.press(ann, label)

    for lobby in (person.chat.find(button="Share") for person in people):
        assert lobby.text.startswith("Palace")
        assert "Play%20Palace" in lobby.button("Share").url
    await club.say(bob, "/deal")
    assert (await club.say(ann, "/new"))[0].text.startswith("Palace")


async def test_a_game_at_eight_calls_its_players_and_deals_to_those_who_are_there(club):
    ann, bob, cleo = people = await club.people(3, zone="Europe/Athens")
    await club.set_profile(bob, zone="Europe/London")
    group = await club.group(people)
    lobby = await club.lobby(group, people, "live 20:00")
    table_id = table_of(lobby)
    assert f'unix="{int(at("2027-01-11 18:00"))}"' in lobby.html
    await club.wait(HOUR)
    assert "Nobody else" in (await club.tap(ann, lobby, "Deal")).text

    await club.restart()
    await club.wait_until("2027-01-11 17:56")
    calls = [person.chat.find(button="I am here") for person in people]
    assert not any(call.silent for call in calls)
    assert "20:00" in calls[0].text and "18:00" in calls[1].text
    await club.tap(bob, calls[1], "I am here")
    await club.tap(cleo, lobby, "Join")
    assert "1. Ann · host\n2. Bob ✋\n3. Cleo ✋" in lobby.text
    await club.wait_until("2027-01-11 18:00:10")

    table = await club.table(table_id)
    assert (table.stage, set(table.users), table.live) == ("playing", {bob.id, cleo.id}, True)
    assert "dealt without you" in calls[0].text


async def test_a_set_time_is_typed_asked_about_or_chosen_in_options(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    assert "do not know your time zone" in (await club.say(ann, "/new tonight", group))[0].text
    await club.set_profile(ann, zone="Europe/London")

    async def start():
        table = await club.table(table_of(lobby))
        return table.live, table.rules.preset, table.lobby.deal_at

    (question,) = await club.say(ann, "/new fives 19:30", group)
    assert buttons(question) == ["🕗 19:30", "1170 seconds a turn", "1170 minutes a turn"]
    await club.tap(ann, question, "🕗 19:30")
    lobby = group.find(button="Join")
    assert await start() == (True, "fives", at("2027-01-11 19:30"))
    for label in ("Options", "Start time", "21:00"):
        await club.tap(ann, lobby, label)
    assert await start() == (True, "fives", at("2027-01-11 21:00"))
    stale = f"startat:{table_of(lobby)}:{int(club.now - 1)}"
    assert "in the next 7 days" in (await club.tap_data(ann, lobby, stale)).text

    await club.set_profile(bob, zone="Asia/Tokyo")
    assert "I will not call you" in (await club.tap(bob, lobby, "Join")).text
    lobby = await club.lobby(group, [ann], "slow tonight")
    assert await start() == (False, "sevens", at("2027-01-11 20:00"))
    await club.wait_until("2027-01-11 21:30")
    assert not bob.chat.find(button="I am here")


async def test_a_second_pack_is_not_called_a_change_of_rules(club):
    people = await club.people(8)
    lobby = await club.lobby(await club.group(people), people)
    assert "from 2 packs" in lobby.text

    await club.tap(people[0], lobby, "Deal")

    assert "Dealt in" in lobby.text and "with changes" not in lobby.text
