"""Whole games through the bot: no chat is ever shown a card that its readers could not have seen."""

import re
from collections import defaultdict

import pytest

from core.cards import show_card
from core.engine import apply
from core.moves import Draw, Flip, Resign, parse_move
from tests.club import HOUR

CARD = re.compile("(?:10|[2-9JQKA])[♥♦♠♣]")
# Why a move was made gives the hand away, so only its own player is told.
REASON = re.compile(
    r"^(?!.*\b[Yy]ou (?:played|picked|flipped|drew|stacked|are|snap)).*\((?:your plan|no choice|routine)",
    re.M,
)


def hidden(position):
    return {*position.stock, *(card for seat in position.seats for card in seat.hand + seat.down)}


def cards_seen(start, journal):
    """By seat, and under None by everyone. Worked out from the positions, since events are under test."""
    seen, position = defaultdict(set), start
    for entry in [None, *(entry for entry in journal if entry.move)]:
        if entry:
            move, before = parse_move(entry.move), position
            position, _ = apply(before, entry.seat, move)
            if isinstance(move, Flip):
                seen[None].add(before.seats[entry.seat].down[move.index])
            elif isinstance(move, Draw):
                seen[None].add(before.stock[0])
            elif before.phase == "play" and not isinstance(move, Resign):
                seen[None] |= hidden(before) - hidden(position)
        for index, seat in enumerate(position.seats):
            seen[index] |= {*seat.hand, *seat.up}
            seen[None] |= {*seat.up} if position.phase != "swap" else set()
    return {reader: set(map(show_card, cards | seen[None])) for reader, cards in seen.items()}


class Watcher:
    def __init__(self, club, table_id, people, group=None):
        self._club, self._table_id, self._people, self._group = club, table_id, people, group
        self._read = defaultdict(int)
        self.cards_checked = 0

    async def check(self):
        table = await self._club.table(self._table_id)
        seen = cards_seen(table.start, await self._club.journal(self._table_id))
        readers = {person.chat: table.seat_of(person.id) for person in self._people}
        for chat, reader in (readers | ({self._group: None} if self._group else {})).items():
            for message in (message for message in chat.all_messages if message.from_bot):
                for version in message.history[self._read[message] :]:
                    labels = [button.text for row in version.buttons for button in row]
                    named = CARD.findall(" ".join([version.text, *labels]))
                    assert set(named) <= seen[reader], version.text
                    assert not REASON.search(version.text), version.text
                    self.cards_checked += len(named)
                self._read[message] = len(message.history)

    async def play(self, moves=1000):
        """With a timeout now and then, so that the stand-in's moves are told too."""
        for move in range(moves):
            if (await self._club.table(self._table_id)).stage != "playing":
                break
            await (
                self._club.wait(7 * HOUR)
                if move % 15 == 1
                else self._club.play(self._table_id, self._people, 1)
            )
            await self.check()


@pytest.mark.parametrize(("preset", "asking"), [("sevens", "forced"), ("fives", "routine")])
async def test_a_game_in_a_group_shows_nobody_a_hidden_card(club, preset, asking):
    people = await club.people(3, asking=asking)
    group = await club.group(people)
    group.promote_bot(can_pin_messages=True)
    watcher = Watcher(club, await club.deal(group, people, preset), people, group)

    await watcher.play(moves=1)
    for command in ("/table", "/hand"):
        await club.say(people[0], command, group)
        await club.say(people[1], command)
    await watcher.check()
    await watcher.play()

    assert group.find(button="Rematch")
    assert watcher.cards_checked > 200
