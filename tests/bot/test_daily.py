"""The daily deal, as one person has it."""

import re
import threading
from urllib.parse import unquote

import pytest

from core.daily import PLAYER, open_seed
from tests.bot.daily_deals import LOST, SEED, WON, lay_in_deals, play_daily
from tests.club import DAY, HOUR, at, button_for, open_club, table_of
from tgbot.actions.daily import deals
from tgbot.model.player import Away
from tgbot.runtime import backups, daily_dealer
from tgbot.sandbox.tapper import move_buttons
from tgbot.store.backup.file import Reader


@pytest.fixture
async def ann(club):
    await lay_in_deals(club, 12)
    return (await club.people(1, zone="UTC+00:00"))[0]


async def begin(club, person):
    (prompt,) = await club.say(person, "/daily")
    return await club.table(table_of(prompt))


async def forget(club, person):
    await club.say(person, "/forget")
    await club.press(person, "Delete my data")


def reminders(person):
    return [message for message in person.chat.all_messages if "is waiting for you" in message.text]


async def test_the_first_player_gets_cards_chosen_off_the_loop_and_then_what_hard_managed(club, monkeypatch):
    threads = []
    monkeypatch.setattr(
        daily_dealer, "open_seed", lambda _: threads.append(threading.current_thread()) or SEED
    )
    (ann,) = await club.people(1)

    table = await begin(club, ann)
    await club.play(table.id, [ann])

    game, result = ann.chat.messages[-2:]
    assert len(threads) == 1 and threads != [threading.current_thread()]
    assert "Daily deal, 11 Jan" in game.text and not game.buttons
    assert re.search(r"You: (won in|\d+ cards? left).*\n🤖 .*: (won in|\d+ cards? left)", result.text)
    await club.tap(ann, result, "Replays")
    await club.tap(ann, result, result.buttons[0][1])
    assert "1/" in result.text


async def test_a_date_has_one_deal_on_a_bot_and_another_on_the_next_bot():
    starts = []
    for seed in (1, 2):
        async with open_club(seed=seed) as club:
            ann, bob = await club.people(2)
            ann.say("/daily")
            bob.say("/daily")
            await club.settle()
            mine, his = [await club.table(table_of(each.chat.messages[-1])) for each in (ann, bob)]
            assert mine.id != his.id and mine.start == his.start
            starts.append(mine.start)

    assert starts[0] != starts[1]


async def test_cards_that_a_dead_worker_was_choosing_are_chosen_by_the_next(club):
    (ann,) = await club.people(1)
    club.worker.service.on_commit.clear()
    assert await club.say(ann, "/daily") == []

    await club.restart()
    await club.wait(15)

    assert move_buttons(ann.chat.messages[-1])


async def test_a_crowd_at_the_shuffle_is_asked_to_try_again(club, monkeypatch):
    monkeypatch.setattr(deals, "MOST_WAITING", 1)
    ann, bob = await club.people(2)
    club.worker.service.on_commit.clear()
    await club.say(ann, "/daily")

    (reply,) = await club.say(bob, "/daily")

    assert "still shuffling" in reply.text


async def test_the_same_play_gets_the_same_answers(club, ann):
    (bob,) = await club.people(["Bob"], asking="autopilot", keeps_plan=True)

    journals = [await club.journal(await play_daily(club, each, "easy")) for each in (ann, bob)]

    assert [entry.move for entry in journals[0]] == [entry.move for entry in journals[1]]
    assert all(f"You: {LOST}" in each.chat.messages[-1].text for each in (ann, bob))


async def test_one_attempt_counts_and_it_survives_a_restart(club, ann):
    table_id = await play_daily(club, ann, taps=5)
    await club.restart()

    assert (await begin(club, ann)).id == table_id
    await play_daily(club, ann, table_id=table_id)
    (again,) = await club.say(ann, "/daily")

    assert f"You: {WON}" in again.text and not move_buttons(again)


async def test_there_is_no_hint_and_no_plan(club, ann):
    table_id = await play_daily(club, ann, taps=3)
    before, prompt = await club.table(table_id), await club.prompt(ann, table_id)
    token = before.seats[PLAYER].token

    for data in (
        f"hint:{table_id}:{token}",
        f"plan:{table_id}:{token}:23456789TJQKA",
        f"forme:{table_id}:on",
    ):
        assert not button_for(prompt, data.partition(":")[0])
        assert (await club.tap_data(ann, prompt, data)).text
    await club.wait(12 * HOUR)

    assert (await club.table(table_id)).journal == before.journal


async def test_the_line_to_share_names_no_card_and_its_link_deals_the_game(club, ann):
    await play_daily(club, ann)
    share = unquote(ann.chat.messages[-1].button("Share").url)
    link, line = re.fullmatch(r"https://t.me/share/url\?url=(.*)&text=(.*)", share).groups()
    bob = club.telegram.person("Bob")

    bob.open_link(link)
    await club.settle()

    assert line == f"🃏 Daily deal, 11 Jan: {WON}"
    assert any(map(move_buttons, bob.chat.messages))


async def test_the_date_is_the_players_own(club, ann):
    (east,), (west,) = (
        await club.people(["Kei"], zone="UTC+14:00"),
        await club.people(["Lu"], zone="UTC-12:00"),
    )
    await club.wait_until("2027-01-12 11:00")

    days = [(await begin(club, each)).home.day for each in (west, ann, east)]

    assert days == ["2027-01-11", "2027-01-12", "2027-01-13"]


async def test_a_game_that_crosses_midnight_counts_for_its_own_date_even_if_finished_last(club, ann):
    await club.wait_until("2027-01-11 23:59")
    late = await play_daily(club, ann, taps=3)
    await club.wait(120)

    await play_daily(club, ann, "easy")
    await play_daily(club, ann, table_id=late)

    assert f"11 Jan\nYou: {WON}" in ann.chat.messages[-1].text
    (today,) = await club.say(ann, "/daily")
    assert f"12 Jan\nYou: {LOST}" in today.text and "2 days in a row" in today.text


async def test_a_streak_ends_with_a_day_missed_or_given_up(club, ann):
    streaks = []
    for does in ("play", "play", "miss", "play", "play", "leave", "play"):
        if does == "play":
            await play_daily(club, ann, "easy")
            streaks += re.findall(r"(\d) days in a row", ann.chat.messages[-1].text) or ["1"]
        elif does == "leave":
            table = await begin(club, ann)
            await club.tap_data(ann, ann.chat.messages[-1], f"resign:{table.id}:{ann.id}")
            assert ann.chat.find("You: gave up")
        await club.wait(DAY)

    assert streaks == ["1", "2", "1", "2", "1"]


async def test_an_attempt_that_is_left_lying_closes_without_a_message(club, ann):
    table_id = await play_daily(club, ann, taps=3)
    seen = len(ann.chat.all_messages)

    await club.wait(2 * DAY)

    assert not (await club.table(table_id)).is_open
    assert len(ann.chat.all_messages) == seen and not move_buttons(ann.chat.messages[-1])


async def test_a_backup_from_before_a_date_brings_the_same_cards_and_the_attempts_it_holds(
    club, ann, tmp_path, monkeypatch
):
    keys = []
    monkeypatch.setattr(daily_dealer, "open_seed", lambda key: keys.append(key) or open_seed(key))
    table_id, file = await play_daily(club, ann, taps=5), tmp_path / "backup"
    await backups.back_up(club.redis, file, lambda: club.now)

    async def restore():
        await club.redis.flushdb()
        club.now += 60
        await club.restart()
        with file.open("rb") as opened:
            await backups.restore(club.redis, Reader(opened, file), club.worker.service)
        await club.settle()

    await restore()
    await play_daily(club, ann, table_id=table_id)
    assert f"You: {WON}" in ann.chat.messages[-1].text
    await backups.back_up(club.redis, file, lambda: club.now)
    await club.wait(20 * DAY)
    first = await begin(club, ann)
    await restore()
    assert (await begin(club, ann)).start == first.start and len(keys) == 2


async def test_forgetting_leaves_nothing_of_the_person_and_gives_no_second_attempt(club, ann):
    await play_daily(club, ann)
    await club.press(ann, "🔔 Remind me")
    await club.wait(DAY)
    await play_daily(club, ann, taps=3)

    await forget(club, ann)

    assert [key for key in await club.redis.keys() if b"daily" in key and str(ann.id).encode() in key] == []
    assert await club.redis.keys("*table:*") == []
    (refusal,) = await club.say(ann, "/daily")
    assert "You have had your attempt" in refusal.text
    await club.wait(DAY)
    await club.say(ann, "/start")
    await play_daily(club, ann)
    assert "in a row" not in ann.chat.messages[-1].text


async def test_only_those_who_ask_are_reminded_and_only_on_days_they_have_not_played(club, ann):
    (bob,) = await club.people(["Bob"], zone="UTC+00:00")
    for each in (ann, bob):
        await play_daily(club, each)
    await club.press(ann, "🔔 Remind me")

    await club.wait_until("2027-01-13 09:00")
    (reminder,) = reminders(ann)
    await club.tap(ann, reminder, "Play today's")
    await club.wait_until("2027-01-14 13:00")
    await club.press(ann, "🔕 No reminder")
    await club.wait(3 * DAY)

    assert [(each.sent_at - at("2027-01-12 12:00")) // HOUR for each in reminders(ann)] == [0, 48]
    assert all(each.deleted and not each.silent for each in reminders(ann))
    assert not reminders(bob)


async def test_a_reminder_asked_for_at_night_comes_in_the_morning_and_stops_after_a_week(club, ann):
    await club.wait_until("2027-01-11 23:30")
    await club.say(ann, "/daily on")

    await club.wait_until("2027-01-22 12:00")
    assert [each.sent_at % DAY // HOUR for each in reminders(ann)] == [8] * 8
    await play_daily(club, ann)
    await club.wait(DAY)
    assert len(reminders(ann)) == 9


async def test_nobody_is_reminded_while_away(club, ann):
    await club.say(ann, "/daily on")
    await club.set_profile(ann, away=Away(club.now, club.now + 3 * DAY, stand_in=False))

    await club.wait(2 * DAY + HOUR)

    assert not reminders(ann)


async def test_an_unknown_word_gets_the_usage_and_spends_no_attempt(club, ann):
    (reply,) = await club.say(ann, "/daily tomorrow")

    assert "/daily on" in reply.text and not move_buttons(reply)
