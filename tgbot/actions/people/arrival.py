"""What it means that a person has sent something, or can no longer be reached."""

from typing import NamedTuple

from tgbot.actions.actor import Actor
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.people.away import come_back
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play.moves import seat_at
from tgbot.actions.play.turns import advance, announce, wake
from tgbot.model.events import (
    SeatChanged,
)
from tgbot.model.limits import LIVE_LOBBY_LIFE, MINUTE, TIMEOUTS_TO_AUTOPILOT
from tgbot.model.player import Player, Profile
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
    player = work.player(sender.id) or Player(sender.id, Profile(newcomer=True, pictures=True))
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
        for table, index in work.seats_of(player):
            # A live game that was dropped long ago must not start ringing at some other errand.
            if not (table.live and table.paused and work.now - table.active > LIVE_LOBBY_LIFE):
                end_autopilot(work, table, index)
    return player


def end_autopilot(work: UnitOfWork, table: Table, index: int) -> None:
    seat = table.seats[index]
    was_on_autopilot, had_timed_out, seat.timeouts = seat.on_autopilot, seat.timeouts > 0, 0
    if not (had_timed_out and table.has_player(seat.user)):
        return
    work.tell(SeatChanged(table, index))
    if was_on_autopilot:
        announce(work, table, "back", index)
        advance(work, table)


def return_to(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """Take one's seat back from the stand-in, and wake the table if it sleeps."""
    table, index = seat_at(work, actor, table_id)
    wake(table)
    if table.away(actor.player(work).profile, work.now):  # a live game has no say in a holiday
        come_back(work, actor)
    end_autopilot(work, table, index)
    if table.paused:
        advance(work, table)


def set_reachable(work: UnitOfWork, user: int, reachable: bool) -> None:
    for player in work.players([user]):
        update_profile(work, player, reachable=reachable)


def account_deleted(work: UnitOfWork, user: int) -> None:
    for player in work.players([user]):
        for table, index in work.seats_of(player):
            seat = table.seats[index]
            if table.stage == "lobby":
                unseat(work, table, player)
            elif table.has_player(user) and not seat.on_autopilot:
                seat.timeouts, seat.autopilot_since = TIMEOUTS_TO_AUTOPILOT, work.now
                announce(work, table, "account_deleted", index)
                advance(work, table)
