"""Whole visits, compared with transcripts that can be read. UPDATE_TRANSCRIPTS=1 rewrites them."""

import os
import re
from pathlib import Path

import pytest

from tests.club import HOUR

FOLDER = Path(__file__).with_name("transcripts")
CASTS = {"en": ("Friday Club", "Mia", "Nikos", "Ken"), "el": ("Η παρέα", "Ελένη", "Νίκος", "Μάνος")}
NOT_TRANSLATED = {
    "Shithead",
    "Palace",
    "Shed",
    "Karma",
    "Telegram",
    "bot",
    "online",
    "edited",
    "photo",
    "joined",
    "the",
    "group",
}


@pytest.mark.parametrize(("code", "preset"), [("en", "sevens"), ("el", "fives")])
async def test_a_visit_reads_as_it_did(club, code, preset):
    title, *names = CASTS[code]
    first, *_ = people = [club.telegram.person(name, language_code=code) for name in names]
    for person in people:
        person.start()
    group = await club.group(people, title)
    table_id = await club.deal(group, people, preset)
    for person in people:
        await club.say(person, "/timezone Athens")
    for person in people[1:]:  # their chats are not read, and drawing is slow
        await club.set_profile(person, pictures=False)
    await club.play(table_id, people, moves=12)
    await club.wait(7 * HOUR)
    for command in ("/help", "/rules", "/nudge", "/table"):
        await club.say(first, command, group)
    for command in ("/help", "/games", "/settings", "/away 3d", "/privacy"):
        await club.say(first, command)
    await club.play(table_id, people)
    await club.say(first, "/stats", group)

    transcript = (
        f"===== {title} =====\n\n{group.transcript()}\n===== {first.name} =====\n\n{first.chat.transcript()}"
    )
    path = FOLDER / f"{preset}.{code}.txt"
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        path.write_text(transcript, "utf-8")
    assert transcript == path.read_text("utf-8")
    if code != "en":
        without_commands = re.sub(r"/\w+(@\w+)?( Athens| fives)?|@\w+", "", transcript)
        assert set(re.findall(r"[A-Za-z]{3,}", without_commands)) <= NOT_TRANSLATED | {"UTC"}
