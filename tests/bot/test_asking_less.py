import pytest

from tests.club import MINUTE

BOB = "Ac Ad As / Qc"


async def after_bob_plays_an_eight(club, ann_holds, arguments="", bob_holds=BOB, idle=0, **profile):
    group, (ann, bob), table_id = await club.game(2, arguments)
    await club.set_profile(ann, **{"asking": "forced", **profile})
    await club.rig(table_id, [bob, ann], f"8c {bob_holds}", ann_holds)
    await club.wait(idle)
    await club.move(bob, table_id, "play 8")
    return group, ann, table_id


@pytest.mark.parametrize(("holds", "told"), [("4h 5h", "Ann picked up 1 card"), ("/4h 9h", "Ann played 9♥")])
async def test_a_forced_pickup_or_face_up_play_is_made_at_once_and_looks_ordinary(club, holds, told):
    group, ann, _ = await after_bob_plays_an_eight(club, holds)

    report = ann.chat.messages[-1]
    assert f"{told}\n" in group.bot_messages[-1].text
    assert "no choice" in report.text
    assert report.silent


@pytest.mark.parametrize("holds", ["4h 9h", "//9h Jh"])
async def test_a_forced_play_from_the_hand_or_a_flip_is_offered_silently_and_made_later(club, holds):
    _, ann, table_id = await after_bob_plays_an_eight(club, holds, idle=20 * MINUTE)

    await club.wait(4.5 * MINUTE)
    assert (await club.prompt(ann, table_id)).silent
    await club.wait(11 * MINUTE)
    assert not await club.prompt(ann, table_id)


@pytest.mark.parametrize(
    ("holds", "arguments", "asking"),
    [
        ("//9h", "", "routine"),
        ("9h 9d", "", "forced"),
        ("4h", "30m", "routine"),
        ("4h", "", "ask"),
        ("4h 2h Th", "", "routine"),
    ],
    ids=["the last flip", "one card or two", "live", "ask", "only wild cards"],
)
async def test_these_are_always_the_players_own(club, holds, arguments, asking):
    _, ann, table_id = await after_bob_plays_an_eight(club, holds, arguments, asking=asking)

    await club.wait(20 * MINUTE)

    assert not (await club.prompt(ann, table_id)).silent


async def test_routine_plays_all_of_the_lowest_ordinary_rank(club):
    group, _, _ = await after_bob_plays_an_eight(club, "2h 4h 9h 9d Kh", asking="routine")

    assert "Ann played 9♥ 9♦\n" in group.bot_messages[-1].text


async def test_routine_asks_once_the_next_player_has_no_hand(club):
    _, ann, table_id = await after_bob_plays_an_eight(club, "9h Kh", bob_holds="/Qc", asking="routine")

    assert await club.prompt(ann, table_id)


async def test_a_game_on_autopilot_comes_out_as_one_merged_log(club):
    group, people, table_id = await club.game(3, "fives")
    before = club.telegram.calls.count(chat=group)

    for person in people:
        person.tap_data(person.chat.bot_messages[0], "s:main:asking=autopilot")
    await club.settle()

    moves = (await club.table(table_id)).journal
    assert group.find(button="Rematch")
    assert moves > 60
    assert club.telegram.calls.count(chat=group) - before <= 4 + moves // 60
