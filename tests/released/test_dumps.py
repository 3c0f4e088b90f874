"""What a release stored, and the buttons that it sent, must work in every later one."""

import json
from base64 import b64decode
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from core.record import read_record, replay
from tests.club import open_club
from tgbot.chat.handlers.joining import UPGRADE_NEWS_WITHIN
from tgbot.runtime.backups import restore
from tgbot.store.backup.file import Reader

each_format = pytest.mark.parametrize("version", [1])
COMMANDS = {"string": "SET", "list": "RPUSH", "hash": "HSET", "zset": "ZADD", "stream": "XADD"}


@asynccontextmanager
async def opened(version):
    dump = json.loads(Path(__file__).with_name(f"format-{version}.json").read_bytes())
    # The old messages are not in this sandbox, so editing them is refused. Its update ids are new ones.
    async with open_club(faultless=False) as club:
        club.now = dump["now"]
        people, groups = {}, {}
        for name, id_then in sorted(
            (dump["people"] | dump["groups"]).items(), key=lambda pair: abs(pair[1]) % 1000
        ):
            if name in dump["people"]:
                made = people[name] = club.telegram.person(name, started=True)
            else:
                made = groups[name] = club.telegram.group(name, *people.values())
                made.add_bot()
            assert made.id == id_then
        for group in groups.values():
            for person in people.values():
                group.has(person.id) or person.join(group)
        await club.settle()
        await club.wait(UPGRADE_NEWS_WITHIN)
        await club.redis.flushall()
        for key, value in dump["keys"].items():
            for row in value["rows"] if ":seen:" not in key else ():
                cells = [b64decode(cell) for cell in row]
                await club.redis.execute_command(
                    COMMANDS[value["type"]], key, *cells[:: -1 if value["type"] == "zset" else 1]
                )
        await club.outage(30)
        yield club, dump, people, groups
        assert not club.worker.alerts.digest()


@each_format
async def test_every_game_plays_on_from_the_buttons_already_sent(version):
    async with opened(version) as (club, dump, people, groups):
        assert people["Eve"].chat.find("Your games")
        assert people["Finn"].chat.find("What I store")
        ids = [key.removeprefix("sh:table:") for key in dump["keys"] if key.startswith("sh:table:")]
        tables = [await club.table(each) for each in ids]
        assert sorted(table.stage for table in tables) == ["closed", "finished", "lobby", *["playing"] * 4]

        for table in (table for table in tables if table.is_open):
            seated = [person for person in people.values() if person.id in table.users]
            if table.stage == "lobby":
                await club.tap_data(seated[0], groups["Lobby"].bot_messages[0], f"deal:{table.id}")
            elif not table.paused:
                seat = next(seat for seat in table.seats if seat.wait)
                (person,) = (person for person in seated if person.id == seat.user)
                old = [
                    data
                    for data in dump["buttons"][person.name]
                    if data.startswith(f"m:{table.id}:{seat.token}:")
                ]
                (anywhere,) = await club.say(person, "/help")
                assert not (await club.tap_data(person, anywhere, old[0])).text
                assert (await club.table(table.id)).journal > table.journal
            for person in seated:
                await club.say(person, "/help")
                await club.tap_data(person, person.chat.bot_messages[-1], f"open:{table.id}")
            await club.play(table.id, seated)
            assert (await club.table(table.id)).stage == "finished"

        for name in groups.keys() - {"Cancelled"}:
            (file,) = await club.say(people["Ann"], "/record", groups[name])
            assert list(replay(read_record(file.document)))[-1][0].phase == "over"
        (stats,) = await club.say(people["Ann"], "/stats", groups["Finished"])
        assert stats.text.startswith("1 game played here")


@each_format
async def test_every_kind_of_button_already_sent_is_still_understood(version):
    async with opened(version) as (club, dump, people, groups):
        for name, buttons in dump["buttons"].items():
            person = people.get(name, people["Dan"])
            *_, anywhere = await club.say(person, "/help", groups.get(name))
            for data in {data.split(":")[0]: data for data in buttons}.values():
                answer = await club.tap_data(person, anywhere, data)
                assert answer.text != "This button no longer works.", data


async def test_the_released_buttons_that_are_not_in_the_dump_do_what_they_did():
    async with opened(1) as (club, dump, people, groups):
        dan, eve, finn = people["Dan"], people["Eve"], people["Finn"]
        lobby, swap, play = (table_in(dump, name) for name in ("Lobby", "Swap", "Play"))
        tapped = {data.split(":")[0] for buttons in dump["buttons"].values() for data in buttons}

        async def tap(person, group, data):
            tapped.add(data.split(":")[0])
            *_, anywhere = await club.say(person, "/help", groups.get(group))
            answer = await club.tap_data(person, anywhere, data)
            assert answer.text != "This button no longer works.", data
            return answer

        await tap(dan, "Lobby", f"preset:{lobby}:fives")
        await tap(dan, "Lobby", f"bot:{lobby}:easy")
        table = await club.table(lobby)
        assert (table.rules.preset, table.seats[-1].computer) == ("fives", "easy")
        assert (await tap(dan, "Lobby", "edit:")).url

        assert "for a day" in (await tap(dan, "Swap", f"time:{swap}")).text
        await tap(dan, "Swap", f"keep:{swap}")
        assert (await club.table(swap)).stage == "playing"
        await tap(dan, "Swap", f"cancel:{swap}")
        assert (await club.table(swap)).stage == "closed"

        await tap(eve, None, f"open:{play}")
        assert "Play" in eve.chat.messages[-1].text
        await tap(eve, None, f"quit:{play}")
        assert eve.chat.find(button="Stay")
        await tap(eve, None, f"stay:{eve.id}")
        assert (await club.table(play)).has_player(eve.id)
        await tap(eve, None, f"resign:{play}:{eve.id}")
        assert not (await club.table(play)).has_player(eve.id)

        await tap(finn, None, "forget")
        assert not await club.redis.exists(f"sh:player:{finn.id}")
        assert len(tapped) == 32


def table_in(dump, group):
    return next(data for data in dump["buttons"][group] if data.startswith(("deal:", "peek:"))).split(":")[1]


@each_format
async def test_a_backup_restores_and_its_games_play_on(version):
    path = Path(__file__).with_name(f"format-{version}.backup")
    async with opened(version) as (club, dump, people, groups):
        await club.redis.flushall()
        club.now += 60  # the pacing has gone too

        with path.open("rb") as file:
            await restore(club.redis, Reader(file, path), club.worker.service)
        await club.settle()

        documents = {
            key for key in dump["keys"] if key.split(":")[1] in ("table", "journal", "group", "player")
        }
        assert documents <= {key.decode() for key in await club.redis.keys()}
        for name in ("Swap", "Play"):
            restored = groups[name].find("restored from a backup")
            await club.play(restored.button("Table").data.split(":")[1], people.values())
            assert groups[name].find(button="Rematch")
