import pytest

from tests.club import DAY, HOUR


async def test_the_bot_says_hello_once(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])

    await club.say(ann, "/start@shithead_bot new", group)

    assert [message.button("New game").data for message in group.bot_messages] == ["new"]


async def test_the_lobby_is_one_message_that_describes_the_special_cards(club):
    people = await club.people(3)
    group = await club.group(people)

    lobby = await club.lobby(group, people, "fives 4h")

    assert len(group.bot_messages) == 2
    assert "1. Ann · host\n2. Bob\n3. Cleo" in lobby.text
    assert "Fives: 2 resets · 5 go lower · 10 burns" in lobby.text
    assert "4 hours a turn" in lobby.text


async def test_a_newcomer_gets_in_with_one_more_tap(club):
    (ann,) = await club.people(1)
    bob = club.telegram.person("Bob")
    group = await club.group([ann, bob])
    lobby = await club.lobby(group, [ann])

    answer = await club.tap(bob, lobby, "Join", follow=False)
    assert answer.url == "https://t.me/shithead_bot?start=join"
    assert "⏳ Bob: press Start" in lobby.text
    assert "press Start" in (await club.tap(ann, lobby, "Deal")).text

    await club.tap(bob, lobby, "Open the bot")
    assert "⏳" not in lobby.text
    await club.tap(bob, lobby, "Deal")
    assert bob.chat.find(button="Ready")


async def test_someone_who_cannot_be_reached_is_left_out_and_told(club):
    ann, bob = await club.people(2)
    cleo = club.telegram.person("Cleo")
    group = await club.group([ann, bob, cleo])
    lobby = await club.lobby(group, [ann, bob])
    await club.tap(cleo, lobby, "Join", follow=False)

    await club.tap(ann, lobby, "Deal")

    assert "Cleo" not in lobby.text
    assert group.find("Cleo: I could not deal you in")


async def test_a_forwarded_link_seats_nobody(club):
    (ann,) = await club.people(1)
    lobby = await club.lobby(await club.group([ann]), [ann])
    stranger = club.telegram.person("Zed")

    stranger.start("join")
    await club.settle()
    answer = await club.tap_data(stranger, stranger.chat.bot_messages[-1], lobby.button("Join").data)
    other = await club.group([stranger], "Elsewhere")
    from_elsewhere = await club.tap_data(stranger, other.bot_messages[-1], lobby.button("Join").data)

    assert answer.text == from_elsewhere.text == "This button no longer works."
    assert "Zed" not in lobby.text


async def test_only_the_seated_deal_and_only_the_host_or_an_admin_sets_up(club):
    admin, host, guest, onlooker = people = await club.people(4)
    group = await club.group(people)
    lobby = await club.lobby(group, [host, guest])

    assert "Join the table first" in (await club.tap(onlooker, lobby, "Deal")).text
    assert "Only the host" in (await club.tap(guest, lobby, "Play now")).text
    await club.tap(admin, lobby, "Play now")
    assert "Live: 60 seconds a turn" in lobby.text


async def test_a_ninth_player_opens_the_next_table(club):
    people = await club.people(10)
    group = await club.group(people)

    first = await club.lobby(group, people)

    second = group.find("table 2")
    assert "8. Hana" in first.text
    assert "I will deal from 2 packs" in first.text
    assert "1. Ivo · host\n2. Jo" in second.text


async def test_six_players_are_told_of_the_jokers(club):
    people = await club.people(6)

    assert "I will add the jokers" in (await club.lobby(await club.group(people), people)).text


async def test_new_brings_a_buried_lobby_down_and_seats_its_sender(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    old = await club.lobby(group, [ann])

    (new,) = await club.say(bob, "/new", group)

    assert "2. Bob" in new.text
    assert not old.buttons


async def test_the_host_leaves_and_the_last_one_out_closes_the_lobby(club):
    ann, bob = people = await club.people(2)
    lobby = await club.lobby(await club.group(people), people)

    await club.tap(ann, lobby, "Leave")
    assert "1. Bob · host" in lobby.text
    await club.tap(bob, lobby, "Leave")
    assert "closed before the deal" in lobby.text


async def test_a_person_sits_at_one_slow_and_one_live_table(club):
    group, people, _ = await club.game(2)

    (refusal,) = await club.say(people[0], "/new", group)
    live = await club.lobby(group, people, "60s")

    assert "already at a table" in refusal.text
    assert "table 2" in live.text
    assert "another table of that pace" in (await club.tap(people[0], live, "Play over days")).text
    await club.tap(people[0], live, "Deal")
    assert group.find("Table 2\nThe cards are dealt")


async def test_a_group_has_five_tables_at_most(club):
    people = await club.people(10)
    group = await club.group(people)
    for first in range(0, 10, 2):
        await club.deal(group, people[first : first + 2])

    (refusal,) = await club.say(people[0], "/new 60s", group)

    assert "no room for another table" in refusal.text


async def test_a_person_sits_at_twenty_tables_at_most(club):
    (ann,) = await club.people(1)
    for number in range(20):
        await club.lobby(await club.group([ann], f"Group {number}"), [ann])
        await club.wait(10)

    (refusal,) = await club.say(ann, "/new", await club.group([ann]))

    assert "20 tables at most" in refusal.text


@pytest.mark.parametrize(("arguments", "life"), [("", 7 * DAY), ("60s", HOUR)])
async def test_an_abandoned_lobby_closes(club, arguments, life):
    people = await club.people(2)
    lobby = await club.lobby(await club.group(people), people, arguments)

    await club.wait(life - 60)
    assert lobby.find_button("Join")
    await club.wait(120)
    assert "closed before the deal" in lobby.text


@pytest.mark.parametrize(
    ("arguments", "told"),
    [("30s", "30 seconds"), ("1h30m", "90 minutes"), ("2 days PUB", "2 days"), ("none", "No clock")],
)
async def test_clocks_are_read_as_people_type_them(club, arguments, told):
    people = await club.people(1)

    assert told in (await club.lobby(await club.group(people), people, arguments)).text


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("/new sixes", "The presets are sevens, fives"),
        ("/new 5s", "A clock is 30s to 7d"),
        ("/new 8d", "A clock is 30s to 7d"),
        ("/new 4", "A clock is 30s to 7d"),
        ("/nwe", "Did you mean /new@shithead_bot?"),
        ("/xyzzy@shithead_bot", "I do not know that command"),
        ("/timezone Athens", "works in our private chat"),
        ("/join", "No lobby is open"),
        ("/deal", "No lobby is open"),
        ("/table", "No game is running"),
        ("/nudge", "No game is running"),
        ("/record", "No game has been finished"),
        ("/rules <b>", "The presets are"),
    ],
)
async def test_a_wrong_command_gets_one_line_and_changes_nothing(club, text, hint):
    (ann,) = await club.people(1)

    (reply,) = await club.say(ann, text, await club.group([ann]))

    assert hint in reply.text
    assert "\n" not in reply.text
    assert await club.worker.deadlines.open_tables() == 0


async def test_commands_do_what_the_buttons_do(club):
    ann, bob, cleo = people = await club.people(3)
    group = await club.group(people)

    for person, text in [(ann, "/new"), (bob, "/join"), (cleo, "/join"), (bob, "/leave"), (cleo, "/deal")]:
        await club.say(person, text, group)

    assert [bool(person.chat.find(button="Ready")) for person in people] == [True, False, True]


async def test_a_slow_lobby_made_live_does_not_keep_those_who_joined_long_ago(club):
    ann, bob, cleo = people = await club.people(3)
    group = await club.group(people)
    lobby = await club.lobby(group, [ann, bob])
    await club.wait(30 * HOUR)
    await club.tap(cleo, lobby, "Join")

    await club.tap(ann, lobby, "Play now")

    assert "1. Ann · host\n2. Cleo\n\n" in lobby.text
    assert group.find("Bob: this is a live game now")


async def test_new_game_beside_ones_slow_game_opens_a_live_one(club):
    group, (ann, _), _ = await club.game(2)

    await club.press(ann, "New game", group)

    assert "Live: 60 seconds" in group.find(button="Join").text
