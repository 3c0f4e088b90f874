import re

import pytest

from tests.club import HOUR, MINUTE, open_club, table_of

SEATS = "4h 5h 6h 8h 9h / Qh", "4c 5c 6c 8c 9c / Qc"


@pytest.fixture
def club(troubled_club):
    return troubled_club


async def running(club, kind="supergroup", topic=None):
    people = await club.people(2, asking="ask")
    group = await club.group(people, kind=kind)
    where = group.topic(topic) if topic else group
    table_id = await club.deal(where, people)
    await club.rig(table_id, people, *SEATS)
    await club.move(people[0], table_id, "play 4")
    return group, where, people, table_id


def plays_in(chat):
    return re.findall(r"\w+ played \S+", "\n".join(message.text for message in chat.messages))


@pytest.mark.parametrize("updates", [True, False])
async def test_a_group_becomes_a_supergroup_in_mid_game(club, updates):
    group, _, (ann, bob), table_id = await running(club, "group")

    group.migrate(updates=updates)
    await club.move(bob, table_id, "play 5")

    assert plays_in(group) == ["Ann played 4♥", "Bob played 5♣"]
    assert group.bot_messages[-1].chat_json["id"] == group.id
    await club.play(table_id, [ann, bob])
    (stats,) = await club.say(ann, "/stats", group)
    assert "1 game played here" in stats.text


async def test_a_table_stays_in_its_topic(club):
    group, topic, people, table_id = await running(club, "forum", "Cards")
    (elsewhere,) = await club.say(people[0], "/table", group)

    await club.play(table_id, people)

    assert "No game is running" in elsewhere.text
    assert {message.thread_id for message in group.bot_messages[1:] if message is not elsewhere} == {topic.id}


async def test_the_log_moves_to_general_when_its_topic_is_deleted(club):
    group, topic, (_, bob), table_id = await running(club, "forum", "Cards")

    topic.delete()
    await club.move(bob, table_id, "play 5")

    assert group.find("Bob played 5♣").thread_id is None


@pytest.mark.parametrize(
    ("shut", "reopen", "told"),
    [
        (lambda g, t: g.mute_bot(), lambda g, t: g.unmute_bot(), "an admin can unmute me"),
        (lambda g, t: g.remove_bot(), lambda g, t: g.add_bot(), "add me again"),
        (lambda g, t: t.close(), lambda g, t: t.reopen(), "an admin can reopen it"),
    ],
    ids=["muted", "removed", "topic closed"],
)
async def test_play_goes_on_while_the_bot_is_shut_out_and_the_log_catches_up(club, shut, reopen, told):
    group, topic, (ann, bob), table_id = await running(club, "forum", "Cards")
    await club.wait(4 * HOUR)

    shut(group, topic)
    await club.move(bob, table_id, "play 5")
    await club.move(ann, table_id, "play 6")
    assert told in (await club.prompt(bob, table_id)).text
    assert (await club.worker.outbox.backlog(club.now))[0] == 0
    reopen(group, topic)
    await club.settle()

    assert plays_in(topic) == ["Ann played 4♥", "Bob played 5♣", "Ann played 6♥"]
    assert told not in (await club.prompt(bob, table_id)).text


async def test_a_deleted_log_message_is_told_again(club):
    group, _, (_, bob), table_id = await running(club)

    group.bot_messages[-1].delete()
    await club.move(bob, table_id, "play 5")

    assert plays_in(group) == ["Ann played 4♥", "Bob played 5♣"]


async def test_a_deleted_lobby_comes_back(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, [ann])

    lobby.delete()
    await club.tap(bob, lobby, "Join")

    assert "2. Bob" in group.find(button="Join").text


@pytest.mark.parametrize("learnt_from_an_update", [True, False])
async def test_a_player_who_blocks_the_bot_is_timed_and_can_come_back(club, learnt_from_an_update):
    group, _, (ann, bob), table_id = await running(club)
    ann.block() if learnt_from_an_update else setattr(ann.chat, "blocked", True)

    await club.move(bob, table_id, "play 5")
    assert group.transcript().count("Ann: I cannot message you") == 1
    await club.wait(6 * HOUR + MINUTE)
    assert group.find("⏰ Ann played")

    ann.start()
    await club.play(table_id, [ann, bob])
    assert group.find(button="Rematch")


async def test_the_stand_in_takes_over_a_deleted_account(club):
    group, _, (ann, bob), table_id = await running(club)
    ann.delete_account()

    await club.play(table_id, [bob])

    assert group.find("Ann has left Telegram")
    assert group.find(button="Rematch")


@pytest.mark.parametrize("banned", [False, True])
async def test_a_host_who_leaves_the_group_can_finish_in_private_and_hands_over(club, banned):
    admin, host, guest = people = await club.people(3, asking="ask")
    group = await club.group(people)
    table_id = await club.deal(group, [host, guest])
    lobby = await club.lobby(group, [host, admin], "60s")

    group.ban(host) if banned else host.leave(group)
    await club.settle()

    assert "Bob" not in lobby.text
    assert group.find("Bob is no longer in the group")
    assert "You have left the group" in (await club.prompt(host, table_id)).text
    (question,) = await club.say(guest, "/cancel", group)
    assert question.find_button("Cancel the game")
    await club.play(table_id, [host, guest])
    assert group.find(button="Rematch")


async def test_an_anonymous_admin_opens_and_cancels_but_takes_no_seat(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)

    (lobby,) = await club.say(ann, "/new", group, anonymous=True)
    (hint,) = await club.say(ann, "/join", group, anonymous=True)
    await club.tap(bob, lobby, "Join")
    (as_channel,) = await club.say(bob, "/cancel", group, channel="News")
    (as_admin,) = await club.say(ann, "/cancel", group, anonymous=True)

    assert "1. Bob · host\n\n" in lobby.text
    assert "Use the buttons" in hint.text
    assert "Only the host" in as_channel.text
    assert as_admin.find_button("Cancel the game")


async def test_commands_for_other_bots_and_edits_are_ignored_and_case_is_not(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])

    assert not await club.say(ann, "/new@OtherBot", group)
    assert not await club.say(ann, "/weather", group)
    ann.edit(group.messages[-1], "/new")
    await club.settle()
    assert not group.find(button="Join")
    assert await club.say(ann, "/NEW@SHITHEAD_BOT Fives", group)


async def test_any_name_stays_readable_text_and_all_are_told_apart():
    names = ["<b>>_<", "\u202eאבג", "👨‍👩‍👧" * 12, "\u200b\u3164", "Mia", "Mia", "{name} & %s", "/cancel"]
    async with open_club() as club:
        people = await club.people(names, asking="ask")
        group = await club.group(people, "<i>Club & {x}")
        lobby = await club.lobby(group, people)
        listed = re.findall(r"^\d\. (.+?)(?: · host)?$", lobby.text, re.MULTILINE)
        table_id = table_of(lobby)
        await club.tap(people[0], lobby, "Deal")
        await club.play(table_id, people, moves=20)

        assert len(set(listed)) == 8
        assert {"<b>>_<", "{name} & %s", "Mia", "Mia 2"} <= set(listed)
        assert "\u202e" not in group.transcript()
        assert people[0].chat.find("<i>Club & {x}")
        assert (await club.say(people[0], "/table", group))[0].photo


async def test_too_many_commands_or_taps_get_a_quick_refusal(club):
    (ann,) = await club.people(1)
    await club.wait(MINUTE - club.now % MINUTE)

    for _ in range(70):
        ann.say("/away off")
    taps = [ann.tap_data(ann.chat.bot_messages[0], "junk") for _ in range(121)]
    while await club.handle_updates():
        pass
    await club.wait(MINUTE)

    assert ["too fast" in tap.answer.text for tap in taps[-2:]] == [False, True]
    assert ann.chat.transcript().count("too fast") == 1


async def test_with_allowed_chats_only_those_groups_and_their_players_are_served(club):
    ann, bob, zed = (club.telegram.person(name) for name in ("Ann", "Bob", "Zed"))
    ours = club.telegram.group("Ours", ann, bob, kind="group")
    club.settings["allowed_chats"] = frozenset([ours.id])
    await club.restart()
    ours.add_bot()
    theirs = await club.group([zed], "Theirs")
    await club.press(ann, "New game", ours)

    ours.migrate()
    await club.settle()
    (lobby,) = await club.say(bob, "/new", ours)
    replies = [
        await club.say(zed, "/new", theirs),
        await club.say(zed, "/solo"),
        await club.say(ann, "/solo"),
    ]

    assert "2. Bob" in lobby.text
    assert not ours.find("this bot is private")
    assert ["this bot is private" in reply.text for (reply,) in replies] == [True, True, False]
    assert theirs.find(f"({theirs.id})")
    assert not await club.redis.keys(f"sh:player:{zed.id}")
    assert not await club.redis.keys(f"sh:group:{theirs.id}")


@pytest.mark.parametrize("order", ["first", "last"])
@pytest.mark.parametrize("is_private", [False, True])
async def test_an_upgrade_brings_no_second_welcome_and_no_refusal(club, order, is_private):
    people = await club.people(2)
    group = await club.group(people, kind="group")
    if is_private:
        club.settings["allowed_chats"] = frozenset({group.id})
        await club.restart()
    await club.wait(HOUR)

    group.migrate(my_chat_member=order)
    await club.settle()
    await club.wait(MINUTE)

    assert len(group.bot_messages) == 1
    assert await club.lobby(group, people)


async def test_an_ordinary_member_adds_the_bot_by_the_welcomes_link(club):
    owner, bob = await club.people(2)
    group = club.telegram.group("Friday Club", owner, bob, kind="group")

    bob.open_group_link(bob.chat.find(button="Add me to a group"), group)
    await club.settle()

    assert group.kind == "group"
    assert group.find(button="New game")


async def test_with_topics_switched_off_commands_find_the_game(club):
    group, _, (ann, _), _ = await running(club, "forum", "Cards")

    group.switch_topics(on=False)

    assert (await club.say(ann, "/table", group))[0].photo
    assert (await club.say(ann, "/cancel", group))[0].find_button("Cancel the game")


async def test_an_answer_in_a_private_topic_joins_the_one_conversation(club):
    (ann,) = await club.people(1)
    club.telegram.profile.has_topics_enabled = True
    ann.chat.open_topic("Cards")

    (reply,) = await club.say(ann, "/help")

    assert reply.thread_id is None


async def test_a_tap_in_the_group_counts_when_telegram_will_not_say_who_is_a_member(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, [ann])
    group.members_seem_left = True

    await club.tap(bob, lobby, "Join")

    assert "2. Bob" in lobby.text


async def test_a_new_host_is_named(club):
    group, (ann, _bob, _cleo), table_id = await club.game(3)

    await club.tap_data(ann, ann.chat.bot_messages[-1], f"resign:{table_id}:{ann.id}")

    table = await club.table(table_id)
    assert group.find(f"{table.seats[table.seat_of(table.host)].profile.first} is the host now.")
