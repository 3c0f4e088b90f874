import pytest

from tests.bot.cup.cups import begun, sign_up
from tests.club import DAY, HOUR, button_for


def labels(message):
    return [button.text for row in message.buttons for button in row]


async def test_the_sign_up_says_the_terms_in_six_buttons_and_only_the_host_changes_them(club):
    event = await sign_up(club, 4, "")
    ann, bob, *_ = event.people
    assert event.message.text.startswith(
        "🏆 Friday Club Cup: who is in?\n1. Ann · host\n2. Bob\n3. Cleo\n4. Dan"
    )
    assert labels(event.message) == [
        "Join",
        "Leave",
        "🔁 3 rounds",
        "⌛ 4 days",
        "Start the cup",
        "Call it off",
    ]

    for label in ("3 rounds", "4 days", "Start the cup", "Call it off"):
        assert await event.tap(bob, label) == "Only the host or a group admin can do that."
    await event.tap(ann, "3 rounds")
    await event.tap(ann, "4 days")

    assert "4 rounds of up to 7 days each, at tables of about four." in event.message.text


async def test_terms_come_before_the_name(club):
    event = await sign_up(club, 1)
    for typed, name, *terms in [
        ("fives 4 hours The <b>Big</b> One", "The <b>Big<∕b> One", "Fives", "4 hours a turn", "7 days each"),
        ("Day of the Dead", "Day of the Dead", "4 hours a turn"),
        ("Second Cup", "Second Cup", "4 hours a turn"),
        ("2027 Open", "2027 Open", "3 rounds"),
        ("“Classic Cup”", "Classic Cup", "Fives"),
        ("1h 30m 5 rounds sevens", "Classic Cup", "Sevens", "90 minutes a turn", "5 rounds"),
        ("live 1 round Blitz", "Blitz", "Live: 60 seconds", "1 round of up to 30 minutes"),
    ]:
        await club.say(event.people[0], f"/tournament {typed}", event.group)
        await club.wait(4)

        assert event.message.text.startswith(f"🏆 {name}: who is in?"), typed
        assert all(term in event.message.text for term in terms), event.message.text


@pytest.mark.parametrize(
    ("typed", "answer"), [("5s Quick", "A clock is 30s to 7d"), ("9 rounds", "A cup has 1 to 7 rounds.")]
)
async def test_bad_terms_open_no_cup(club, typed, answer):
    (ann,) = await club.people(1)
    group = await club.group([ann])

    (refusal,) = await club.say(ann, f"/cup {typed}", group)
    (mine,) = await club.say(ann, "/cup")

    assert refusal.text.startswith(answer)
    assert mine.text == "You are in no cup. /cup in a group opens one."


async def test_join_and_deal_work_on_it_once_four_can_be_messaged(club):
    event = await sign_up(club, 3)
    ann, group, dan = event.people[0], event.group, club.telegram.person("Dan")
    dan.join(group)
    await club.say(dan, "/join", group)
    await club.wait(10)
    assert "4. Dan ⏳" in event.message.text

    (too_few,) = await club.say(ann, "/deal", group)
    assert too_few.text == "A cup needs 4 players whom I can message."
    await event.tap(dan, "Join")  # which leads him to press Start
    assert dan.chat.find("You are in! Go back to the group") and "⏳" not in event.message.text

    await club.say(ann, "/deal", group)
    assert await event.seated() == [person.id for person in (*event.people, dan)]


async def test_a_lobby_beside_it_keeps_its_commands(club):
    event = await sign_up(club, 4)
    ann, bob, *_ = event.people
    lobby = await club.lobby(event.group, [ann])
    table_id = button_for(lobby, "deal").data.split(":")[1]

    await club.say(bob, "/join", event.group)
    await club.say(ann, "/deal", event.group)
    assert (await club.table(table_id)).stage == "playing" and (await event.cup()).stage == "signup"

    await club.say(ann, "/deal", event.group)
    assert len(await event.seated()) == 4


async def test_the_host_is_passed_on_and_the_last_to_leave_closes_it(club):
    event = await sign_up(club, 2)
    ann, bob = event.people

    await club.say(ann, "/leave", event.group)
    await club.wait(10)
    assert "1. Bob · host" in event.message.text
    bob.leave(event.group)
    await club.wait(10)

    assert (event.message.text, event.message.buttons) == ("🏆 Winter Cup\nThis cup was called off.", ())
    assert not await club.redis.keys("sh:cups:*")


@pytest.mark.parametrize(("terms", "life"), [("", 7 * DAY), ("live", HOUR)])
async def test_a_sign_up_that_nobody_starts_closes(club, terms, life):
    event = await sign_up(club, 1, terms)

    await club.wait(life - 60)
    assert event.message.buttons
    await club.wait(120)
    assert "called off" in event.message.text


async def test_who_entered_a_slow_cup_long_ago_is_not_carried_into_a_live_one(club):
    event = await sign_up(club, 2)
    await club.wait(2 * HOUR)

    await club.say(event.people[0], "/cup live", event.group)

    assert event.group.find("Bob: this is a live game now")
    assert (await event.cup()).users == [event.people[0].id]


async def test_old_buttons_say_what_has_become_of_the_cup(club):
    event = await sign_up(club, 4, "1 round")
    (ann, bob, *_), old = event.people, event.message
    buttons = [button.data for row in old.buttons for button in row]
    elsewhere = await club.group([ann], "Elsewhere")

    async def answers(person, message):
        return [(await club.tap_data(person, message, data)).text for data in buttons]

    assert set(await answers(ann, elsewhere.bot_messages[-1])) == {"This button no longer works."}
    await event.start()
    assert await answers(bob, event.message) == [
        *["The last round has been dealt."] * 2,
        *["This cup has begun."] * 3,
        "Only the host or a group admin can do that.",
    ]
    await event.play_round()
    assert set(await answers(ann, event.message)) == {"That cup is over."}


async def test_a_group_has_one_cup_at_a_time_and_its_commands_show_that_one(club):
    event = await begun(club, 4)
    ann, group = event.people[0], event.group

    (refusal,) = await club.say(ann, "/cup Spring Cup", group)
    assert refusal.text.startswith("A group has one cup at a time.")
    for command in ("/cup", "/games", "/table"):
        await club.wait(90)
        (moved,) = await club.say(ann, command, group)
        assert "round 1 of 3" in moved.text
    await club.wait(10)
    assert sum("round 1 of 3" in message.text for message in group.bot_messages) == 1


async def test_a_person_is_in_five_cups_at_most(club):
    (ann,) = await club.people(1)
    for number in range(6):
        (answer,) = await club.say(ann, "/cup", await club.group([ann], f"Club {number}"))

    assert answer.text == "You can be in 5 cups at a time."


async def test_those_who_have_played_lately_are_invited_until_it_starts(club):
    earlier = await begun(club, 5, "1 round")
    await earlier.play_round()
    await club.wait(HOUR)
    (ann, *joiners, eve), group = earlier.people, earlier.group

    await club.say(ann, "/cup Spring Cup", group)
    await club.wait(10)
    invitations = {each: each.chat.find("Spring Cup\nA new cup in Friday") for each in earlier.people}
    assert invitations.pop(ann) is None and not any(each.silent for each in invitations.values())
    for person in joiners:
        await club.tap(person, invitations[person], "Join")
        assert invitations[person].text.endswith("You are in!")
    await club.tap(eve, invitations[eve], "Stop these invitations")
    assert invitations[eve].deleted

    await club.say(ann, "/deal", group)
    await club.wait(10)
    assert all(each.deleted for each in invitations.values())
    assert all(person.chat.find("Spring Cup, round 1") for person in joiners)
    assert not await club.redis.keys("sh:live:*cup_invitation*")
