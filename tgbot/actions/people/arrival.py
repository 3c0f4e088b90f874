"""What it means that a person has sent something."""

from typing import NamedTuple

from tgbot.actions.people.preferences import seats_of, update_profile
from tgbot.actions.play.turns import advance, announce
from tgbot.model.limits import LIVE_LOBBY_LIFE, MINUTE
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


class Sender(NamedTuple):
    id: int
    first: str
    last: str
    language: str | None


def greet(work: UnitOfWork, sender: Sender, in_private: bool) -> Player:
    """Anything that a person sends keeps their profile fresh, and shows that they are back.

    A stranger gets a document too, but it is for the caller to add it.
    """
    player = work.player(sender.id) or Player(sender.id)
    if abs(work.now - player.acted_at) >= MINUTE:
        player.acted_at = work.now
    profile = player.profile
    update_profile(
        work,
        player,
        first=sender.first,
        last=sender.last,
        language=profile.language if player.chose_language else sender.language or profile.language,
        reachable=profile.reachable or in_private,
    )
    if player.timed_out:
        player.timed_out = False
        for table, index in seats_of(work, player):
            # A live game that was dropped long ago must not start ringing at some other errand.
            if not (table.live and table.paused and work.now - table.active > LIVE_LOBBY_LIFE):
                end_autopilot(work, table, index)
    return player


def end_autopilot(work: UnitOfWork, table: Table, index: int) -> None:
    seat = table.seats[index]
    was_on_autopilot, seat.timeouts = seat.on_autopilot, 0
    if was_on_autopilot and table.has_player(seat.user):
        announce(work, table, "back", index)
        work.show_seat(table, index)
        advance(work, table)
