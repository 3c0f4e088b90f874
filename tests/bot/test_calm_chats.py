"""What a game leaves in a private chat, and how a player gets around it."""

import re

import pytest
from msgspec import msgpack

from tests.club import DAY, HOUR, MINUTE
from tests.faults.scenes import tap_move
from tgbot.chat.state.tables import SeatChat
from tgbot.store import keys

LONG = "4h 4d 5h 6h 8h 9h Jh Qh", "4s 5s 6s 8s 9s Js Qs Ks"


def of_the_game(person, title="Friday Club"):
    return [message for message in person.chat.bot_messages if title in message.text]


async def rigged(club, arguments="", seats=LONG, **profile):
    """Rigging forgets the swap's messages, so they are cleared away here."""
    group, people, table_id = await club.game(len(seats), arguments, **profile)
    for person in people:
        for message in of_the_game(person):
            message.delete()
    await club.rig(table_id, people, *seats)
    return group, people, table_id


async def two_games(club, seats=LONG, **profile):
    people = await club.people(2, **{"asking": "ask", **profile})
    tables = [await club.deal(await club.group(people, title), people) for title in ("Work", "Home")]
    for person in people:
        for message in of_the_game(person, "New game in"):
            message.delete()
    for table_id in tables:
        await club.rig(table_id, people, *seats)
    return people, tables


async def test_a_new_turn_replaces_the_last_message_and_the_end_leaves_the_result(club):
    _, (ann, bob), table_id = await rigged(club, seats=("4h 6h", "5s 8s"))
    await club.move(ann, table_id, "play 4")
    await club.move(bob, table_id, "play 5")
    assert of_the_game(ann) == [await club.prompt(ann, table_id)]

    await club.move(ann, table_id, "play 6")

    for person in (ann, bob):
        (result,) = of_the_game(person)
        assert result.find_button("Rematch")


@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_change_before_the_last_message_is_deleted_still_reaches_the_new_one(club, has_arrived):
    _, (ann, bob), table_id = await rigged(club)
    await club.move(ann, table_id, "play 4")
    await club.wait(MINUTE)
    await tap_move(club, bob, table_id, "play 5")
    await club.handle_updates()
    club.telegram.faults.latency = 0 if has_arrived else 0.1
    await club.worker.courier.send_due()
    if has_arrived:
        await club.worker.courier.tasks.finish()
    assert len(of_the_game(ann)) == 1 + has_arrived

    await club.set_profile(ann, language="de")

    (prompt,) = of_the_game(ann)
    assert prompt.find_button("Tisch")


async def test_a_message_too_old_to_delete_loses_its_buttons(club):
    _, (ann, bob), table_id = await rigged(club, "7d")
    await club.move(ann, table_id, "play 4")
    await club.wait(2 * DAY + MINUTE)

    await club.move(bob, table_id, "play 5")

    old, prompt = of_the_game(ann)
    assert (old.text, old.buttons) == ("Friday Club\nContinued below ↓", ())
    assert prompt is await club.prompt(ann, table_id)


async def test_a_deletion_that_is_refused_takes_the_buttons_off_instead(troubled_club):
    club = troubled_club
    _, (ann, _bob), _ = await rigged(club)
    club.telegram.faults.add(400, "deleteMessages")

    await club.say(ann, "/hand")

    assert [bool(message.buttons) for message in of_the_game(ann)] == [False, True]


async def test_the_menu_opens_and_closes_in_the_games_own_message(club):
    _, (ann, _bob), table_id = await rigged(club)
    prompt = await club.prompt(ann, table_id)

    for label in ("⋯", "Leave…", "Stay", "⋯", "Back to the game"):
        await club.tap(ann, prompt, label)
        assert of_the_game(ann) == [prompt]

    assert prompt is await club.prompt(ann, table_id)


async def test_in_practice_the_game_comes_back_below_the_rules_and_the_table(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/solo easy")

    for label in ("Rules", "Table", "Rules", "Table"):
        await club.press(ann, "⋯")
        await club.press(ann, label)
        aside, game = of_the_game(ann, "Practice")
        assert bool(aside.photo) == (label == "Table")
        assert not aside.buttons
        assert game is ann.chat.messages[-1]

    await club.press(ann, "Ready")
    assert len(of_the_game(ann, "Practice")) == 1


@pytest.mark.parametrize("again", ["/hand", "reminder", "nudge"])
async def test_a_move_made_for_me_stays_until_i_have_acted(club, again):
    seats = "Kh 4h 5h", "Ah 6s 8s 9s"
    group, (ann, bob), table_id = await rigged(club, seats=seats, asking="forced")
    for person, move in ((ann, "play K"), (bob, "play A")):
        await club.move(person, table_id, move)
    await club.move(bob, table_id, "play 6")
    first = await club.prompt(ann, table_id)

    if again == "reminder":
        await club.wait(5 * HOUR)
    else:
        await (club.say(ann, again) if again == "/hand" else club.say(bob, "/nudge", group))

    (prompt,) = of_the_game(ann)
    assert prompt is not first
    assert "You picked up 2 cards (no choice" in prompt.text
    assert "You played K♥" not in prompt.text
    await club.move(ann, table_id, "play K")
    assert "You picked up" not in prompt.text


async def test_a_timeout_and_autopilot_each_come_as_a_message_and_games_shows_the_stand_in(club):
    _, (ann, bob), table_id = await rigged(club)
    for expected in ("out of time", "The stand-in plays for you"):
        await club.wait(6 * HOUR + 10)
        (message,) = of_the_game(ann)
        assert expected in message.text
        assert club.now - message.sent_at < MINUTE
        await club.play(table_id, [bob], moves=1)

    await club.tap(ann, message, "I am back")
    await club.set_profile(ann, asking="autopilot")
    (games,) = await club.say(ann, "/games")
    assert "The stand-in plays for you" in games.text


async def test_after_a_move_one_button_leads_to_my_next_waiting_game(club):
    (ann, bob), (work, home) = await two_games(club)
    receipt = await club.prompt(ann, work)
    await club.move(ann, work, "play 4")

    await club.tap(ann, receipt, "Next game")

    assert ann.chat.messages[-1] is await club.prompt(ann, home)
    await club.move(ann, home, "play 4")
    assert not ann.chat.find(button="Next game")

    await club.move(bob, work, "play 5")
    assert bob.chat.find(button="Next game")
    await club.move(bob, home, "play 5")
    assert not bob.chat.find(button="Next game")


async def test_the_receipt_is_the_same_whether_or_not_the_next_move_is_forced(club):
    receipts = []
    for bobs in ("Ks 4s", "Ks As"):
        _, (ann, _bob), table_id = await rigged(club, seats=("Qh 5h 6h", bobs), asking="forced")
        await club.wait(HOUR - club.now % HOUR + 10)
        await club.move(ann, table_id, "play Q")
        (receipt,) = of_the_game(ann)
        waiting = re.sub(r"\d\d:", "", receipt.text)
        await club.tap(ann, receipt, "⋯")
        hours = [int(time[:2]) for time in re.findall(r"\d\d:\d\d", receipt.text)]
        assert (hours[1] - hours[0]) % 24 == 6
        receipts.append(
            (waiting, re.sub(r"\d\d:", "", receipt.text), (await club.tap(ann, receipt, "Nudge")).text[:20])
        )

    assert receipts[0] == receipts[1]


async def test_games_shows_no_distant_deadline_for_a_move_that_is_about_to_be_made(club):
    _, (ann, _bob), _ = await rigged(club, seats=("//4h 5h 6h", "Ks As"), asking="forced")

    (games,) = await club.say(ann, "/games")

    for message in of_the_game(ann):
        assert "Until" not in message.text
        assert "nothing to choose" not in message.text
    assert "in a few minutes" in games.text


async def test_after_an_outage_the_prompt_and_games_show_the_new_deadline(troubled_club):
    club = troubled_club
    _, (ann, _bob), table_id = await rigged(club, zone="UTC")
    assert "Until 18:00" in (await club.prompt(ann, table_id)).text

    await club.outage(2 * HOUR)
    await club.wait(MINUTE)

    (games,) = await club.say(ann, "/games")
    assert "Until 20:00" in (await club.prompt(ann, table_id)).text
    assert "Until 20:00" in games.text


async def test_a_live_reminder_says_how_long_is_left(club):
    _, (ann, _bob), table_id = await rigged(club, "30s")

    await club.wait(25)

    assert re.search(r"⏱ [56] seconds left", (await club.prompt(ann, table_id)).text)


async def test_sends_that_arrive_but_are_answered_502_ring_once_and_back_off(troubled_club):
    club = troubled_club
    _, (ann, bob), table_id = await rigged(club)
    before = len(bob.chat.all_messages)

    with club.telegram.faults.add(502, "sendMessage", chat=bob.chat, carry_out=True):
        await club.move(ann, table_id, "play 4")
        await club.wait(10 * MINUTE)

    first, *repeats = bob.chat.all_messages[before:]
    assert not first.silent
    assert all(message.silent for message in repeats)
    assert 2 < len(repeats) < 10


async def test_repeats_of_a_reply_back_off_too(troubled_club):
    club = troubled_club
    (ann,) = await club.people(1)

    with club.telegram.faults.add(502, "sendMessage", carry_out=True):
        await club.say(ann, "/help")
        await club.wait(10 * MINUTE)

    assert 3 < len(ann.chat.bot_messages) < 12


async def test_a_prompt_is_not_edited_for_the_seconds_that_its_delivery_took(club):
    _, (ann, bob), table_id = await rigged(club)
    await club.wait(HOUR - club.now % HOUR + 10)
    ann.tap(await club.prompt(ann, table_id), "4")
    await club.handle_updates()

    await club.worker.courier.send_due()
    club.now += 2
    await club.worker.courier.tasks.finish()
    await club.settle()

    assert not (await club.prompt(bob, table_id)).edited


async def test_a_cursor_of_the_first_release_has_its_buttons_taken_off_whatever_its_age(club):
    _, (ann, _bob), table_id = await rigged(club)
    prompt, table = await club.prompt(ann, table_id), await club.table(table_id)
    stored = {"page": SeatChat.of(table.seats[0]).serial, "message": prompt.id, "shown": 1, "asking": True}
    await club.redis.hset(keys.cursors(table_id), 0, b"\x01" + msgpack.encode(stored))

    await club.say(ann, "/hand")

    assert [bool(message.buttons) for message in of_the_game(ann)] == [False, True]
