"""Ann's quiet hours are 23:00 to 08:00 UTC. Bob is awake at all hours."""

from tests.bot.test_calm_chats import of_the_game, rigged, two_games
from tests.club import HOUR, MINUTE, at


def sent_since(person, time):
    return [
        message for message in person.chat.all_messages if message.from_bot and message.sent_at >= at(time)
    ]


async def evening(club, arguments="", **how):
    await club.wait_until("2027-01-11 22:30")
    _, (ann, bob), table_id = await rigged(club, arguments, **how)
    await club.set_profile(ann, zone="UTC")
    return ann, bob, table_id


async def test_a_turn_at_night_is_an_edit_and_the_morning_sends_it_with_a_full_clock(club):
    ann, bob, table_id = await evening(club)
    await club.move(ann, table_id, "play 4")
    await club.wait_until("2027-01-12 01:00")

    await club.move(bob, table_id, "play 5")
    await club.wait_until("2027-01-12 07:59")

    assert not sent_since(ann, "2027-01-11 23:00")
    assert await club.prompt(ann, table_id)
    await club.wait(HOUR)
    (morning,) = sent_since(ann, "2027-01-11 23:00")
    assert of_the_game(ann) == [morning]
    assert not morning.silent
    assert "Bob played 5♠" in morning.text
    assert "Until 14:00" in morning.text


async def test_someone_who_is_still_up_gets_the_turn_silently(club):
    ann, bob, table_id = await evening(club)
    await club.wait_until("2027-01-12 01:00")
    await club.move(ann, table_id, "play 4")
    await club.wait(10 * MINUTE)

    await club.move(bob, table_id, "play 5")

    (prompt,) = sent_since(ann, "2027-01-11 23:00")
    assert prompt.silent


async def test_a_result_at_night_comes_in_the_morning(club):
    ann, bob, table_id = await evening(club, seats=("4h 6h", "5s"))
    await club.move(ann, table_id, "play 4")
    await club.wait_until("2027-01-12 01:00")

    await club.move(bob, table_id, "play 5")
    await club.wait_until("2027-01-12 09:00")

    (result,) = sent_since(ann, "2027-01-11 23:00")
    assert 0 <= result.sent_at - at("2027-01-12 08:00") < MINUTE
    assert "Bob wins" in result.text
    assert of_the_game(ann) == [result]


async def test_a_turn_answered_at_night_brings_no_morning_message(club):
    ann, bob, table_id = await evening(club)
    await club.move(ann, table_id, "play 4")
    await club.wait_until("2027-01-12 03:00")
    await club.move(bob, table_id, "play 5")

    await club.move(ann, table_id, "play 6")
    await club.wait_until("2027-01-12 08:30")

    assert not sent_since(ann, "2027-01-11 23:00")


async def test_several_games_come_as_one_list_that_never_goes_stale(club):
    await club.wait_until("2027-01-11 22:30")
    (ann, bob), (work, home) = await two_games(club, seats=("4h 6h 9h", "5s 5d"))
    await club.set_profile(ann, zone="UTC")
    for table_id in (work, home):
        await club.move(ann, table_id, "play 4")
    await club.wait_until("2027-01-12 01:00")
    await club.move(bob, work, "play 5")
    await club.move(bob, home, "play 55")

    await club.wait_until("2027-01-12 09:00")

    (morning,) = sent_since(ann, "2027-01-11 23:00")
    assert not morning.silent
    assert morning.text == (
        "☀️ News from your games\n\n"
        "👉 Work\nYour turn: play 5 or higher, or 2, 3\n⏱ Until 14:00\n\n"
        "Game over in Home: Bob wins"
    )
    await club.tap(ann, morning, "Work")
    await club.move(ann, work, "play 6")
    assert "Your turn" not in morning.text
    await club.tap(ann, morning, "Home")
    assert morning.deleted_at
    assert ann.chat.messages[-1].find_button("Rematch")


async def test_moving_my_quiet_hours_moves_the_morning_message(club):
    ann, bob, table_id = await evening(club, "none")
    await club.move(ann, table_id, "play 4")
    await club.wait_until("2027-01-12 01:00")
    await club.move(bob, table_id, "play 5")

    await club.set_profile(ann, quiet=(23 * 60, 10 * 60))
    await club.wait_until("2027-01-12 11:00")

    (morning,) = sent_since(ann, "2027-01-11 23:00")
    assert 0 <= morning.sent_at - at("2027-01-12 10:00") < MINUTE


async def test_a_live_game_wakes_nobody_after_an_outage(troubled_club):
    club = troubled_club
    await club.wait_until("2027-01-11 20:00")
    _, people, _ = await rigged(club, "60s", zone="UTC")

    await club.outage(7 * HOUR)
    await club.wait_until("2027-01-12 07:59")

    assert not [message for person in people for message in sent_since(person, "2027-01-11 23:00")]


async def test_a_live_game_rings_at_night_only_for_someone_who_has_just_played(club):
    ann, bob, table_id = await evening(club, "45m")
    await club.wait_until("2027-01-11 23:05")
    for anns, pause, bobs in (("4", 1, "4"), ("5", 10, "5"), ("6", 20, "6")):
        await club.move(ann, table_id, f"play {anns}")
        await club.wait(pause * MINUTE)
        await club.move(bob, table_id, f"play {bobs}")

    assert [message.silent for message in sent_since(ann, "2027-01-11 23:05")] == [False, True]
    assert await club.prompt(ann, table_id)
