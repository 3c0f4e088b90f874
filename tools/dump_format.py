"""Dumps a new stored format: `python -m tools.dump_format`. Old dumps are never rewritten."""

import asyncio
import json
from base64 import b64encode
from pathlib import Path

from tests.club import HOUR, open_club, table_of
from tgbot.runtime.backups import back_up
from tgbot.store.codec import FORMAT


async def fill(club):
    """Games in every phase, people with every kind of setting, and work left in the inbox and the outbox."""
    ann, bob, cleo = people = await club.people(3, zone="Europe/Athens", turns=3)
    await club.set_profile(bob, asking="ask", language="el", zone="UTC+05:30")
    groups = {
        name: await club.group(people, name)
        for name in ("Finished", "Cancelled", "Paused", "Lobby", "Swap", "Play")
    }
    await club.play(await club.deal(groups["Finished"], people, "fives"), people)
    await club.deal(groups["Cancelled"], people)
    await club.say(ann, "/cancel", groups["Cancelled"])
    await club.press(ann, "Cancel the game", groups["Cancelled"])
    await club.deal(groups["Paused"], [ann, cleo], "30s")
    await club.wait(HOUR)
    assert groups["Paused"].find("paused")
    dan, eve, finn = others = await club.people(["Dan", "Eve", "Finn"], turns=3)
    for person in others:
        for group in groups.values():
            person.join(group)
    lobby = await club.lobby(groups["Lobby"], [dan, eve], "pub 4h")
    for label in ("Rules", "House rules"):
        await club.tap(dan, lobby, label)
    await club.press(dan, "Eights as jokers")
    await club.play(await club.deal(groups["Swap"], others, "classic none"), others, moves=1)
    lobby = await club.lobby(groups["Play"], [dan, eve, finn])
    await club.tap_data(dan, lobby, f"bot:{table_of(lobby)}:normal")
    table_id = table_of(lobby)
    await club.tap(dan, lobby, "Deal")
    await club.play(table_id, others, moves=12)
    await club.say(eve, "/solo fives")
    await club.say(finn, "/away 2d")
    await club.press(finn, "Stop my clocks")
    await club.say(dan, "/settings")
    eve.say("/games")
    await club.handle_updates()
    finn.say("/privacy")
    await club.worker.poller.poll(0)
    return people + others, groups


async def read_key(redis, key):
    kind = (await redis.type(key)).decode()
    if kind == "stream":
        value = [[entry, *sum(fields.items(), ())] for entry, fields in await redis.xrange(key)]
    elif kind == "zset":
        value = [
            [member, repr(score).encode()]
            for member, score in await redis.zrange(key, 0, -1, withscores=True)
        ]
    elif kind == "hash":
        value = list(map(list, (await redis.hgetall(key)).items()))
    else:
        value = [
            [item]
            for item in ([await redis.get(key)] if kind == "string" else await redis.lrange(key, 0, -1))
        ]
    return {"type": kind, "rows": [[b64encode(cell).decode() for cell in row] for row in value]}


async def main():
    path = Path(__file__).parents[1] / "tests" / "released" / f"format-{FORMAT}.json"
    async with open_club() as club:
        people, groups = await fill(club)
        chats = {**groups, **{person.name: person.chat for person in people}}
        dump = {
            "now": club.now,
            "people": {person.name: person.id for person in people},
            "groups": {name: group.id for name, group in groups.items()},
            "buttons": {
                name: sorted({b.data for m in chat.messages for row in m.buttons for b in row if b.data})
                for name, chat in chats.items()
            },
            "keys": {
                key.decode(): await read_key(club.redis, key) for key in sorted(await club.redis.keys())
            },
        }
        with path.open("x") as file:
            file.write(json.dumps(dump, separators=(",", ":")).replace('"sh:', '\n"sh:') + "\n")
        await back_up(club.redis, path.with_suffix(".backup"), lambda: club.now)


if __name__ == "__main__":
    asyncio.run(main())
