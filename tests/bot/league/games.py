"""Games that end in one move, and many results without the games."""

from functools import partial

from benchmarks.speed.league import count_game
from tgbot.model.journal import Entry
from tgbot.store import codec, keys

HANDS = ["5h", "5c 6c", "5d 6d 7d", "5s 6s 7s 8s"]


async def friends(club, names=3, **how):
    people = await club.people(names, asking="ask")
    return await club.group(people, **how), people


async def rig(club, table_id, people, *seats):
    """Without the swaps that were made by themselves, so that the record still replays."""
    for index, entry in enumerate(await club.journal(table_id)):
        if entry.move:
            await club.redis.lset(keys.journal(table_id), index, codec.write_entry(Entry()))
    await club.rig(table_id, people, *seats)


async def win(club, table_id, people, *seats):
    await rig(club, table_id, people, "4h", *seats)
    await club.move(people[0], table_id, "play 4")


async def finish(club, group, *order):
    """A game that these people finish in this order. Returns its id."""
    table_id = await club.deal(group, order)
    await win(club, table_id, order, *HANDS[: len(order) - 1])
    return table_id


async def count_many(club, chat, orders, name="game"):
    for number, users in enumerate(orders):
        await club.worker.service.run(
            partial(count_game, chat=chat, table_id=f"{name}{number}x", users=users)
        )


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
