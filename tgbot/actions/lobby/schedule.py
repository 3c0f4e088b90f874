"""When a lobby deals itself, and when it asks to be dealt. Both follow from the table alone."""

from core.rules import MIN_SEATS
from tgbot.model.limits import DAY, MINUTE
from tgbot.model.table import Table

# A newcomer who has just joined gets this long to press Start.
_GRACE = 2 * MINUTE
_LIVE_PATIENCE = 5 * MINUTE  # with those who are invited to a live game


def deals_itself_at(table: Table) -> float | None:
    lobby, arrivals = table.lobby, _arrivals(table)
    if not arrivals:
        return None
    is_complete = bool(lobby.awaited) and all(guest.state == "joined" for guest in lobby.awaited)
    has_enough = lobby.deal_with is not None and len(arrivals) >= lobby.deal_with
    time = arrivals[-1] if is_complete or has_enough else lobby.deal_at
    if time is None:
        return None
    return max([time, *(seat.joined + _GRACE for seat in table.seats if not seat.profile.reachable)])


def asks_at(table: Table) -> float | None:
    lobby, arrivals = table.lobby, _arrivals(table)
    if not arrivals or lobby.asked_to_deal or deals_itself_at(table) is not None:
        return None
    all_have_answered = bool(lobby.awaited) and all(guest.state != "invited" for guest in lobby.awaited)
    patience = _LIVE_PATIENCE if table.live and lobby.undecided else DAY
    return arrivals[-1] if all_have_answered else arrivals[MIN_SEATS - 1] + patience


def _arrivals(table: Table) -> list[float]:
    """When each of those who can be dealt in sat down, or nothing if they make no game."""
    present = [seat for seat in table.seats if seat.profile.reachable]
    if table.stage != "lobby" or len(present) < MIN_SEATS or all(seat.computer for seat in present):
        return []
    return sorted(seat.joined for seat in present)
