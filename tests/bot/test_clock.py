import pytest

from tests.bot.test_turns import swap_first_cards
from tests.club import DAY, HOUR, MINUTE, at, open_club

SEATS = "4h 5h 6h 8h 9h / Qh", "4c 5c 6c 8c 9c / Qc"


async def anns_turn(club, clock="6h", **profile):
    group, people, table_id = await club.game(2, clock, **profile)
    await club.rig(table_id, people, *SEATS)
    return group, people, table_id


async def times_out_at(club, group, time):
    await club.wait(at(time) - club.now - 2 * MINUTE)
    assert not group.find("out of time")
    await club.wait(4 * MINUTE)
    assert group.find("⏰ Ann played")


def rings(person, since=0):
    sent = (message for message in person.chat.all_messages if message.from_bot)
    return [message for message in sent if not message.silent and message.sent_at >= since]


@pytest.mark.parametrize(
    ("zone", "quiet", "start", "expires"),
    [
        (None, (1380, 480), "2027-01-11 22:00", "2027-01-12 04:00"),
        ("Europe/Athens", None, "2027-01-11 22:00+02:00", "2027-01-12 04:00+02:00"),
        ("Europe/Athens", (1380, 480), "2027-01-11 21:00+02:00", "2027-01-12 12:00+02:00"),
        ("Europe/Athens", (1380, 480), "2027-01-12 03:00+02:00", "2027-01-12 14:00+02:00"),
        ("Europe/Athens", (1380, 480), "2027-03-27 21:00+02:00", "2027-03-28 12:00+03:00"),
        ("Europe/Athens", (1380, 480), "2027-10-30 21:00+03:00", "2027-10-31 12:00+02:00"),
        ("Asia/Kolkata", (1380, 480), "2027-01-11 21:00+05:30", "2027-01-12 12:00+05:30"),
        ("UTC-03:30", (120, 600), "2027-01-11 23:00-03:30", "2027-01-12 13:00-03:30"),
        ("Asia/Tokyo", (780, 900), "2027-01-11 12:00+09:00", "2027-01-11 20:00+09:00"),
    ],
)
async def test_the_clock_counts_six_waking_hours(zone, quiet, start, expires):
    async with open_club(start=start) as club:
        group, _, _ = await anns_turn(club, zone=zone, quiet=quiet)

        await times_out_at(club, group, expires)


async def test_quiet_hours_changed_in_mid_turn_count_from_then_on():
    async with open_club(start="2027-01-11 20:00") as club:
        group, (ann, _), _ = await anns_turn(club, zone="UTC+00:00")
        await club.wait_until("2027-01-12 01:00")

        await club.say(ann, "/settings")
        await club.press(ann, "Quiet hours")
        await club.press(ann, "Off")

        await times_out_at(club, group, "2027-01-12 04:00")


async def test_a_zone_changed_in_mid_turn_counts_from_then_on():
    async with open_club(start="2027-01-11 12:00") as club:
        group, (ann, _), _ = await anns_turn(club, zone="UTC+00:00")
        await club.wait_until("2027-01-11 15:00")

        await club.say(ann, "/timezone tokyo")

        await times_out_at(club, group, "2027-01-12 11:00+09:00")


async def test_moving_ones_quiet_hours_cannot_stop_the_clock_for_good(club):
    group, (ann, _), _ = await anns_turn(club, zone="UTC+00:00")
    began = club.now

    while not group.find("⏰ Ann"):
        minute = int(club.now % DAY // MINUTE)
        await club.tap_data(ann, ann.chat.bot_messages[0], f"s:main:quiet={minute}-{(minute + 720) % 1440}")
        await club.wait(6 * HOUR)
        assert club.now - began < 2 * DAY


async def test_quiet_hours_last_half_a_day_at_most(club):
    (ann,) = await club.people(1)

    answer = await club.tap_data(ann, ann.chat.bot_messages[0], "s:main:quiet=60-0")

    assert "up to 12 hours" in answer.text


async def test_night_prompts_are_silent_and_one_message_rings_for_them_all():
    async with open_club(start="2027-01-11 23:30+02:00") as club:
        ann, _bob = people = await club.people(2, zone="Europe/Athens", asking="ask")
        for title in ("Work", "Home"):
            await club.rig(await club.deal(await club.group(people, title), people), people, *SEATS)

        await club.wait_until("2027-01-12 07:59+02:00")
        assert not rings(ann)
        await club.wait_until("2027-01-12 09:00+02:00")

        (morning,) = rings(ann)
        assert morning.sent_at == pytest.approx(at("2027-01-12 08:00+02:00"), abs=5)
        assert morning.text.startswith("☀️ 2 games are waiting for you")
        assert not rings(people[1])


async def test_whether_a_prompt_rings_is_decided_when_it_is_sent():
    async with open_club(start="2027-01-11 22:55") as club:
        _, (ann, bob), table_id = await anns_turn(club, zone="UTC+00:00")

        with club.telegram.faults.add(429, "sendMessage", chat=bob.chat, retry_after=600, times=1):
            await club.move(ann, table_id, "play 4")
            await club.wait(11 * MINUTE)

        assert (await club.prompt(bob, table_id)).silent


async def test_the_clock_starts_when_the_prompt_arrives(club):
    group, (ann, bob), table_id = await anns_turn(club, "2h")

    with club.telegram.faults.add(429, "sendMessage", chat=bob.chat, retry_after=3 * HOUR, times=1):
        await club.move(ann, table_id, "play 4")
        await club.wait(5 * HOUR - 5 * MINUTE)

    assert not group.find("out of time")
    await club.wait(10 * MINUTE)
    assert group.find("⏰ Bob")


async def test_time_is_given_back_after_an_outage(club):
    group, _, _ = await anns_turn(club)
    await club.wait(2 * HOUR)

    await club.outage(10 * HOUR)

    await times_out_at(club, group, "2027-01-12 04:00")
    club.worker.alerts.told(club.worker.alerts.digest())


async def test_one_reminder_rings_at_four_fifths_of_the_clock(club):
    _, (ann, _), table_id = await anns_turn(club, "5h")
    began, first = club.now, await club.prompt(ann, table_id)

    await club.wait(5 * HOUR - MINUTE)

    (reminder,) = rings(ann, began + MINUTE)
    assert reminder.sent_at - began == pytest.approx(4 * HOUR, abs=30)
    assert reminder.text.startswith("⏰ Your turn")
    assert first.deleted_at


async def test_with_no_clock_there_are_three_reminders_then_a_warning_and_the_table_closes(club):
    group, (ann, _), table_id = await anns_turn(club, "none")
    began = club.now

    await club.wait(29 * DAY)

    assert [round((ring.sent_at - began) / DAY) for ring in rings(ann, began + MINUTE)] == [1, 2, 3, 27]
    assert group.find("The table closes on")
    await club.wait(DAY + HOUR)
    assert (await club.table(table_id)).stage == "closed"


async def test_with_no_clock_the_host_can_call_time_after_a_day(club):
    group, (ann, bob), table_id = await club.game(2, "none")
    await club.rig(table_id, [bob, ann], *SEATS)
    (early,) = await club.say(ann, "/nudge", group)
    assert not early.buttons
    await club.wait(DAY + MINUTE)

    (report,) = await club.say(ann, "/nudge", group)
    assert "Only the host" in (await club.tap(bob, report, "stand-in")).text
    await club.tap(ann, report, "stand-in")

    assert group.find("⏰ Bob played")
    assert "Nobody has kept" in (await club.tap(ann, report, "stand-in")).text


async def test_a_nudge_rings_once_a_turn_and_never_at_night():
    async with open_club(start="2027-01-11 07:00") as club:
        group, (ann, bob), _ = await anns_turn(club, zone="UTC+00:00")

        (at_night,) = await club.say(bob, "/nudge", group)
        assert "Ann is resting until" in at_night.text
        assert f'<tg-time unix="{at("2027-01-11 08:00"):.0f}"' in at_night.html
        assert not rings(ann)

        await club.wait(2 * HOUR)
        since = club.now
        replies = [(await club.say(bob, "/nudge", group))[0].text for _ in range(2)]
        assert replies == ["👋 Ann has had a nudge.", "Ann has had a nudge this turn already."]
        assert len(rings(ann, since)) == 1


async def test_a_live_game_ignores_quiet_hours():
    async with open_club(start="2027-01-11 02:00") as club:
        group, (ann, bob), table_id = await anns_turn(club, "60s", zone="UTC+00:00")
        await club.move(ann, table_id, "play 4")

        assert not (await club.prompt(bob, table_id)).silent
        await club.wait(61)
        assert group.find("⏰ Bob played")


async def test_a_timeout_in_the_swap_puts_the_best_cards_up(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.move(bob, table_id, "ready")
    await swap_first_cards(club, ann)
    assert (await club.prompt(ann, table_id)).find_button("Best cards up")

    await club.wait(6 * HOUR + MINUTE)

    assert group.find("⏰ Ann is ready")
    assert any(
        entry.move.startswith("swap") and entry.by == "timeout" for entry in await club.journal(table_id)
    )


async def test_a_turn_on_a_long_clock_rings_each_morning(club):
    _, (ann, _), _ = await anns_turn(club, "3d", zone="UTC+00:00")

    began = club.now

    await club.wait(3 * DAY)

    assert [ring.sent_at % DAY // HOUR for ring in rings(ann, began + MINUTE)] == [8, 8, 8]


async def test_a_turn_that_follows_my_own_tap_rings_if_it_was_held_up(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "Th 4h 5h", "4c")

    with club.telegram.faults.add(429, chat=ann.chat, retry_after=30 * MINUTE, times=1):
        await club.move(ann, table_id, "play T")
        await club.wait(31 * MINUTE)

    assert rings(ann, club.now - 2 * MINUTE) == [await club.prompt(ann, table_id)]


async def test_a_morning_ring_leaves_an_hour_to_answer():
    async with open_club(start="2027-01-11 17:00") as club:
        group, (ann, _), table_id = await anns_turn(club, zone="UTC+00:00")
        assert "Until Tue 09:00" in (await club.prompt(ann, table_id)).text

        await times_out_at(club, group, "2027-01-12 09:00")


@pytest.mark.parametrize(("clock", "days"), [("none", 1.5), ("6h", 0.24)])
async def test_reminders_that_fall_together_ring_once(club, clock, days):
    ann, _bob = people = await club.people(2, asking="ask")
    for title in ("Work", "Home", "Pub"):
        await club.rig(await club.deal(await club.group(people, title), people, clock), people, *SEATS)
    began = club.now

    await club.wait(days * DAY)

    (reminder,) = rings(ann, began + MINUTE)
    assert "3 games are waiting" in reminder.text


async def test_after_an_outage_the_prompt_shows_the_new_deadline(club):
    _, (ann, _), table_id = await anns_turn(club, zone="UTC+00:00")
    assert "Until 18:00" in (await club.prompt(ann, table_id)).text

    await club.outage(2 * HOUR)

    assert "Until 20:00" in (await club.prompt(ann, table_id)).text
    club.worker.alerts.told(club.worker.alerts.digest())


async def test_a_live_game_that_an_outage_leaves_in_the_night_pauses_and_wakes_nobody():
    async with open_club(start="2027-01-11 20:00") as club:
        group, (ann, bob), table_id = await anns_turn(club, "60s", zone="UTC+00:00")

        await club.outage(7 * HOUR)
        await club.wait_until("2027-01-12 07:59")

        assert not rings(ann, at("2027-01-11 21:00")) + rings(bob, at("2027-01-11 21:00"))
        assert not group.find("out of time")
        assert group.find("paused")
        await club.wait(HOUR)
        await club.press(bob, "I am back")
        assert not (await club.prompt(ann, table_id)).silent
        club.worker.alerts.told(club.worker.alerts.digest())
