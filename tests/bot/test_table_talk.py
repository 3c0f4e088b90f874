"""Reactions, and remarks typed in reply to a game's message."""

import pytest

from tests.club import HOUR, MINUTE, button_for


async def rigged(club, *seats, pile=""):
    group, people, table_id = await club.game(len(seats))
    await club.rig(table_id, people, *seats, pile=pile)
    return group, people, table_id


async def type_reply(club, person, table_id, text):
    """Returns the bot's answer."""
    message = next(
        message
        for message in reversed(person.chat.bot_messages)
        if any(table_id in (button.data or "") for row in message.buttons for button in row)
    )
    (answer,) = await club.say(person, text, reply_to=message)
    return answer


async def remark(club, person, table_id, text):
    return await club.tap(person, await type_reply(club, person, table_id, text), "Say it")


def reactions(person):
    return next((message for message in person.chat.messages if button_for(message, "react")), None)


async def test_a_burn_brings_reactions_to_the_receipt_but_not_to_a_prompt(club):
    group, (ann, bob), table_id = await rigged(club, "Th 4h 9h", "5d 8s Qd", pile="3s 4s")
    await club.move(ann, table_id, "play T")
    assert not reactions(ann)
    await club.move(ann, table_id, "play 4")
    assert not reactions(bob)

    receipt, before = reactions(ann), len(bob.chat.all_messages)
    taps = [ann.tap(receipt, "😎") for _ in range(2)]
    await club.settle()

    assert group.transcript().count("💬 Ann: 😎") == 1
    assert "moment has passed" in taps[1].answer.text
    assert not reactions(ann) and len(bob.chat.all_messages) == before


@pytest.mark.parametrize(("pile", "is_big"), [("3s 4s 5s 6s 8h Ks", True), ("3s Ks", False)])
async def test_only_a_big_pickup_brings_reactions(club, pile, is_big):
    _, (ann, bob), table_id = await rigged(club, "4h 9h", "5d 8s Qd", pile=pile)
    await club.move(ann, table_id, "pickup")
    await club.move(bob, table_id, "play 5")

    assert bool(bob.chat.find(button="😂")) == is_big


async def test_a_reply_is_said_only_once_confirmed_and_once(club):
    group, (ann, _), table_id = await rigged(club, "4h 9h", "5d 8s")
    question = await type_reply(club, ann, table_id, "Nice try")
    assert "Say this at the table?" in question.text and "Nice try" not in group.transcript()
    await club.tap(ann, question, "No")

    question = await type_reply(club, ann, table_id, "Good luck")
    before = len(group.all_messages)
    for _ in range(2):
        ann.tap(question, "Say it")
    await club.settle()

    assert group.transcript().count("💬 Ann: Good luck") == 1 and "Nice try" not in group.transcript()
    assert all(message.silent for message in group.all_messages[before:])


async def test_an_older_question_never_sends_a_newer_text(club):
    group, (ann, _), table_id = await rigged(club, "4h 9h", "5d 8s")
    first, second = [await type_reply(club, ann, table_id, text) for text in ("one", "two")]
    assert "no longer hold" in (await club.tap(ann, first, "Say it")).text
    await club.wait(HOUR)
    assert "no longer hold" in (await club.tap(ann, second, "Say it")).text
    assert "💬" not in group.transcript()


async def test_a_reply_goes_to_the_game_that_it_answers(club):
    group, people, first = await club.game()
    other = await club.group(people, "Other Club")
    await club.deal(other, people)

    await remark(club, people[0], first, "Hello")

    assert "Hello" in group.transcript() and "Hello" not in other.transcript()
    (answer,) = await club.say(people[0], "Hello", reply_to=people[0].chat.bot_messages[0])
    assert "It goes into the log of Other Club." in answer.text  # the latest, for a reply to no game


async def test_a_remark_stays_text(club):
    group, (ann, _), table_id = await rigged(club, "4h 9h", "5d 8s")
    await remark(club, ann, table_id, "<b>{name}</b> @bob_b /cancel\nhttps://evil.example #tag")

    (line,) = [line for line in group.find("💬").text.splitlines() if "💬" in line]
    assert line == "💬 Ann: <b>{name}<∕b> ＠bob_b ∕cancel https:∕∕evil․example ♯tag"


@pytest.mark.parametrize("text", ["la " * 40, "\u200b\u2060"])
async def test_a_long_or_blank_remark_is_refused_whole(club, text):
    _, (ann, _), table_id = await rigged(club, "4h 9h", "5d 8s")
    assert "up to 100 characters" in (await type_reply(club, ann, table_id, text)).text


async def test_remarks_are_limited_in_rate(club):
    group, (ann, bob), table_id = await rigged(club, "4h 9h", "5d 8s")
    for text in ("one", "two", "three"):
        await remark(club, ann, table_id, text)
    assert "Try again in 10 min" in (await type_reply(club, ann, table_id, "d")).text
    await remark(club, bob, table_id, "e")
    await club.wait(10 * MINUTE)
    await remark(club, ann, table_id, "f")
    assert group.transcript().count("💬") == 5


async def test_among_friends_a_remark_waits_for_the_others_next_message(club):
    ann, bob = await club.people(2, asking="ask")
    await club.say(ann, "/new")
    lobby = ann.chat.find(button="Deal")
    table_id = button_for(lobby, "deal").data.split(":")[1]
    bob.open_link(lobby)
    await club.settle()
    await club.press(ann, "Deal")
    await club.rig(table_id, [ann, bob], "4h 9h", "5d 8s")
    before = len(bob.chat.all_messages)

    await remark(club, ann, table_id, "Watch this")
    assert len(bob.chat.all_messages) == before
    await club.move(ann, table_id, "play 4")

    assert "💬 Ann: Watch this" in (await club.prompt(bob, table_id)).text


async def test_a_group_can_switch_talk_off(club):
    group, (ann, _), table_id = await rigged(club, "4h 9h", "5d 8s", pile="3s 4s 5s 6s 8h Ks")
    question = await type_reply(club, ann, table_id, "Hello")
    await club.say(ann, "/settings", group)
    await club.press(ann, "Group settings", group)
    await club.press(ann, "✓ Table talk")

    assert "switched table talk off" in (await club.tap(ann, question, "Say it")).text
    await club.move(ann, table_id, "pickup")
    assert not reactions(ann) and "Hello" not in group.transcript()


async def test_forgetting_deletes_what_was_said_and_what_was_drafted(club):
    group, (ann, _, _), table_id = await rigged(club, "4h 9h", "5d 8s", "6d 9s")
    await remark(club, ann, table_id, "zebra")
    await type_reply(club, ann, table_id, "zebra again")

    await club.say(ann, "/forget")
    await club.press(ann, "Delete my data")

    for key in await club.redis.keys():
        kind = await club.redis.type(key)
        values = await club.redis.lrange(key, 0, -1) if kind == b"list" else await club.redis.mget([key])
        assert not any(b"zebra" in (value or b"") for value in values), key
    assert "zebra" not in group.transcript()
