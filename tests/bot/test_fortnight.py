"""A fortnight of twelve people in four zones, who do nothing but what the bot's messages put before them.

The host types /cup, /daily and, after the cup, /new. The keen open the bot when it rings, and everyone looks
in once a day. The two lazy ones do only that, and one person vanishes on the second day.

FORTNIGHT=folder writes each chat there, as its reader gets it, and the rings a day. That run is the whole
thing. To save time, the usual one has fewer and shorter games, and taps out only the first daily deal.
"""

import os
from collections import Counter
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from tests.bot.daily_deals import lay_in_deals, play_daily
from tests.club import DAY, HOUR, NAMES, button_for, table_of
from tgbot.sandbox.tapper import sensible_move

DAYS = 14
OFFSETS = (9, 2, 0, -5)
LAZY, VANISHES = ("Finn", "Kim"), "Hana"
ASK_FOR_REMINDERS = ("Finn", "Hana")
FOLDER = os.environ.get("FORTNIGHT")
TERMS, ROUNDS, NEW_GAME_ON = ("", 3, 9) if FOLDER else ("short", 2, 11)
# What someone taps when they see it in their private chat, besides a move.
OFFERS = ("⏩ Play for me", "Join", "Deal", "Rematch", "Play today's")


class Member:
    def __init__(self, club, group, person, place):
        self.club, self.group, self.person, self.name = club, group, person, person.name
        self.offset, self.looks_in_at = OFFSETS[place % 4], (9, 13, 19)[place % 3]
        self.read_at, self._tapped = club.now, set()

    def hour(self, time):
        return (datetime.fromtimestamp(time, UTC) + timedelta(hours=self.offset)).hour

    def sent(self, since):
        return [each for each in self.person.chat.all_messages if each.from_bot and each.sent_at > since]

    def rings(self, since):
        return [each for each in self.sent(since) if not each.silent]

    async def spend_an_hour(self, random):
        hour = self.hour(self.club.now)
        if hour == self.looks_in_at:
            await self._read_the_group(random)
        is_called = self.name not in LAZY and self.rings(self.read_at) and random.random() < 0.7
        if hour == self.looks_in_at or (is_called and 8 <= hour < 22):
            await self._read_the_bot(random)

    async def _read_the_group(self, random):
        feels_like_it = random.random() < (0.5 if FOLDER else 0.05) or not self.person.chat.find(
            "Daily deal, "
        )
        if feels_like_it and (ranking := self.group.find(button="Play today's")):
            await self.club.tap(self.person, ranking, "Play today's")

    async def _read_the_bot(self, random):
        """Only the last few messages are read."""
        chat = self.person.chat
        while choice := next(filter(None, map(self._choose, chat.messages[:-5:-1])), None):
            message, button = choice
            self._tapped.add((message, button.data))
            if "Daily deal" in message.text and button_for(message, "m") and self._may_hurry():
                level = random.choice(["easy", "normal"])
                await play_daily(self.club, self.person, level, table_id=table_of(message))
            else:
                await self.club.tap(self.person, message, button)
        self.read_at = self.club.now

    def _may_hurry(self):
        return not FOLDER and self.group.find("January: ")

    def _choose(self, message):
        offers = OFFERS + ("🔔 Remind me",) * (self.name in ASK_FOR_REMINDERS)
        offered = (b for row in message.buttons for b in row if b.data and b.text.startswith(offers))
        button = sensible_move(message) or next(offered, None)
        return (message, button) if button and (message, button.data) not in self._tapped else None


def write_out(group, members, began):
    Path(FOLDER, "group.txt").write_text(group.transcript(full=True), "utf-8")
    table = []
    for member in members:
        Path(FOLDER, f"{member.name}.txt").write_text(member.person.chat.transcript(full=True), "utf-8")
        rings = Counter((each.sent_at - began) // DAY for each in member.rings(began))
        days = " ".join(f"{rings[day]:2}" for day in range(DAYS))
        table.append(f"{member.name:5} UTC{member.offset:+} {rings.total() / DAYS:4.1f} a day: {days}\n")
    Path(FOLDER, "rings.txt").write_text("".join(table), "utf-8")


@pytest.mark.timeout(600)
async def test_they_finish_a_cup_play_the_daily_deal_and_go_on_and_nobody_is_woken(club):
    random, people = Random(3), await club.people([*NAMES, "Kim", "Lia"])
    group, host = await club.group(people), people[0]
    members = [Member(club, group, person, place) for place, person in enumerate(people)]
    for member in members:
        await club.set_profile(member.person, zone=f"UTC{member.offset:+03}:00")
    group.promote_bot(can_pin_messages=True)
    await lay_in_deals(club, DAYS + 2)
    await club.wait_until("2027-01-11 13:00")  # when all four zones are awake
    (signup,) = await club.say(host, f"/cup {TERMS} {ROUNDS} rounds Winter Cup", group)
    for person in people[1:]:
        await club.tap(person, signup, "Join")
    await club.tap(host, signup, "Start the cup")
    await club.say(host, "/daily", group)
    began, lobby = club.now, None

    for hour in range(DAYS * 24):
        await club.wait(began + hour * HOUR - club.now)
        for member in random.sample(members, len(members)):
            if member.name != VANISHES or hour < 30:
                await member.spend_an_hour(random)
        if (
            not lobby
            and hour >= NEW_GAME_ON * 24
            and members[0].hour(club.now) == 22
            and group.find("is the champion")
        ):
            players = [each for each in people if each.name != VANISHES] if FOLDER else people[:3]
            lobby = await club.lobby(group, players, TERMS)
            await club.tap(host, lobby, "Deal")

    if FOLDER:
        write_out(group, members, began)
    posts = [message for message in group.all_messages if message.from_bot]
    assert all(message.silent for message in posts)
    assert sum("is the champion" in message.text and bool(message.photo) for message in posts) == 1
    assert len(group.pinned) == 1

    rankings = [message for message in posts if message.text.startswith("🗓")]
    assert len({message.text.splitlines()[0] for message in rankings}) == len(rankings) >= DAYS
    assert all(member.name in rankings[-2].text for member in members)

    results = [message.sent_at for message in posts if message.find_button("Rematch")]
    deals = [message.sent_at for message in posts if "The cards are dealt" in message.text]
    assert len(deals) > 1 and results
    for result in (result for result in results if result < club.now - DAY):
        assert any(result < deal < result + 3 * DAY for deal in deals)

    for member in members:
        assert member.person.chat.find("the champion"), member.name
        assert all(8 <= member.hour(each.sent_at) < 23 for each in member.sent(began)), member.name
