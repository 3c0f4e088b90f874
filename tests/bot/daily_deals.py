"""Daily deals that are ready before a test asks for them, since `hard` takes seconds over each."""

from datetime import timedelta
from functools import cache, partial

from core.daily import PLAYER, play_as
from tgbot.actions.actor import Actor
from tgbot.actions.daily.attempts import play_today
from tgbot.actions.daily.deals import date_in, keep_par
from tgbot.actions.play import moves
from tgbot.model.daily import Deal

SEED = "k31 6"  # a short one
WON, LOST = "won in 16 turns", "7 cards left"  # by `normal` and by `easy`

_game_of = cache(lambda level: play_as(level, SEED))


async def lay_in_deals(club, days):
    """From yesterday on. `normal` stands in for `hard`."""

    def lay_in(work):
        for day in (date_in(None, work.now) + timedelta(ahead) for ahead in range(-1, days + 1)):
            work.add(Deal(str(day), SEED))
            keep_par(work, day, SEED, *_game_of("normal"))

    await club.worker.service.run(lay_in)


async def play_daily(club, person, level="normal", *, table_id=None, taps=None):
    """As that computer did, with no messages in between. Returns the table's id."""
    actor, run = Actor(person.id), club.worker.service.run
    table_id = table_id or (await run(lambda work: play_today(work, actor))).table
    made = sum(entry.seat == PLAYER and bool(entry.move) for entry in await club.journal(table_id))
    *first, last = [move for seat, move in _game_of(level)[0].moves if seat == PLAYER][made:][:taps]

    def play(chosen, work):
        actor.player(work).acted_at = work.now
        for move in chosen:
            moves.move(work, actor, table_id, work.table(table_id).seats[PLAYER].token, move)

    for chosen in (first, [last]):  # apart, since a game's last command is run many times
        await run(partial(play, chosen))
    await club.settle()
    return table_id
