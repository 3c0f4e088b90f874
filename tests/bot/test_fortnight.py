"""A fortnight in a busy group of twelve, who do nothing but what the bot's messages put before them.

FORTNIGHT=folder writes each chat there, as its reader gets it.
"""

import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.club import DAY, HOUR, NAMES
from tgbot.sandbox.tapper import sensible_move

OFFSETS = (9, 2, 0, -5)
# What someone taps when they see it in their private chat, besides a move.
OFFERS = ("Plan:", "Join", "Deal", "Rematch")


class Member:
    def __init__(self, person, offset):
        self.person, self.offset, self._tapped = person, offset, set()

    def is_asleep(self, time):
        return not 8 <= (datetime.fromtimestamp(time, UTC) + timedelta(hours=self.offset)).hour < 23

    async def look(self, club):
        """Only the last few messages are read."""
        while choice := next(filter(None, map(self._choose, self.person.chat.messages[:-4:-1])), None):
            self._tapped.add((choice[0], choice[1].data))
            await club.tap(self.person, *choice)

    def _choose(self, message):
        offered = (b for row in message.buttons for b in row if b.data and b.text.startswith(OFFERS))
        button = sensible_move(message) or next(offered, None)
        return (message, button) if button and (message, button.data) not in self._tapped else None


def write_out(chats):
    if folder := os.environ.get("FORTNIGHT"):
        for name, chat in chats.items():
            Path(folder, f"{name}.txt").write_text(chat.transcript(full=True), "utf-8")


@pytest.mark.timeout(600)
async def test_each_result_leads_to_the_next_deal_and_nobody_is_woken(club):
    random, began = Random(3), club.now
    people = await club.people([*NAMES, "Kim", "Lia"])
    members = [Member(person, OFFSETS[place % 4]) for place, person in enumerate(people)]
    for member in members:
        await club.set_profile(member.person, zone=f"UTC{member.offset:+03}:00")
    group = await club.group(people)
    group.promote_bot(can_pin_messages=True)
    await club.tap(people[0], await club.lobby(group, people), "Deal")
    vanishes, settled = members[5], club.now + HOUR

    while club.now < began + 14 * DAY:
        await club.wait(2 * HOUR)
        for member in random.sample(members, 9):
            if not member.is_asleep(club.now + 20 * 60) and not member.is_asleep(club.now):
                member.person.say("Any news?", group)
                if member is not vanishes or club.now < began + DAY:
                    await member.look(club)

    write_out({"group": group, **{person.name: person.chat for person in people}})
    posts = [message for message in group.all_messages if message.from_bot]
    results = [message.sent_at for message in posts if message.find_button("Rematch")]
    deals = [message.sent_at for message in posts if "The cards are dealt" in message.text]
    assert len(results) >= 5
    for result in (result for result in results if result < club.now - 3 * DAY):
        assert any(result < deal < result + 3 * DAY for deal in deals)
    assert all(message.silent for message in posts)
    assert len(group.pinned) == 1
    for member in members:
        sent = [m.sent_at for m in member.person.chat.all_messages if m.from_bot and m.sent_at > settled]
        assert sent and not any(map(member.is_asleep, sent)), member.person.name
