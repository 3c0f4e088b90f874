import pytest

from tests.club import MINUTE


@pytest.fixture
async def planning(club):
    """Ann has just moved, and holds two 6s, a 9 and two 2s, with a queen face up."""
    group, (ann, bob), table_id = await club.game(2, turns=3)
    await club.rig(table_id, [ann, bob], "4h 6h 6d 9h 2h 2d / Qh", "5c 8c 8d Kc Ac As")
    await club.move(ann, table_id, "play 4")
    return group, ann, bob, table_id


def newest(person):
    return person.chat.bot_messages[-1]


def layout(message):
    return [[button.data.split(":")[-1] for button in row] for row in message.buttons[1:]]


async def tap_rank(club, person, letter):
    message = newest(person)
    buttons = (button for row in message.buttons for button in row)
    button = next(
        each for each in buttons if each.data.startswith("amend:") and each.data[-2:] == f":{letter}"
    )
    return await club.tap(person, message, button)


@pytest.mark.parametrize(("bob_plays", "played"), [("5", "6♥ 6♦"), ("8", "9♥"), ("K", "2♥")])
async def test_a_plan_plays_the_first_rank_that_fits_and_only_its_owner_is_told_why(
    club, planning, bob_plays, played
):
    group, ann, bob, table_id = planning
    for letter in "692":
        await tap_rank(club, ann, letter)
    assert "I will play 6 6, else 9, else 2." in newest(ann).text

    await club.move(bob, table_id, f"play {bob_plays}")

    assert f"Ann played {played}\n" in group.bot_messages[-1].text
    assert f"You played {played} (your plan)" in newest(ann).text
    assert f"Ann played {played}\n" in newest(bob).text


async def test_one_tap_takes_the_suggested_order_and_it_goes_on(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Plan: ")

    for rank in "58K":
        await club.move(bob, table_id, f"play {rank}")

    assert [entry.by for entry in await club.journal(table_id)].count("plan") == 3
    assert newest(ann).text.count("(your plan)") == 3


async def test_no_tap_on_a_plan_moves_a_button(club, planning):
    _, ann, _, _ = planning
    receipt = newest(ann)
    before = layout(receipt)

    for tap in ("Plan: ", "9", "9", "Q", "The plan is on", "Clear the plan", "6 6"):
        if tap in ("9", "Q"):
            await tap_rank(club, ann, tap)
        else:
            await club.tap(ann, receipt, tap)
        assert newest(ann) is receipt
        assert layout(receipt) == before


async def test_two_quick_taps_on_the_same_keyboard_both_count(club, planning):
    _, ann, _, _ = planning

    ann.tap(newest(ann), "9")
    ann.tap(newest(ann), "6 6")
    await club.settle()

    assert "I will play 9, else 6 6." in newest(ann).text
    assert newest(ann).find_button("① 9")


async def test_a_plan_that_does_not_fit_asks_even_a_routine_player_and_goes_on_after_the_answer(
    club, planning
):
    _, ann, bob, table_id = planning
    await club.set_profile(ann, asking="routine")
    await club.press(ann, "6 6")

    await club.move(bob, table_id, "play 8")

    assert "Nothing in your plan fits" in (await club.prompt(ann, table_id)).text
    await club.move(ann, table_id, "play 9")
    assert "I will play 6 6." in newest(ann).text


async def test_a_forced_move_is_foretold_and_the_plan_that_did_not_fit_is_mentioned(club):
    group, (ann, bob), table_id = await club.game(2, turns=3, asking="forced")
    await club.rig(table_id, [ann, bob], "4h 5h 6h", "Kc Ac 9c")
    await club.move(ann, table_id, "play 4")
    await club.press(ann, "Plan: ")
    assert "With no choice, I move for you." in newest(ann).text

    await club.move(bob, table_id, "play K")

    assert (
        "You picked up 2 cards (no choice, so I did it for you). Nothing in your plan fitted."
        in newest(ann).text
    )
    assert "plan" not in group.transcript() + newest(bob).text
    await club.press(ann, "Add to the plan: 4, K")
    assert newest(ann).find_button("④")
    assert "New, and not in the plan" not in newest(ann).text


async def test_a_plan_can_be_cleared_even_by_a_tap_that_a_planned_move_overtook(club, planning):
    _, ann, bob, table_id = planning
    await club.press(ann, "Plan: ")
    clear = newest(ann).find_button("Clear the plan").data
    await club.move(bob, table_id, "play 5")

    await club.tap_data(ann, newest(ann), clear)
    await club.move(bob, table_id, "play K")

    assert await club.prompt(ann, table_id)


async def test_a_plan_that_arrives_late_is_played_now_if_it_fits(club, planning):
    group, ann, bob, table_id = planning
    sixes, nine = (newest(ann).find_button(label).data for label in ("6 6", "9"))
    await club.move(bob, table_id, "play 8")

    assert "this turn is yours" in (await club.tap_data(ann, newest(ann), sixes)).text
    await club.tap_data(ann, newest(ann), nine)

    assert group.find("Ann played 9♥")


async def test_a_released_plan_button_still_plans_one_turn(club, planning):
    _, ann, bob, table_id = planning
    token = (await club.table(table_id)).seats[0].token

    await club.tap_data(ann, newest(ann), f"p:{table_id}:{token}:692")
    assert "On your next turn I will play 6 6, else 9, else 2." in newest(ann).text
    await club.move(bob, table_id, "play 5")
    await club.move(bob, table_id, "play 8")
    await club.wait(20 * MINUTE)

    assert [entry.by for entry in await club.journal(table_id)].count("plan") == 1
    assert await club.prompt(ann, table_id)


async def test_a_newcomer_meets_plans_after_three_turns(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h 5h 6h 8h", "4c 5c 6c 8c")
    offered = []

    for rank in "456":
        await club.move(ann, table_id, f"play {rank}")
        offered.append(bool(newest(ann).find_button("Plan: ")))
        await club.move(bob, table_id, f"play {rank}")

    assert offered == [False, False, True]


async def test_on_autopilot_a_plan_is_still_mentioned_and_can_be_cleared(club, planning):
    _, ann, _, _ = planning
    await club.press(ann, "Plan: ")
    await club.set_profile(ann, asking="autopilot")
    assert "Your plan comes first" in newest(ann).text

    await club.press(ann, "Clear the plan")

    assert "The stand-in plays for you." in newest(ann).text
