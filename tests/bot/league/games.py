"""Games that end in one move, and many results without the games."""

from core.cards import parse_cards
from core.position import Position, Seat
from tgbot.actions.league.results import keep_result
from tgbot.model.group import Group
from tgbot.model.home import Home
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table

HANDS = ["5h", "5c 6c", "5d 6d 7d", "5s 6s 7s 8s"]


async def friends(club, names=3, **how):
    people = await club.people(names, asking="ask")
    return await club.group(people, **how), people


async def win(club, table_id, people, *seats):
    await club.rig(table_id, people, "4h", *seats)
    await club.move(people[0], table_id, "play 4")


async def finish(club, group, *order):
    """A game that these people finish in this order. Returns its id."""
    table_id = await club.deal(group, order)
    await win(club, table_id, order, *HANDS[: len(order) - 1])
    return table_id


def count(work, chat, table_id, users):
    """The result of a game that these users finished in this order, in a group or with `chat` 0 in none."""
    group = work.group(chat) if chat else Group(0)
    known = {player.id for player in work.players(users)}
    for user in set(users) - known:
        work.add(Player(user, Profile("Alex")))
    home = Home("group", chat) if chat else Home("invitation")
    table = Table(table_id, home, 1, group.style, group.rules, None, work.now, stage="finished")
    table.seats = [TableSeat(user, Profile()) for user in users]
    cards = tuple(Seat(parse_cards("2h 3h 4h 5h 6h 7h 8h")[:place]) for place in range(len(users)))
    table.position = Position(group.rules, cards, phase="over", out=(0,))
    keep_result(work, table)


async def count_many(club, chat, orders, name="game"):
    for number, users in enumerate(orders):
        await club.worker.service.run(lambda work, n=number, u=users: count(work, chat, f"{name}{n}x", u))


async def season_text(club, group, person):
    await club.say(person, "/history", group)
    page = group.bot_messages[-1]
    await club.tap(person, page, "Seasons")
    return page.text


async def forget(club, person):
    await club.say(person, "/forget")
    await club.press(person, "Delete my data")


async def traces_of(club, person):
    """The keys that hold their name or id. Pacing is left out, since it expires within a minute or so."""
    traces = (person.name.encode(), str(person.id).encode(), person.id.to_bytes(8, "big"))
    stored = {
        key: key + await club.redis.dump(key) for key in await club.redis.keys() if b":pace:" not in key
    }
    return [key for key, value in stored.items() if any(trace in value for trace in traces)]
