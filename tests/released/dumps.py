"""Puts a dump back: its Redis, its people and groups, and the messages that its release had posted."""

import json
from base64 import b64decode
from contextlib import asynccontextmanager
from pathlib import Path

import msgspec

from tests.club import open_club
from tgbot.sandbox import Message
from tgbot.sandbox.model.messages import Version
from tgbot.sandbox.protocol.formatting import parse_html
from tgbot.sandbox.protocol.keyboards import Keyboard

COMMANDS = {"string": "SET", "list": "RPUSH", "hash": "HSET", "zset": "ZADD", "stream": "XADD", "set": "SADD"}


@asynccontextmanager
async def opened(version):
    """The bot has just started on the dump. `dump["messages"]` has the old messages, by chat."""
    dump = json.loads(Path(__file__).with_name(f"format-{version}.json").read_bytes())
    # The first dump has no messages, so editing them is refused.
    async with open_club(faultless="chats" in dump) as club:
        club.now = dump["now"]
        people, groups = _people_and_groups(club.telegram, dump)
        club.telegram.updates.drop_all()
        dump["messages"] = {
            name: [_put_back(groups.get(name) or people[name].chat, each) for each in messages]
            for name, messages in dump.get("chats", {}).items()
        }
        await club.redis.flushdb()
        for key, value in dump["keys"].items():
            for row in value["rows"] if ":seen:" not in key else ():  # this sandbox has update ids of its own
                cells = [b64decode(cell) for cell in row]
                await club.redis.execute_command(
                    COMMANDS[value["type"]], key, *cells[:: -1 if value["type"] == "zset" else 1]
                )
        await club.outage(30)
        yield club, dump, people, groups
        assert not club.worker.alerts.digest()
        # A release's checksum of a message is not ours, so each may be edited once to what it already says.
        refusals = club.telegram.calls.refusals
        idle = [call for call in refusals if "not modified" in call.description]
        edited = [(call.chat_id, int(call.params["message_id"])) for call in idle]
        old = {(each.chat.id, each.id) for messages in dump["messages"].values() for each in messages}
        if len(old.intersection(edited)) == len(edited):
            refusals[:] = [call for call in refusals if call not in idle]


def _people_and_groups(telegram, dump):
    people, groups = {}, {}
    for name, id_then in sorted(
        (dump["people"] | dump["groups"]).items(), key=lambda pair: abs(pair[1]) % 1000
    ):
        if name in dump["people"]:
            made = people[name] = telegram.person(name, started=True)
        else:
            made = groups[name] = telegram.group(name, people[_standing(dump, name)["members"][0]])
        assert made.id == id_then
    for name, group in groups.items():
        standing = _standing(dump, name)
        for member in standing["members"][1:]:
            people[member].join(group)
        group.add_bot()
        if standing["rights"]:
            group.promote_bot(**dict.fromkeys(standing["rights"], True))
        for member, tag in standing["tags"].items():
            group.set_tag(people[member], tag)
        for line in group.messages:
            line.delete()
    return people, groups


def _standing(dump, group):
    everyone = {"members": list(dump["people"]), "rights": [], "tags": {}}
    return dump.get("standing", {}).get(group, everyone)


def _put_back(chat, stored):
    world = chat.world
    while chat.next_message_id() < stored["id"]:
        pass
    version = Version(
        stored["html"],
        parse_html(stored["html"], world.user),
        msgspec.convert(stored["buttons"], Keyboard),
        stored["at"],
        world.files.add_blank_photo() if stored["photo"] else None,
    )
    message = chat.add(Message(chat, stored["id"], world.bot, [version]))
    if stored["pinned"]:
        chat.pins.add(message)
    return message
