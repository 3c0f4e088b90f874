"""Whole games through the bot: no chat is ever shown a card that its readers could not have seen."""

import re
from collections import defaultdict

import pytest

from core.cards import show_card
from core.engine import apply
from core.moves import Draw, Flip, Resign, parse_move
from tests.club import DAY, HOUR, button_for, table_of

CARD = re.compile("(?:10|[2-9JQKA])[♥♦♠♣]")
# Why a move was made gives the hand away, so only its own player is told.
REASON = re.compile(
    r"^(?!.*\b[Yy]ou (?:played|picked|flipped|drew|stacked|are|snap))"
    r".*\((?:your plan|no choice|routine,|Brisk,)",
    re.M,
)


def hidden(position):
    return {*position.stock, *(card for seat in position.seats for card in seat.hand + seat.down)}


def holder(table, index, era):
    earlier = (each.user for each in table.takeovers[era:] if each.seat == index)
    return next(earlier, table.seats[index].user) or "a computer"


def cards_seen(table, journal):
    """By user, and under None by everyone. Worked out from the positions, since events are under test."""
    seen, position = defaultdict(set), table.start
    for entry in journal:
        if entry.move:
            move, before = parse_move(entry.move), position
            position, _ = apply(before, entry.seat, move)
            if isinstance(move, Flip):
                seen[None].add(before.seats[entry.seat].down[move.index])
            elif isinstance(move, Draw):
                seen[None].add(before.stock[0])
            elif before.phase == "play" and not isinstance(move, Resign):
                seen[None] |= hidden(before) - hidden(position)
        for index, seat in enumerate(position.seats):
            seen[holder(table, index, entry.era)] |= {*seat.hand, *seat.up}
            seen[None] |= {*seat.up} if position.phase != "swap" else set()
    return {reader: set(map(show_card, cards | seen[None])) for reader, cards in seen.items()}


class Watcher:
    def __init__(self, club, table_id, people, group=None):
        self._club, self._table_id, self._people, self._group = club, table_id, people, group
        self._read = defaultdict(int)
        self.cards_checked = 0

    async def check(self):
        table = await self._club.table(self._table_id)
        seen = cards_seen(table, await self._club.journal(self._table_id))
        readers = {person.chat: person.id for person in self._people}
        for chat, reader in (readers | ({self._group: None} if self._group else {})).items():
            for message in (message for message in chat.all_messages if message.from_bot):
                for version in message.history[self._read[message] :]:
                    labels = [button.text for row in version.buttons for button in row]
                    named = CARD.findall(" ".join([version.text, *labels]))
                    assert set(named) <= seen.get(reader, seen[None]), version.text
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


async def test_a_game_by_invitation_shows_nobody_a_hidden_card(club):
    host, *guests = people = await club.people(3, asking="routine")
    await club.say(host, "/new")
    lobby = host.chat.find(button="Deal")
    watcher = Watcher(club, table_of(lobby), people)
    for guest in guests:
        guest.open_link(lobby)
    await club.settle()
    await club.press(host, "Deal")

    await watcher.play()

    assert all(person.chat.find(button="Rematch") for person in people)
    assert watcher.cards_checked > 200


async def test_a_takeover_shows_the_hand_to_its_new_holder_alone_and_only_from_then_on(club):
    ann, bob, cleo, dan = people = await club.people(4, asking="routine")
    group = await club.group(people)
    lobby = await club.lobby(group, [ann, bob], "7d")
    table_id = table_of(lobby)
    await club.tap_data(ann, lobby, f"bot:{table_id}:easy")
    await club.tap(ann, lobby, "Deal")
    watcher = Watcher(club, table_id, people, group)
    while not (table := await club.table(table_id)).seats[table.seat_of(bob.id)].on_autopilot:
        is_asked = table.seats[table.seat_of(ann.id)].wait
        await (club.play(table_id, [ann], 1) if is_asked else club.wait(7 * DAY + 1))
    await club.wait(DAY)

    await club.say(cleo, "/join", group)
    await club.press(cleo, "Take over from Bob", group)
    await club.press(dan, "Take over from 🤖 Easy", group)
    await watcher.check()
    await club.press(ann, "Let Cleo play")
    for person in people:
        await club.say(person, "/hand")
        log = next(message for message in reversed(group.messages) if button_for(message, "peek"))
        peek = await club.tap(person, log, "My hand")
        table = await club.table(table_id)
        seat = table.seat_of(person.id)
        hand = b"" if seat is None else table.game.seats[seat].hand
        assert CARD.findall(peek.text) == list(map(show_card, hand))
    await watcher.play(moves=30)

    assert len((await club.table(table_id)).takeovers) == 2
    assert watcher.cards_checked > 200
