"""Who snaps by themselves, and when. Nothing that others can see or time depends on who could."""

from core.moves import Play
from core.snaps import all_snaps
from tgbot.actions.play.automatic import Automatic, people_in, stands_in
from tgbot.model.table import Table

WINDOW = 3  # seconds


def window_closes(table: Table, now: float) -> float | None:
    """In a live game the bot's own moves wait a moment after each play, or no finger would ever be first."""
    game, closes = table.game, table.active + WINDOW
    if not (game.rules.snap and table.live and game.pile) or now > closes - 0.01:
        return None
    watching = (index for index in people_in(table) if not stands_in(table, table.seats[index], now))
    return closes if any(index != game.turn for index in watching) else None


def automatic_snap(table: Table, now: float) -> tuple[int, Automatic] | None:
    """The nearest seat's, with all its cards of the rank. Wild cards are worth keeping."""
    most: dict[int, Play] = dict(all_snaps(table.game))
    for index, play in most.items():
        seat = table.seats[index]
        if "wild" in table.game.rules.powers[play.rank]:
            return None
        if seat.computer:
            return index, Automatic(play, "tap")
        if seat.profile.auto_snap and (not table.live or stands_in(table, seat, now)):
            return index, Automatic(play, "snap")
    return None
