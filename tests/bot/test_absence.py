import pytest

from tests.club import DAY, HOUR, MINUTE, at, button_for

SEATS = "4h 5h 6h 8h 9h Jh Kh / Qh", "4c 5c 6c 8c 9c Jc Kc Ac Ad / Qc"


@pytest.fixture
async def game(club):
    group, people, table_id = await club.game(2)
    await club.rig(table_id, people, *SEATS)
    return group, people, table_id


async def go_away(club, person, length, choice):
    await club.say(person, f"/away {length}")
    return await club.press(person, choice)


async def test_two_timeouts_in_a_row_mean_autopilot_until_any_tap(club, game):
    group, (ann, bob), table_id = game
    for _ in range(2):
        await club.wait(6 * HOUR + MINUTE)
        await club.play(table_id, [bob], moves=1)

    assert group.find("Ann missed two turns")
    assert group.find("(the stand-in)")
    await club.press(ann, "My hand", group)
    assert group.find("Ann is back")
    await club.play(table_id, [bob], moves=1)
    assert await club.prompt(ann, table_id)


async def test_a_tap_between_two_timeouts_keeps_autopilot_off(club, game):
    group, (ann, bob), table_id = game
    for _ in range(2):
        await club.wait(6 * HOUR + MINUTE)
        await club.play(table_id, [bob], moves=1)
        await club.say(ann, "/games")

    assert not group.find("missed two turns")


async def test_a_deserted_table_pauses_and_goes_on_when_someone_is_back(club, game):
    group, (ann, _bob), table_id = game

    await club.wait(10 * DAY)

    assert group.find("the game is paused")
    assert sum(entry.by == "timeout" for entry in await club.journal(table_id)) == 4
    await club.press(ann, "I am back")
    assert await club.prompt(ann, table_id)


async def test_a_paused_table_closes_after_thirty_days_with_a_warning(club, game):
    group, (ann, _bob), table_id = game

    await club.wait(29 * DAY)
    assert group.find("The table closes on")
    assert not ann.chat.find("This table closes on").silent
    await club.wait(3 * DAY)

    assert group.find("closed, as nobody was playing")
    assert (await club.table(table_id)).stage == "closed"


async def test_away_can_stop_my_clocks(club, game):
    group, (ann, _bob), _ = game
    await club.wait(2 * HOUR)

    await go_away(club, ann, "3d", "Stop my clocks")

    assert "Ann is away until 14 Jan 14:00 UTC" in group.bot_messages[-1].text
    await club.wait(3 * DAY + 4 * HOUR - 5 * MINUTE)
    assert not group.find("out of time")
    await club.wait(10 * MINUTE)
    assert group.find("⏰ Ann")


async def test_away_can_hand_my_seats_to_the_stand_in(club, game):
    group, (ann, bob), table_id = game

    await go_away(club, ann, "2", "stand-in")
    assert group.find("(the stand-in)")

    await club.say(ann, "/away off")
    await club.play(table_id, [bob], moves=1)
    assert await club.prompt(ann, table_id)


async def test_a_table_where_all_are_away_wakes_when_the_first_is_due_back(club, game):
    _, (ann, bob), table_id = game
    await go_away(club, bob, "5d", "stand-in")
    await go_away(club, ann, "2d", "stand-in")
    assert (await club.table(table_id)).paused

    await club.wait(2 * DAY + MINUTE)

    assert await club.prompt(ann, table_id)


async def test_repeating_away_cannot_stop_the_clock_for_good(club, game):
    group, (ann, _bob), _ = game

    for _ in range(8):
        answer = await go_away(club, ann, "3d", "Stop my clocks")
        await club.wait(2 * DAY)

    assert "14 days in any 30" in answer.text
    assert group.find("⏰ Ann")


@pytest.mark.parametrize(
    "text", ["/away 15d", "/away soon", "/away -1d", "/timezone Narnia", "/timezone 25:99"]
)
async def test_what_is_not_understood_gets_an_example_and_changes_nothing(club, text):
    (ann,) = await club.people(1)
    before = await club.redis.get(f"sh:player:{ann.id}")

    (reply,) = await club.say(ann, text)

    assert f"{text.split()[0]} " in reply.text
    assert await club.redis.get(f"sh:player:{ann.id}") == before


async def test_a_live_game_that_was_dropped_long_ago_resumes_only_by_its_own_button(club):
    _, (ann, _bob), table_id = await club.game(2, "60s")
    await club.wait(DAY)

    await club.say(ann, "/games")
    assert (await club.table(table_id)).paused
    await club.press(ann, "I am back")
    assert await club.prompt(ann, table_id)


async def test_someone_on_autopilot_finds_the_reason_and_the_moves_made_for_them(club, game):
    _, (ann, bob), table_id = game
    for _ in range(2):
        await club.wait(6 * HOUR + MINUTE)
        await club.play(table_id, [bob], moves=1)
    await club.play(table_id, [bob], moves=1)

    waiting = ann.chat.messages[-1].text
    assert "(the stand-in)" in waiting
    assert "You missed two turns" in waiting


async def test_days_away_do_not_make_a_player_overdue_at_a_table_with_no_clock(club):
    group, (ann, bob), table_id = await club.game(2, "none")
    await club.rig(table_id, [bob, ann], *SEATS)
    await go_away(club, bob, "5d", "Stop my clocks")
    await club.wait(2 * DAY)
    await club.say(bob, "/away off")

    (report,) = await club.say(ann, "/nudge", group)

    assert not report.buttons


async def test_the_allowance_for_stopped_clocks_comes_back(club):
    (ann,) = await club.people(1)
    await go_away(club, ann, "14d", "Stop my clocks")
    await club.wait(31 * DAY)

    assert not (await go_away(club, ann, "14d", "Stop my clocks")).text


async def away_of(club, person):
    player = await club.worker.service.read(lambda work: work.player(person.id))
    return player.profile.away_at(club.now)


async def test_a_day_of_return_is_on_my_clock_and_a_late_tap_does_not_move_it(club):
    (ann,) = await club.people(1, zone="Asia/Tokyo")
    (question,) = await club.say(ann, "/away until thursday")
    await club.wait(5 * HOUR)

    await club.tap(ann, question, "Stop my clocks")

    assert "Away until Thu 14 Jan 08:00" in question.text
    assert (await away_of(club, ann)).until == at("2027-01-14 08:00+09:00")


async def test_a_day_of_return_that_has_passed_is_refused(club):
    (ann,) = await club.people(1)
    (question,) = await club.say(ann, "/away until tomorrow")
    await club.wait(2 * DAY)

    assert "has passed" in (await club.tap(ann, question, "Stop my clocks")).text


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("3δ", ["3 seconds", "3 days"]),
        ("tomorrow", ["Until Tue 12 Jan 08:00", "Tue 12 Jan – Wed 13 Jan"]),
        ("until next tuesday", ["Until Tue 12 Jan 08:00", "Until Tue 19 Jan 08:00"]),
    ],
)
async def test_an_ambiguous_absence_is_a_question(club, typed, labels):
    (ann,) = await club.people(1, zone="Europe/Athens")

    (question,) = await club.say(ann, f"/away {typed}")
    assert [button.text for row in question.buttons for button in row] == labels

    for label in (labels[1], "stand-in"):
        await club.tap(ann, question, label)
    await club.wait(DAY)
    assert (await away_of(club, ann)).until > club.now


async def test_a_move_while_away_says_so_once_and_offers_the_way_back(club, game):
    _, (ann, bob), table_id = game
    await go_away(club, ann, "14d", "Stop my clocks")

    await club.play(table_id, [ann, bob], moves=3)

    (reminder,) = [message for message in ann.chat.bot_messages if "even if you make a move" in message.text]
    assert reminder.id > ann.chat.messages[-3].id
    assert await away_of(club, ann)
    await club.tap(ann, reminder, "I am back")
    assert not await away_of(club, ann)


async def test_away_off_confirms_and_names_the_turns_that_wait(club, game):
    _, (ann, bob), _ = game
    await go_away(club, ann, "3d", "Stop my clocks")

    await club.say(ann, "/away off")
    await club.say(bob, "/away off")

    back = ann.chat.find("Welcome back")
    assert "1 turn has been waiting" in back.text
    assert back.find_button("Friday Club")
    assert bob.chat.find("You are not away")
    assert not ann.chat.find("Away until")
    await club.wait(HOUR)
    assert back not in ann.chat.messages


async def test_an_away_message_goes_when_the_absence_ends_even_at_night(club):
    (ann,) = await club.people(1, zone="Europe/Athens")
    await go_away(club, ann, "12h", "stand-in")

    await club.wait(12 * HOUR + MINUTE)

    assert not ann.chat.find(button="I am back")


async def test_this_weekend_begins_on_saturday_and_can_be_called_off(club):
    ann, bob = people = await club.people(2, zone="Europe/Athens")
    for person in people:
        await go_away(club, person, "this weekend", "Stop my clocks")
    status = ann.chat.find("Away from Sat 16 Jan 08:00 until Mon 18 Jan 08:00")
    await club.press(bob, "Do not go away")
    await club.restart()

    await club.wait_until("2027-01-16 07:59+02:00")
    assert not await away_of(club, ann)
    await club.wait(2 * MINUTE)

    assert (await away_of(club, ann)).until == at("2027-01-18 08:00+02:00")
    assert status.find_button("I am back")
    assert not await away_of(club, bob)


async def test_an_absence_that_is_to_come_counts_against_the_allowance(club):
    (ann,) = await club.people(1)
    await go_away(club, ann, "25 to 31 january", "Stop my clocks")

    assert "14 days in any 30" in (await go_away(club, ann, "10d", "Stop my clocks")).text
    assert not (await go_away(club, ann, "7d", "Stop my clocks")).text
    assert "at most 30 days before" in (await club.say(ann, "/away 1 to 5 june"))[0].text


@pytest.mark.parametrize("choice", ["Stop my clocks", "stand-in"])
async def test_an_absence_that_runs_out_at_night_is_told_once_in_the_morning(club, game, choice):
    _, (ann, _bob), _ = game
    await club.set_profile(ann, zone="Europe/Athens")
    await go_away(club, ann, "12h", choice)

    await club.wait_until("2027-01-12 07:59+02:00")
    assert not ann.chat.find("Your time away is over")
    await club.wait(2 * MINUTE)
    assert ann.chat.find("Your time away is over")
    await club.wait(DAY)

    assert sum("Your time away is over" in message.text for message in ann.chat.bot_messages) == 1


async def test_an_absence_that_was_ended_or_extended_is_not_said_to_run_out(club):
    ann, bob = people = await club.people(2)
    for person in people:
        await go_away(club, person, "1d", "stand-in")
    await club.say(ann, "/away off")
    await go_away(club, bob, "3d", "stand-in")

    await club.wait(2 * DAY)

    assert not any(person.chat.find("is over") for person in people)


async def test_coming_back_to_a_live_game_does_not_end_a_holiday(club):
    _, (ann, _bob), table_id = await club.game(2, "60s")
    await go_away(club, ann, "14d", "Stop my clocks")
    await club.wait(2 * HOUR)

    paused = next(message for message in ann.chat.bot_messages if button_for(message, "back"))
    await club.tap(ann, paused, "I am back")

    assert not (await club.table(table_id)).paused
    assert await away_of(club, ann)
