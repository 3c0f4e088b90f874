import re
from itertools import cycle

import pytest

from tests.club import DAY, HOUR, MINUTE, at
from tests.runtime.test_backup import back_up, restore

HANDS = ("4c 5c 6c 8c", "4d 5d 6d 8d")


def times_in(message):
    return [int(time) for time in re.findall(r'unix="(\d+)"', message.html)]


async def pinned_game(club, *hands, **profile):
    people = await club.people(2, **{"asking": "ask", "zone": "UTC+00:00", **profile})
    group = await club.group(people)
    group.promote_bot(can_pin_messages=True)
    await club.settle()
    table_id = await club.deal(group, people)
    await club.rig(table_id, people, *(hands or HANDS))
    await club.wait(MINUTE)
    (board,) = group.pinned
    return group, people, table_id, board


async def test_a_pinned_board_follows_the_game_in_silence_and_outlives_it(club):
    group, (ann, bob), table_id, board = await pinned_game(club)
    assert "Waiting for Ann" in board.text
    assert times_in(board)[-1] == int((await club.table(table_id)).seats[0].wait.expires)

    await club.move(ann, table_id, "play 4")
    await club.wait(MINUTE)
    assert "Waiting for Bob" in board.text
    assert "4♦" in (await club.tap(bob, board, "My hand")).text
    await club.tap(ann, board, "Nudge")
    assert "👋" in (await club.prompt(bob, table_id)).text

    await club.play(table_id, [ann, bob])
    await club.wait(MINUTE)
    assert board.text == "No game is running here."
    await club.tap(ann, board, "New game")
    await club.wait(MINUTE)
    await club.tap(bob, board, "Join")
    await club.wait(MINUTE)
    assert board.text == "Waiting for the deal\nAnn, Bob"
    assert list(group.pinned) == [board]
    assert all(message.silent for message in group.bot_messages)


async def test_the_board_says_who_is_asleep_or_away_for_as_long_as_it_is_so(club):
    _, (ann, _), _, board = await pinned_game(club)
    await club.set_profile(ann, quiet=(14 * 60, 16 * 60))
    await club.wait(3 * HOUR)
    assert "Asleep until" in board.text
    assert at("2027-01-11 16:00") in times_in(board)

    await club.wait(HOUR + MINUTE)
    assert "Asleep" not in board.text

    await club.say(ann, "/away 1d")
    await club.press(ann, "Stop my clocks")
    await club.wait(MINUTE)
    assert "Away until" in board.text
    await club.wait(DAY)
    assert "Away" not in board.text


async def test_a_forced_move_looks_like_any_other(club):
    shown = []
    for hand in ("4d 8d 9d", "4d 4h 8d"):
        _, (ann, _), table_id, board = await pinned_game(club, "6c 4c 4s", hand, asking="forced")
        await club.wait(HOUR)
        await club.move(ann, table_id, "play 6")
        await club.wait(MINUTE)
        asked, until = times_in(board)
        wait = (await club.table(table_id)).seats[1].wait
        shown.append((re.sub(r"\d", "", board.text), round((until - asked) / MINUTE), bool(wait.move_at)))

    (*free, is_forced), (*forced, is_forced_too) = shown
    assert (is_forced, is_forced_too) == (False, True)
    assert sorted(free[0].split()) == sorted(forced[0].split())
    assert free[1] == forced[1]


@pytest.mark.parametrize("later", [HOUR, 3 * DAY])
async def test_without_the_right_to_pin_it_is_a_dated_snapshot_that_comes_down(troubled_club, later):
    club = troubled_club
    group, (ann, bob), table_id = await club.game(2, "none")
    await club.rig(table_id, [ann, bob], *HANDS)
    for _ in range(5):
        await club.say(ann, "/games", group)
    await club.wait(MINUTE)
    (first,) = [message for message in group.bot_messages if message.find_button("Nudge")]
    await club.move(ann, table_id, "play 4")
    await club.wait(later)
    assert "Waiting for Ann" in first.text and "As of" in first.text

    await club.say(bob, "/games", group)
    await club.wait(MINUTE)

    (second,) = [message for message in group.bot_messages if message.find_button("Nudge")]
    assert second is group.messages[-1] and "Waiting for Bob" in second.text
    assert first not in group.messages if later == HOUR else first.text == "Continued below ↓"

    group.promote_bot(can_pin_messages=True)
    await club.wait(MINUTE)
    await club.settle()
    assert list(group.pinned) == [second] and "As of" not in second.text


async def test_each_topic_has_a_board_of_its_own(club):
    people = await club.people(4)
    group = await club.group(people, kind="forum")
    group.promote_bot(can_pin_messages=True)
    for name, pair in (("One", people[:2]), ("Two", people[2:])):
        await club.lobby(group.topic(name), pair)
        await club.wait(MINUTE)

    assert sorted(board.text.split("\n")[1] for board in group.pinned) == ["Ann, Bob", "Cleo, Dan"]


async def test_rights_that_come_just_after_the_bot_was_added_are_used(club):
    people = await club.people(2)
    group = club.telegram.group("Friday Club", *people, kind="supergroup")
    group.add_bot()
    group.promote_bot(can_pin_messages=True)
    await club.wait(MINUTE)

    await club.deal(group, people)
    await club.wait(MINUTE)

    (board,) = group.pinned
    assert "Waiting for" in board.text


async def test_games_brings_a_copy_and_leaves_the_pinned_board_alone(club):
    group, (ann, _), _, board = await pinned_game(club)

    for _ in range(3):
        await club.say(ann, "/games", group)
        await club.wait(MINUTE)

    assert club.telegram.calls.count("pinChatMessage") == 1
    assert [message for message in group.bot_messages if message.find_button("Nudge")] == [
        board,
        group.messages[-1],
    ]
    assert "Waiting for Ann" in group.messages[-1].text


@pytest.mark.parametrize("how", ["demoted", "removed", "restored"])
async def test_one_living_board_is_pinned_after_trouble(troubled_club, how, tmp_path):
    club = troubled_club
    people = ann, bob = await club.people(2, asking="ask")
    group = await club.group(people)
    await club.deal(group, people, "none")
    await back_up(club, tmp_path / "file")
    group.promote_bot(can_pin_messages=True)
    await club.wait(MINUTE)
    await club.wait(2 * DAY if how == "demoted" else MINUTE)

    if how == "restored":
        await club.redis.flushdb()
        await club.outage(60)
        await restore(club, tmp_path / "file")
    elif how == "removed":
        group.remove_bot()
        await club.settle()
        group.add_bot()
    else:
        group.demote_bot()
    await club.wait(MINUTE)
    await club.say(ann, "/games", group)
    group.promote_bot(can_pin_messages=True)
    await club.say(bob, "/new 60s", group)
    await club.wait(MINUTE)

    (board,) = group.pinned
    assert "Waiting for the deal\nBob" in board.text
    assert "As of" not in board.text


@pytest.mark.parametrize("reported", ["first", None])
async def test_rights_that_come_before_the_upgrade_are_used(club, reported):
    people = await club.people(2)
    group = await club.group(people, kind="group")

    group.migrate(my_chat_member=reported, can_pin_messages=True)
    await club.settle()
    await club.lobby(group, people)
    await club.wait(MINUTE)

    assert len(group.pinned) == 1


async def test_an_error_that_is_not_about_rights_leaves_pinning_on(troubled_club):
    club = troubled_club
    people = await club.people(2)
    group = await club.group(people)
    group.promote_bot(can_pin_messages=True)
    club.telegram.faults.add(
        400, "pinChatMessage", description="Bad Request: message to pin not found", times=1
    )

    await club.lobby(group, people)
    await club.wait(MINUTE)

    (board,) = group.pinned
    assert "As of" not in board.text


async def test_the_board_does_not_list_someone_who_has_left(troubled_club):
    club = troubled_club
    group, (ann, _, cleo), table_id = await club.game(3)
    await club.tap_data(cleo, cleo.chat.bot_messages[-1], f"resign:{table_id}:{cleo.id}")

    await club.say(ann, "/games", group)

    board = group.find(button="Nudge")
    assert "Bob" in board.text and "Cleo" not in board.text
    assert "If an admin lets me pin" in board.text


@pytest.mark.parametrize("moves", [["4"], ["4", "5", "6"]])
async def test_the_board_comes_back_after_last_edits_whose_outcome_is_unknown(troubled_club, moves):
    club, faults = troubled_club, troubled_club.telegram.faults
    hand = " ".join(f"{rank}c" for rank in moves[::2])
    group, people, table_id, _board = await pinned_game(club, hand, "5d 8d")

    def is_board(call):
        return any(call.params.integer("message_id") == board.id for board in group.pinned)

    with (
        faults.add(502, "deleteMessages", chat=group),  # so that old copies pile up
        faults.add(502, "editMessageText", chat=group, when=is_board) as edits,
    ):
        for person, rank in zip(cycle(people), moves):
            await club.move(person, table_id, f"play {rank}")
            await club.wait(MINUTE)
    await club.wait(5 * MINUTE)

    assert edits.hits == len(moves)
    (board,) = group.pinned
    assert "No game is running" in board.text
