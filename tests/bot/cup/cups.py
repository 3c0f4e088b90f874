"""Setting up a cup, and getting its games over with."""

from typing import NamedTuple

from core.cards import parse_cards
from core.moves import parse_move
from core.position import Position, Seat
from tests.club import NAMES, Club, button_for
from tgbot.actions.actor import Actor
from tgbot.actions.play import moves
from tgbot.model.cup import Cup
from tgbot.sandbox import Group

_HANDS = ("4h", "5h 6h", "5s 6s 8s", "5d 6d 8d 9d", "5c 6c 8c 9c Jc")
BREAK = 25  # seconds: enough for the next round to be dealt


class Event(NamedTuple):
    club: Club
    group: Group
    people: list
    id: str

    @property
    def message(self):
        """The group's one message for the cup."""
        return next(m for m in reversed(self.group.bot_messages) if m.text.startswith("🏆") and not m.photo)

    async def cup(self):
        return await self.club.worker.service.read(lambda work: work.get(Cup, self.id))

    async def tables(self):
        return [await self.club.table(each) for each in (await self.cup()).running_tables]

    async def seated(self):
        return sorted(user for table in await self.tables() for user in table.users)

    async def tap(self, person, label):
        answer = await self.club.tap(person, self.message, label)
        await self.club.settle(patience=60)
        return answer.text

    async def start(self):
        assert not await self.tap(self.people[0], "Start the cup")

    async def finish(self, table):
        """With one move, in the order in which its people are listed."""

        def rig_and_win(work):
            rigged, order = work.table(table.id), sorted(table.users)
            seats = tuple(Seat(parse_cards(_HANDS[order.index(user)]), b"", b"") for user in table.users)
            winner = rigged.seat_of(order[0])
            rigged.start = rigged.position = Position(rigged.game.rules, seats, b"", b"", "play", winner)
            moves.move(work, Actor(order[0]), table.id, rigged.seats[winner].token, parse_move("play 4"))

        await self.club.worker.service.run(rig_and_win)

    async def play_round(self):
        for table in await self.tables():
            await self.finish(table)
        await self.club.settle()
        await self.club.wait(BREAK)
        await self.club.settle(patience=60)


async def sign_up(club, count, arguments="Winter Cup", kind="supergroup", **profile):
    people = await club.people([*NAMES, *(f"Player {n}" for n in range(11, 50))][:count], **profile)
    group = await club.group(people, kind=kind)
    (message,) = await club.say(people[0], f"/cup {arguments}", group)
    for person in people[1:]:
        person.tap(message, "Join")
        await club.handle_updates()
    await club.settle(patience=60)
    return Event(club, group, people, button_for(message, "cupin").data.split(":")[1])


async def begun(club, count, arguments="Winter Cup", **how):
    event = await sign_up(club, count, arguments, **how)
    await event.start()
    return event
