"""Set-ups and checks that the tests of faults and of operating share."""

from contextlib import asynccontextmanager

from core.engine import apply
from core.view import view
from tests.club import open_club
from tgbot.actions.play import turns
from tgbot.actions.play.automatic import stand_in_move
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


async def play_out(club, table_id, people):
    """Everyone taps the first two rounds and the last moves. The long middle is made in one commit."""

    def skip_the_middle(work):
        table, line = work.table(table_id), []
        position = table.game
        while table.stage == "playing" and position.to_act:
            line.append((seat := position.to_act[0], move := stand_in_move(work, view(position, seat))))
            position, _ = apply(position, seat, move)
        for seat, move in line[:-3]:
            turns.make_move(work, table, seat, move, "tap")
        turns.advance(work, table)

    await club.play(table_id, people, moves=2 * len((await club.table(table_id)).users))
    await club.worker.service.run(skip_the_middle)
    await club.settle(patience=60)
    await club.play(table_id, people)


async def finish(club, group, people, table_id):
    await play_out(club, table_id, people)
    await lines_repeated(club, group, table_id)
    assert group.find(button="Rematch")
