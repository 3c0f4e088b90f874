"""Play for me, as a player meets it."""

import re

import pytest

from tests.club import HOUR, MINUTE


@pytest.fixture
async def planning(club):
    """It is noon. Ann has just moved, and holds two 6s, a 9 and two 2s, with a queen face up."""
    group, (ann, bob), table_id = await club.game(2, zone="UTC")
    await club.rig(table_id, [ann, bob], "4h 6h 6d 9h 2h 2d / Qh", "5c 8c 8d Kc Ac As")
    await club.move(ann, table_id, "play 4")
    return group, ann, bob, table_id


def newest(person):
    return person.chat.bot_messages[-1]


def layout(message):
    return [[button.data.split(":")[0] for button in row] for row in message.buttons]


async def planned(club, table_id):
    return [entry.move for entry in await club.journal(table_id) if entry.by == "plan"]


async def at_once(club, person):
    for label in ("Play for me", "Order", "At once", "Done"):
        await club.press(person, label)


async def test_by_day_it_asks_first_says_what_and_when_and_then_plays(club, planning):
    group, ann, bob, table_id = planning
    assert "I ask you first" in (await club.press(ann, "Play for me")).text
    assert "Play for me: 6 6 → 9 → 2 → ▲Q" in newest(ann).text

    await club.move(bob, table_id, "play 8")

    prompt = await club.prompt(ann, table_id)
    assert not prompt.silent
    assert "⏱" not in prompt.text
    hour, minute = re.search(r"At about (\d+):(\d+) I will play 9 for you", prompt.text).groups()
    assert "12:45" <= f"{hour}:{minute}" <= "13:16"
    await club.wait_until(f"2027-01-11 {hour}:{minute}")
    assert await planned(club, table_id) == []
    await club.wait(MINUTE)
    assert "You played 9♥ (Play for me)" in newest(ann).text
    assert "Ann played 9♥\n" in group.bot_messages[-1].text
    assert "Ann played 9♥\n" in newest(bob).text


async def test_a_tap_comes_before_it_and_it_goes_on_afterwards(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Play for me")
    await club.move(bob, table_id, "play 8")

    await club.move(ann, table_id, "play 2")
    await club.wait(2 * HOUR)

    assert await planned(club, table_id) == []
    assert "Play for me: 6 6 → 9 → 2 → ▲Q" in newest(ann).text


async def test_at_night_it_plays_at_once(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Play for me")
    await club.wait(HOUR)
    await club.set_profile(ann, zone="Pacific/Auckland")

    await club.move(bob, table_id, "play 8")

    assert await planned(club, table_id) == ["play 9"]


async def test_the_order_is_tapped_on_its_own_page_and_a_wrong_tap_is_undone(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Play for me")
    await club.press(ann, "Order")
    page, before = newest(ann), layout(newest(ann))
    assert [button.text for button in page.buttons[0]] == ["③ 2", "① 6 6", "② 9", "④ ▲Q"]

    ann.tap(page, "② 9")
    await club.tap(ann, page, "③ 2")
    assert "9 → 2 → 6 6 → ▲Q" in page.text
    await club.tap(ann, page, "Undo")
    assert "9 → 6 6 → 2 → ▲Q" in page.text
    await club.tap(ann, page, "Undo")
    assert "6 6 → 9 → 2 → ▲Q" in page.text
    assert "no tap to undo" in (await club.tap(ann, page, "Undo")).text
    await club.tap(ann, page, "② 9")
    await club.tap(ann, page, "At once")
    assert layout(page) == before

    await club.move(bob, table_id, "play 5")
    assert await planned(club, table_id) == ["play 9"]


async def test_it_can_be_stopped_from_the_prompt_and_by_a_button_that_a_move_has_overtaken(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Play for me")
    await club.move(bob, table_id, "play 5")
    await club.press(ann, "Stop playing for me")
    await club.wait(2 * HOUR)
    assert "⏱ Until" in (await club.prompt(ann, table_id)).text

    await club.move(ann, table_id, "play 6")
    await at_once(club, ann)
    stop = newest(ann).find_button("Stop").data
    await club.move(bob, table_id, "play 8")
    await club.tap_data(ann, newest(ann), stop)
    await club.move(bob, table_id, "play K")

    assert await planned(club, table_id) == ["play 9"]
    assert await club.prompt(ann, table_id)


async def test_kept_for_all_games_it_starts_in_the_next_and_stays_off_where_it_was_stopped(club, planning):
    _, ann, bob, table_id = planning
    for label in ("Play for me", "Order", "In all my games"):
        await club.press(ann, label)
    assert "stays on in your others" in (await club.press(ann, "Stop")).text
    await club.move(bob, table_id, "play 5")
    assert not (await club.table(table_id)).seats[0].has_plan

    other = await club.deal(await club.group([ann, bob], "Work"), [ann, bob])
    await club.move(ann, other, "ready")

    assert "Play for me: " in newest(ann).text
    assert newest(ann).find_button("Stop")


@pytest.mark.parametrize(
    ("holds", "bob_holds", "stock", "said"),
    [
        ("5h 2h 2d", "4c 8c Kc Ac", "9h", "I would have played 2, but your new 9 may be better."),
        ("5h Jh Qh", "4c 8c Kc", "", "I would have played J, but the next player has one card left."),
    ],
)
async def test_when_it_asks_it_names_what_it_would_have_played(club, holds, bob_holds, stock, said):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [bob, ann], bob_holds, holds, stock=stock)
    await at_once(club, ann)

    await club.move(bob, table_id, "play 4")
    await club.move(bob, table_id, "play 8")

    assert said in (await club.prompt(ann, table_id)).text


async def test_released_buttons_still_make_plans_that_play_at_once(club, planning):
    _, ann, bob, table_id = planning

    async def tap(data):
        token = (await club.table(table_id)).seats[0].token
        return await club.tap_data(ann, newest(ann), data.format(f"{table_id}:{token}"))

    await tap("p:{}:692")
    assert "next turn only: 6 6 → 9 → 2" in newest(ann).text
    await club.move(bob, table_id, "play 5")
    await club.move(bob, table_id, "play 8")
    assert "this turn is yours" in (await tap("plan:{}:Q")).text
    assert "Nothing in my order fits" in newest(ann).text
    await tap("amend:{}:9")

    assert await planned(club, table_id) == ["play 66", "play 9"]
    assert "I play at once" in newest(ann).text


async def test_under_the_stand_in_a_plan_is_still_mentioned_and_can_be_stopped(club, planning):
    _, ann, _, _ = planning
    await club.press(ann, "Play for me")
    await club.set_profile(ann, asking="autopilot")
    assert "Play for me comes first" in newest(ann).text

    await club.press(ann, "Stop")

    assert "The stand-in plays for you." in newest(ann).text
