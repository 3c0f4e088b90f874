"""Set-ups and checks that the tests of faults and of operating share."""

from contextlib import asynccontextmanager

from tests.club import open_club
from tgbot.settings import Settings
from tgbot.store.connection import connect
from tools.audit import check_log

LONG_HANDS = ("3c 4c 5c 6c 8c 9c Jc Qc", "3d 4d 5d 6d 8d 9d Jd Qd")
RISING = ["play 4", "play 4", "play 5", "play 5", "play 6", "play 6", "play 8", "play 8"]


@asynccontextmanager
async def club_on(server, **how):
    """A club on a real Redis, through the bot's own client."""
    async with connect(Settings("", redis_url=server.url)) as redis, open_club(redis, **how) as club:
        yield club


async def duel(club, arguments="sevens"):
    """Ann is on turn against Bob, and the moves of RISING are legal in that order."""
    group, people, table_id = await club.game(2, arguments)
    await club.rig(table_id, people, *LONG_HANDS)
    await club.wait(5)
    return group, people, table_id


async def tap_move(club, person, table_id, label):
    """Tap, without letting the bot do anything."""
    prompt = await club.prompt(person, table_id)
    button = next(b for row in prompt.buttons for b in row if (b.data or "").endswith(f":{label}"))
    return person.tap(prompt, button)


async def moves(club, table_id):
    return [entry.move for entry in await club.journal(table_id) if entry.move]


async def lines_repeated(club, group, table_id):
    """Fails unless the group's log is complete."""
    await club.settle(patience=60)
    return check_log(group, await club.table(table_id), await club.journal(table_id))[1].total()


async def finish(club, group, people, table_id):
    await club.play(table_id, people)
    await lines_repeated(club, group, table_id)
    assert group.find(button="Rematch")
