from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

import pytest

from core.computer.review import review
from tests.bot.league.games import forget, friends, rig, traces_of
from tests.club import DAY, MINUTE, open_club, table_of
from tgbot.actions.league import reviews
from tgbot.runtime import reviewer


class Stuck(ThreadPoolExecutor):
    def submit(self, *_):
        return Future()


def run_in(monkeypatch, executor, search=None):
    monkeypatch.setattr(reviewer, "ProcessPoolExecutor", lambda *_: executor(1))
    monkeypatch.setattr(reviewer.os, "nice", lambda _: 0)
    monkeypatch.setattr(reviewer, "review", search or partial(review, effort=8000))


async def blunder(club):
    """Ann plays her 5, which lets Bob's 9 out, when her king would have won."""
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "5h Kh Ah", "/ 9h", pile="4h")
    await club.move(ann, table_id, "play 5")
    await club.move(bob, table_id, "play 9")
    return group, ann, bob, table_id


async def ask(club, person, table_id):
    return await club.tap_data(person, person.chat.bot_messages[0], f"review:{table_id}")


async def ask_without_waiting(club, person, table_id):
    tap = person.tap_data(person.chat.bot_messages[0], f"review:{table_id}")
    await club.handle_updates()
    club.now += 5
    await club.worker.courier.send_due()
    await club.worker.courier.tasks.finish()
    return tap.answer


async def test_a_review_shows_the_position_both_plays_and_their_chances_and_is_kept(club, monkeypatch):
    _, ann, _, _ = await blunder(club)

    await club.press(ann, "Review my game")

    summary, picture = ann.chat.bot_messages[-2:]
    assert "1 turn where another play was clearly better" in summary.text
    assert picture.photo and picture.text.startswith("Your play: 5, about 1% to win\nBetter: ")
    assert picture.text.endswith("The next player cannot beat it")
    run_in(monkeypatch, ThreadPoolExecutor, search=lambda *_: pytest.fail("It was searched again"))
    await club.press(ann, "Review my game")
    again = ann.chat.bot_messages[-1]
    assert again is not picture and (again.text, again.photo) == (picture.text, picture.photo)


async def sound_game(club, group, ann, bob):
    """Ann has one choice, and wins by it."""
    table_id = await club.deal(group, [ann, bob])
    await rig(club, table_id, [ann, bob], "5h 5d", "9h")
    await club.move(ann, table_id, "play 55")
    return table_id


async def test_it_says_when_nothing_stands_out_but_praises_nobody_who_chose_nothing(club, monkeypatch):
    run_in(monkeypatch, ThreadPoolExecutor)
    group, (ann, bob) = await friends(club, 2)
    table_id = await sound_game(club, group, ann, bob)

    await ask(club, ann, table_id)

    assert "Nothing stands out" in ann.chat.bot_messages[-1].text
    assert "nothing to review" in (await ask(club, bob, table_id)).text


async def test_a_practice_game_has_a_review(club, monkeypatch):
    run_in(monkeypatch, ThreadPoolExecutor)
    (ann,) = await club.people(1)
    table_id = table_of((await club.say(ann, "/solo"))[0])
    await rig(club, table_id, [ann], "5h Kh Ah", "/ 9h")
    await club.move(ann, table_id, "play 5")

    await club.press(ann, "Review my game")

    assert "Better: " in ann.chat.bot_messages[-1].text


async def test_the_stand_ins_moves_are_neither_held_against_me_nor_praised(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.set_profile(ann, asking="autopilot")
    await rig(club, table_id, [bob, ann], "4h 5h", "6h 6d")
    await club.move(bob, table_id, "play 4")

    assert "nothing to review" in (await ask(club, ann, table_id)).text


async def test_it_shows_that_it_is_working_and_survives_a_restart(club, monkeypatch):
    group, ann, bob, table_id = await blunder(club)
    other = await sound_game(club, group, ann, bob)
    run_in(monkeypatch, Stuck)

    await ask_without_waiting(club, ann, table_id)
    await ask_without_waiting(club, ann, table_id)
    assert sum("I am looking again" in message.text for message in ann.chat.bot_messages) == 1
    assert "still reviewing" in (await ask_without_waiting(club, ann, other)).text
    await club.restart()
    run_in(monkeypatch, ThreadPoolExecutor)
    await club.wait(MINUTE)

    assert "Better: " in ann.chat.bot_messages[-1].text and not ann.chat.find("I am looking again")


async def test_reviews_are_limited_each_day(club, monkeypatch):
    run_in(monkeypatch, ThreadPoolExecutor)
    monkeypatch.setattr(reviews, "MOST_A_DAY", 1)
    group, ann, bob, _ = await blunder(club)
    await club.press(ann, "Review my game")
    await sound_game(club, group, ann, bob)

    assert "Try again tomorrow" in (await club.press(ann, "Review my game")).text
    await club.wait(DAY)
    await club.press(ann, "Review my game")
    assert "Nothing stands out" in ann.chat.bot_messages[-1].text


async def test_a_review_that_fails_says_so_and_can_be_asked_for_again(monkeypatch):
    async with open_club(faultless=False) as club:
        _, ann, _, _ = await blunder(club)
        run_in(monkeypatch, ThreadPoolExecutor, search=lambda *_: 1 / 0)
        await club.press(ann, "Review my game")
        assert club.worker.alerts.digest()

        run_in(monkeypatch, ThreadPoolExecutor)
        await club.press(ann, "Try again")

        assert "Better: " in ann.chat.bot_messages[-1].text


async def test_forget_ends_a_review_that_is_being_made(club, monkeypatch):
    group, (ann, zed) = await friends(club, ["Ann", "Zedekiah"])
    table_id = await sound_game(club, group, zed, ann)
    run_in(monkeypatch, Stuck)
    await ask_without_waiting(club, zed, table_id)
    await club.restart()

    await forget(club, zed)
    await club.wait(MINUTE)

    assert await traces_of(club, zed) == []
