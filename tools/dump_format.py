"""Dumps a new stored format: `python -m tools.dump_format`. Old dumps are never rewritten."""

import asyncio
import json
from base64 import b64encode
from pathlib import Path

import msgspec

from core.cards import write_card
from tests.club import HOUR, MINUTE, button_for, open_club, table_of
from tgbot.runtime.backups import back_up
from tgbot.sandbox.tapper import sensible_move
from tgbot.store.codec import FORMAT


async def games_in_every_phase(club):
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
    for label in ("Options", "Rules", "House rules"):
        await club.tap(dan, lobby, label)
    for label in ("Variants", "Eights as jokers"):
        await club.press(dan, label)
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
    return groups


async def hand_turn_to(club, table_id, person, others):
    """Play on, past the swap, until the others have moved and this person is asked."""
    while True:
        table = await club.table(table_id)
        if table.position.phase == "play" and table.seats[table.seat_of(person.id)].wait:
            return
        await club.play(table_id, [person, *others] if table.position.phase != "play" else others, moves=1)


async def league(club):
    """A finished season and a running one; then a game with a board, pictures, a plan and a remark."""
    gus, hana, ivo = people = await club.people(["Gus", "Hana", "Ivo"], asking="ask", turns=3)
    group = await club.group(people, "League")
    group.promote_bot(can_pin_messages=True, can_manage_tags=True)
    anywhere = group.bot_messages[0]
    await club.tap_data(gus, anywhere, "lgset:tag")
    await club.say(gus, "/league forfeit buys the coffee", group)
    first = await club.deal(group, people, "short")
    await club.play(first, people)
    await club.tap_data(gus, anywhere, "lgend:1:yes")
    await club.play(await club.deal(group, [hana, ivo], "short"), people)
    assert group.tag_of(hana) or group.tag_of(ivo)
    await club.tap_data(ivo, ivo.chat.bot_messages[-1], f"review:{first}")
    await club.say(ivo, "/history", group)
    await club.set_profile(hana, pictures=True)
    table_id = await club.deal(group, people, "short none")
    await club.play(table_id, people, moves=6)
    await hand_turn_to(club, table_id, hana, [gus, ivo])
    prompt = await club.prompt(hana, table_id)
    assert prompt.photo
    (question,) = await club.say(hana, "Good luck", reply_to=prompt)
    await club.tap(hana, question, button_for(question, "say"))
    await club.press(gus, "Plan: ")
    await club.tap_data(ivo, ivo.chat.bot_messages[-1], f"more:{table_id}")
    await club.say(hana, "Not said yet", reply_to=prompt)
    await club.wait(MINUTE)
    assert group.pinned
    return {"League": group}


async def lobbies(club):
    """Rule sets, a subscriber who is invited, a rematch that waits, and a lobby by link."""
    jo, kim = people = await club.people(["Jo", "Kim"], asking="ask")
    rules, rematch = await club.group(people, "Rules"), await club.group(people, "Rematch")
    played = await club.deal(rematch, people, "short")
    await club.play(played, people)
    await club.wait(10 * MINUTE)
    await club.tap_data(jo, rematch.bot_messages[-1], f"again:{played}")
    await club.tap_data(kim, rules.bot_messages[0], "notify")
    lobby = await club.lobby(rules, [jo], "short")
    await club.tap_data(jo, lobby, f"edit:{table_of(lobby)}")
    await club.say(kim, "/rules")
    await club.press(kim, "My rule sets")
    for person, option, name in ((jo, "Stacking", "Cellar"), (kim, "Jokers", "Mine")):
        editor = person.chat.bot_messages[-1]
        for label in ("Variants", option, "Back", "Rule sets", "Rename"):
            await club.tap(person, editor, label)
        await club.say(person, name)
    await club.press(jo, "Share")
    await club.tap_data(jo, lobby, f"drawer:{table_of(lobby)}:clock")
    await club.say(kim, "/new short")
    jo.open_link(next(link for link in kim.chat.find(button="Share").links if "share" not in link))
    await club.settle()
    return {"Rules": rules, "Rematch": rematch}


async def takeover(club):
    """A computer's seat that a latecomer has taken, and a plan for one turn."""
    lea, max_ = people = await club.people(["Lea", "Max"], asking="ask", turns=3)
    group = await club.group(people, "Takeover")
    lobby = await club.lobby(group, [lea], "short none")
    table_id = table_of(lobby)
    await club.tap_data(lea, lobby, f"bot:{table_id}:easy")
    await club.tap_data(lea, lobby, f"deal:{table_id}")
    await club.play(table_id, [lea], moves=2)
    (offer,) = await club.say(max_, "/join", group)
    await club.tap(max_, offer, button_for(offer, "take"))
    await hand_turn_to(club, table_id, max_, [lea])
    table = await club.table(table_id)
    seat = table.seat_of(lea.id)
    rank = write_card(table.position.seats[seat].hand[0])[0]
    answer = await club.tap_data(
        lea, lea.chat.bot_messages[-1], f"p:{table_id}:{table.seats[seat].token}:{rank}"
    )
    assert (await club.table(table_id)).seats[seat].plan, answer
    return {"Takeover": group}


async def nights(club):
    """Nia has woken to a list of two games. Otto is asleep, and one of them is held for his morning."""
    nia, otto = people = await club.people(["Nia", "Otto"], asking="ask", turns=3, zone="UTC")
    groups = {name: await club.group(people, name) for name in ("Night", "Dawn")}
    tables = [await club.deal(group, people, "short none") for group in groups.values()]

    async def falls_asleep(person, hours):
        minute = int(club.now // MINUTE)
        await club.set_profile(person, quiet=(minute % 1440, (minute + 60 * hours) % 1440))
        await club.wait(HOUR)

    for table_id in tables:
        await hand_turn_to(club, table_id, otto, [nia])
    await falls_asleep(nia, 2)
    for table_id in tables:
        await hand_turn_to(club, table_id, nia, [otto])
    await club.wait(HOUR + 5 * MINUTE)
    await falls_asleep(otto, 8)
    await hand_turn_to(club, tables[0], otto, [nia])
    return groups


async def fill(club):
    """Every feature in mid-use, with work left in the inbox and the outbox."""
    groups = {}
    for scene in (nights, games_in_every_phase, lobbies, takeover, league):
        groups |= await scene(club)
    people = {person.name: person for person in club.telegram.people}
    people["Eve"].say("/games")
    people["Ivo"].say("/league", groups["League"])
    for name in ("Dan", "Eve", "Finn"):
        if prompt := await club.prompt(
            people[name], button_for(groups["Play"].find(button="Table"), "table").data[6:]
        ):
            people[name].tap(prompt, sensible_move(prompt))
    await club.handle_updates()
    people["Finn"].say("/privacy")
    await club.worker.poller.poll(0)
    return list(people.values()), groups


def read_chat(chat):
    """The bot's messages that are still there. Of a picture, only that it is one."""
    return [
        {
            "id": message.id,
            "at": message.sent_at,
            "html": message.html,
            "buttons": msgspec.to_builtins(message.buttons),
            "photo": bool(message.photo),
            "pinned": message in chat.pinned,
        }
        for message in chat.bot_messages
    ]


def read_group(group):
    return {
        "members": [
            person.name for person in sorted(group.members, key=lambda each: each is not group.owner)
        ],
        "rights": sorted(group.member(group.world.bot["id"]).rights),
        "tags": {person.name: tag for person in group.members if (tag := group.tag_of(person))},
    }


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
    elif kind == "set":
        value = [[member] for member in sorted(await redis.smembers(key))]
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
            "standing": {name: read_group(group) for name, group in groups.items()},
            "chats": {name: read_chat(chat) for name, chat in chats.items()},
            "keys": {
                key.decode(): await read_key(club.redis, key) for key in sorted(await club.redis.keys())
            },
        }
        with path.open("x") as file:
            file.write(json.dumps(dump, separators=(",", ":")).replace('"sh:', '\n"sh:') + "\n")
        await back_up(club.redis, path.with_suffix(".backup"), lambda: club.now)


if __name__ == "__main__":
    asyncio.run(main())
