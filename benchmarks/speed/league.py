"""Whether a group's commands get dearer with 10,000 finished games and 5,000 members."""

import time
from functools import partial
from random import Random

from benchmarks.speed.figures import at_most
from benchmarks.speed.rig import Cost, open_rig
from core.cards import parse_cards
from core.position import Position, Seat
from tgbot.model.events import GameFinished
from tgbot.model.group import Group
from tgbot.model.home import Home
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.service import Service
from tgbot.store.documents import Documents

_FEW = 10  # games, and members
_TIMES = 40  # commands a round


async def measure(size):
    games = size.stored_games[1] // 10
    async with open_rig() as rig:
        parties = await rig.parties(2)
        service = Service(Documents(rig.redis), time.time, Random(0))
        await service.run(partial(_play_on, parties[0], _FEW, _FEW, 10_000_000))
        await service.run(partial(_play_on, parties[1], games, games // 2, 20_000_000))
        jobs = {f"`{name}`": partial(_ask, name) for name in ("/league", "/history", "/stats", "/help")}
        jobs["a move, deals and results included"] = partial(_move, rig)
        for name, job in jobs.items():
            for party in parties:
                await job(party)  # to warm up
            rounds = [[await rig.cost(job(party)) for party in parties] for _ in range(size.rounds)]
            few, many = map(Cost.mean, zip(*rounds, strict=True))
            measured = f"CPU for {name}, {games:,} games and {games // 2:,} members against ten of each"
            figure = at_most(measured, many.total / few.total if few.total else float("nan"), 1.5)
            yield figure._replace(value=f"{figure.value} ({many} against {few})")


def count_game(work, chat, table_id, users):
    """The result of a game that these users finished in this order, in a group or, with `chat` 0, in none."""
    group = work.group(chat) if chat else Group(0)
    for user in set(users) - {player.id for player in work.players(users)}:
        work.add(Player(user, Profile("Alex")))
    home = Home("group", chat) if chat else Home("invitation")
    table = Table(table_id, home, 1, group.style, Terms(group.rules, None), work.now, stage="finished")
    table.seats = [TableSeat(user, Profile()) for user in users]
    cards = tuple(Seat(parse_cards("2h 3h 4h 5h 6h 7h 8h")[:place]) for place in range(len(users)))
    table.position = Position(group.rules, cards, phase="over", out=(0,))
    work.tell(GameFinished(table))


class _NothingElse:
    """Spares the seeding a trip to Redis for each document that does not exist yet."""

    def read(self, keys):
        return [None] * len(keys)


def _play_on(party, games, members, first_id, work):
    """Everyone plays, and all but the party are called Alex."""
    users = [player.id for player in work.players(person.id for person in party.people)]
    users += range(first_id, first_id + members - len(users))
    work.group(party.group.id)
    work.source, random = _NothingElse(), Random(0)
    for number in range(games):
        seated = list(dict.fromkeys([users[number % members], *random.sample(users, 4)]))[:4]
        count_game(work, party.group.id, f"{first_id + number}x", random.sample(seated, 4))


async def _ask(command, party):
    for number in range(_TIMES):
        await party.say(party.people[number % len(party.people)], command, party.group)
    return _TIMES


async def _move(rig, party):
    for _ in range(_TIMES):
        await (party.deal() if party.over else party.move())
        await rig.rest()
    return _TIMES
