import pytest

from tests.club import DAY, HOUR, table_of
from tgbot.wording.language import language
from tgbot.wording.rules import PRESET_NAMES


async def player_of(club, person):
    return await club.worker.service.read(lambda work: work.player(person.id))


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

    for _ in range(2):
        await club.tap_data(ann, lobby, lobby.button("Deal", 0).data)
    assert "I cannot send cards to Cleo yet. Deal without them?" in lobby.text
    await club.tap(bob, lobby, "Wait for them")
    assert not ann.chat.find(button="Ready")
    await club.tap(ann, lobby, "Deal")
    await club.tap(ann, lobby, "Deal without them")

    assert "Cleo" not in lobby.text
    (told,) = group.mentions_of(cleo)
    assert "Cleo: I could not deal you in" in told.text
    (truth,) = await club.say(cleo, "/start join")
    assert "dealt before you pressed Start" in truth.text
    await club.tap(cleo, truth, "Tell me of the next game")
    await club.say(ann, "/new 60s", group)
    assert cleo.chat.find("A new game in Friday Club", button="Join")


async def test_press_start_mentions_the_person_once(club):
    (ann,) = await club.people(1)
    bob, cleo = club.telegram.person("Bob"), club.telegram.person("Cleo")
    group = await club.group([ann, bob, cleo])
    lobby = await club.lobby(group, [ann, cleo])

    for label in ("Join", "Join", "Leave", "Join"):
        await club.tap(bob, lobby, label, follow=False)
        await club.wait(60)
    await club.say(ann, "/new", group)

    assert len([message for message in group.all_messages if "Bob, press Start" in message.text]) == 1
    assert not group.mentions_of(cleo)


async def test_the_request_to_press_start_goes_once_it_is_met(club):
    (ann,) = await club.people(1)
    bob = club.telegram.person("Bob")
    group = await club.group([ann, bob])
    await club.tap(bob, await club.lobby(group, [ann]), "Join", follow=False)
    await club.wait(60)
    (request,) = group.mentions_of(bob)

    await club.tap(bob, request, "Open the bot")

    assert request not in group.messages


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
    assert "Only the host" in (await club.tap(guest, lobby, "Make it live")).text
    await club.tap(admin, lobby, "Make it live")
    assert "Live: 60 seconds a turn" in lobby.text


@pytest.mark.parametrize(("players", "sizes"), [(9, [5, 4]), (12, [6, 6]), (17, [6, 6, 5])])
async def test_more_than_eight_split_evenly_at_the_deal(club, players, sizes):
    people = await club.people([f"P{number}" for number in range(players)])
    group = await club.group(people)
    lobby = await club.lobby(group, people, "fives short")
    await club.wait(60)
    assert f"I will deal at {len(sizes)} tables: {' + '.join(map(str, sizes))} players." in lobby.text

    await club.tap(people[1], lobby, "Deal")
    await club.wait(60)

    ids = [table_of(person.chat.find(button="Ready")) for person in people]
    tables = [await club.table(each) for each in dict.fromkeys(ids)]
    assert sorted((len(table.seats) for table in tables), reverse=True) == sizes
    assert all(table.host in table.users for table in tables)
    assert {(table.rules.preset, table.game.rules.stock) for table in tables} == {("fives", "none")}
    assert [(await player_of(club, person)).tables for person in people] == [[each] for each in ids]


async def test_a_person_takes_a_computers_seat_at_a_full_table(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    await club.lobby(group, [ann])
    (lobby,) = await club.say(ann, "/addbot" + " easy" * 7, group)

    await club.tap(bob, lobby, "Join")

    assert "7. 🤖 Easy 6\n8. Bob\n\n" in lobby.text


async def test_a_crowded_lobby_needs_room_for_all_its_tables(club):
    people = await club.people([f"P{number}" for number in range(9)])
    group = await club.group(people)
    for first in range(0, 8, 2):
        await club.deal(group, people[first : first + 2], "none")
    lobby = await club.lobby(group, people[:8], "59m")

    assert (await club.tap(people[8], lobby, "Join")).text == "This table is full."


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


async def test_a_person_sits_at_three_slow_tables_and_one_live_one(club):
    group, people, _ = await club.game(2)
    for _ in range(2):
        await club.deal(group, people)

    (refusal,) = await club.say(people[0], "/new", group)
    live = await club.lobby(group, people, "60s")

    assert "at 3 slow tables here already" in refusal.text
    assert "table 4" in live.text
    assert (
        "no room for another table of that pace" in (await club.tap(people[0], live, "Play over days")).text
    )
    await club.tap(people[0], live, "Deal")
    await club.wait(30)
    assert "already at a live table" in (await club.say(people[0], "/new 60s", group))[0].text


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
    ("text", "hint"),
    [
        ("/new sixes", "to choose from are Sevens, Fives"),
        ("/new none 4h", "Try /new"),
        ("/kick", "No lobby is open"),
        ("/new 5s", "A clock is 30s to 7d"),
        ("/new 8d", "A clock is 30s to 7d"),
        ("/new 4", "A clock is 30s to 7d"),
        ("/nwe@shithead_bot", "Did you mean /new@shithead_bot?"),
        ("/xyzzy@shithead_bot", "I do not know that command"),
        ("/timezone Athens", "works in our private chat"),
        ("/join", "No lobby is open"),
        ("/deal", "No lobby is open"),
        ("/table", "No game is running"),
        ("/nudge", "No game is running"),
        ("/record", "No game has been finished"),
        ("/rules <b>", "Sevens, Fives"),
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


async def test_new_game_asks_someone_who_is_playing_already(club):
    group, (ann, _), _ = await club.game(2)
    posted, had = len(group.messages), len(ann.chat.messages)

    for _ in range(5):
        assert "already playing" in (await club.press(ann, "New game", group)).text

    assert len(group.messages) == posted
    (question,) = ann.chat.messages[had:]
    assert question.find_button("Open another table")
    await club.tap(ann, question, "Open a live game beside it")
    assert "Live: 60 seconds" in group.find(button="Join").text


async def test_five_taps_on_new_game_post_one_lobby(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)

    for person in (ann, ann, bob, ann, bob):
        await club.press(person, "New game", group)

    _welcome, lobby = (message for message in group.all_messages if message.from_bot)
    assert "1. Ann · host\n2. Bob" in lobby.text
    await club.wait(HOUR)
    await club.press(ann, "New game", group)
    assert group.find(button="Join") is not lobby


async def test_two_groups_with_one_title_are_told_apart(club):
    ann, bob, cleo = await club.people(3)
    for friend in (bob, cleo):
        await club.deal(await club.group([ann, friend]), [ann, friend])

    games = (await club.say(ann, "/games"))[0]

    assert {"👉 Friday Club", "👉 Friday Club (2)"} <= {row[0].text for row in games.buttons}
    assert "Friday Club (2)" not in cleo.chat.transcript()


@pytest.mark.parametrize("label", ["Join", "New game", "Notify me"])
async def test_someone_who_was_banned_gets_no_seat_from_an_old_button(club, label):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, [ann])
    await club.tap(ann, lobby, "Options")
    group.ban(bob)

    assert "no longer in that group" in (await club.press(bob, label, group)).text
    assert "Bob" not in lobby.text


async def test_the_host_or_an_admin_removes_someone(club):
    admin, host, cleo, dan = people = await club.people(4)
    group = await club.group(people)
    await club.lobby(group, [host, cleo, dan])

    assert "Only the host" in (await club.say(cleo, "/kick Dan", group))[0].text
    assert (await club.say(admin, "/kick dan", group))[0].text == "Ann has removed Dan from the lobby."
    (lobby,) = await club.say(host, "/kick somebody", group)
    remove = lobby.button("✕ Cleo").data
    await club.tap_data(host, lobby, remove)

    assert "1. Bob · host\n\n" in lobby.text
    assert "no longer in the lobby" in (await club.tap_data(host, lobby, remove)).text
    await club.tap(cleo, lobby, "Join")
    assert "2. Cleo" in lobby.text


async def test_anyone_can_read_how_to_play(club):
    (ann,) = await club.people(1)
    bob, cleo = club.telegram.person("Bob"), club.telegram.person("Cleo")
    group = await club.group([ann, bob, cleo])
    lobby = await club.lobby(group, [ann], "fives")

    for label in ("Options", "Rules"):
        await club.tap(bob, lobby, label)
    await club.tap_data(cleo, group.bot_messages[0], "how")
    await club.tap_data(ann, ann.chat.bot_messages[0], "how")

    assert bob.chat.find("Rules: Fives")
    assert cleo.chat.find("Rules: Sevens")
    assert ann.chat.find("Rules: Sevens")
    assert lobby.find_button("Clock")


async def test_the_welcome_offers_the_other_languages(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)

    for chat in (bob.chat, group):
        for label in ("🌐", "Ελληνικά"):
            await club.press(bob, label, chat)

    assert bob.chat.find("Γεια")
    assert group.find(button="Νέα παρτίδα")
    await club.deal(group, people)
    await club.press(bob, "🌐", group)
    assert group.find(button="Νέα παρτίδα")
    for label in ("🌐", "English"):
        await club.press(ann, label, group)
    assert group.find(button="New game")


async def test_a_wrong_name_is_answered_with_the_names_on_the_buttons(club):
    (ann,) = await club.people(1)
    await club.tap_data(ann, ann.chat.bot_messages[0], "hello:de")

    (reply,) = await club.say(ann, "/new sechser")

    assert all(language("de")(name) in reply.text for name in PRESET_NAMES.values())
