"""At a table by invitation, the private messages are all the log there is."""

import re

import pytest

from core.cards import pack, parse_cards, write_cards
from core.events import Played
from tests.bot.test_play_a_friend import dealt_table
from tgbot.chat.state.tables import show_seat
from tgbot.model.journal import Entry

EVERY_RANK = " ".join(rank + suit for rank in "45689JQK" for suit in "hd")
TO_FOLLOW = " ".join(rank + suit for rank in "45689JQK" for suit in "sc")


async def left_to_the_stand_ins(club, *seats, arguments="", **profile):
    """Ann's last card goes first. The others are played for, and so go on without a prompt."""
    ann, *others = people = await club.people(len(seats), asking="ask", **profile)
    table_id = await dealt_table(club, people, arguments)
    await club.rig(table_id, people, *seats)
    for person in others:
        await club.set_profile(person, asking="autopilot")
    return ann, table_id


def moves_in(message):
    return len(re.findall(r"(?:Bob|Cleo|Dan) (?:played|picked up|flipped)", message.text))


async def others_moves(club, table_id):
    return sum(bool(entry.move) and entry.seat != 0 for entry in await club.journal(table_id))


async def test_a_short_result_is_the_charts_caption(club):
    ann, table_id = await left_to_the_stand_ins(club, "4h", "5s 6s")

    await club.move(ann, table_id, "play 4")

    result = ann.chat.messages[-1]
    assert result.photo
    assert result.find_button("Rematch")


@pytest.mark.parametrize("pictures", [False, True])
async def test_someone_who_is_out_gets_the_chart_and_has_the_whole_story_a_tap_away(club, pictures):
    seats = "4c", *(f"{hand} / {up}" for hand, up in [(EVERY_RANK, "Ah 2h 3h"), (TO_FOLLOW, "As 2s 3s")])
    ann, table_id = await left_to_the_stand_ins(
        club, *seats, seats[1], arguments="classic", pictures=pictures
    )

    await club.move(ann, table_id, "play 4")
    await club.wait(60)

    assert moves_in(ann.chat.messages[-1]) <= 6
    await club.press(ann, "All moves")
    story, result = ann.chat.messages[-2:]
    assert result.photo
    assert result.find_button("Rematch")
    assert moves_in(story) == await others_moves(club, table_id) > 12


async def test_a_prompt_counts_the_earlier_moves_and_a_story_too_long_for_a_message_is_cut(club):
    ann, table_id = await left_to_the_stand_ins(club, write_cards(pack(2, False)), "5s 6s")
    cards = parse_cards("9h 9d 9s")

    def play_on(work):
        table = work.table(table_id)
        work.record(table, Entry(0, "play 999", "plan", [Played(0, cards, "hand")]))
        for _ in range(190):
            work.record(table, Entry(1, "play 999", "timeout", [Played(1, cards, "hand")]))
        show_seat(work, table, 0)

    await club.worker.service.run(play_on)
    await club.settle()

    prompt = await club.prompt(ann, table_id)
    assert "\n186 earlier moves, 1 made for you\n" in prompt.text
    assert moves_in(prompt) == 5
    await club.press(ann, "All moves")
    assert ann.chat.messages[-2].text.startswith("Ann & Bob\n…\n")
    assert len(ann.chat.messages[-2].text) > 3500
