"""Daily deals that are ready before a test asks for them, since `hard` takes seconds over each."""

from datetime import timedelta
from functools import cache

from core.computer.levels import choose
from core.daily import PLAYER, play_as
from core.view import view
from tgbot.actions.actor import Actor
from tgbot.actions.daily.attempts import play_today
from tgbot.actions.daily.deals import date_in, keep_par
from tgbot.actions.play import moves
from tgbot.model.daily import Deal

SEED = "k31 6"  # a short one
WON, LOST = "won in 16 turns", "7 cards left"  # by `normal` and by `easy`

_par = cache(lambda: play_as("normal", SEED))


async def lay_in_deals(club, days):
    """From yesterday on. `normal` stands in for `hard`."""

    def lay_in(work):
        for day in (date_in(None, work.now) + timedelta(ahead) for ahead in range(-1, days + 1)):
            work.add(Deal(str(day), SEED))
            keep_par(work, day, SEED, *_par())

    await club.worker.service.run(lay_in)


async def play_daily(club, person, level="normal", *, table_id=None, taps=1000):
    """As that computer would, with no messages in between. Returns the table's id."""
    actor, run = Actor(person.id), club.worker.service.run
    table_id = table_id or (await run(lambda work: play_today(work, actor))).table

    def play(work):
        table = work.table(table_id)
        actor.player(work).acted_at = work.now
        move = choose(level, view(table.game, PLAYER), (), 0)
        moves.move(work, actor, table_id, table.seats[PLAYER].token, move)
        return table.is_open

    keys = [("table", table_id), ("player", person.id)]
    while taps and await run(play, expects=keys):
        taps -= 1
    await club.settle()
    return table_id
