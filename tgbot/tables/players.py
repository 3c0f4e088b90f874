"""A person's settings and comings and goings, and what they mean for that person's tables."""

from typing import NamedTuple

from msgspec.structs import replace

from tgbot.tables import awake, clock
from tgbot.tables.change import Change
from tgbot.tables.limits import AWAY_WINDOW, DAY, LIVE_LOBBY_LIFE, LONGEST_AWAY, LONGEST_QUIET, MINUTE
from tgbot.tables.people import Player
from tgbot.tables.profile import Away, Profile
from tgbot.tables.refusal import Refusal
from tgbot.tables.table import Table
from tgbot.tables.turns import advance, announce, announce_away, turn_page


class Sender(NamedTuple):
    id: int
    first: str
    last: str
    language: str | None


def greet(change: Change, sender: Sender, in_private: bool) -> Player:
    """Anything that a person sends keeps their profile fresh, and shows that they are back."""
    player = change.player(sender.id)
    if player is None:
        change.add(player := Player(sender.id))
    profile = player.profile
    update_profile(
        change,
        player,
        first=sender.first,
        last=sender.last,
        language=profile.language if player.chose_language else sender.language or profile.language,
        reachable=profile.reachable or in_private,
    )
    if player.timed_out:
        player.timed_out = False
        for table, index in seats_of(change, player):
            # A live game that was dropped long ago must not start ringing at some other errand.
            if not (table.live and table.paused and change.now - table.active > LIVE_LOBBY_LIFE):
                end_autopilot(change, table, index)
    return player


def end_autopilot(change: Change, table: Table, index: int) -> None:
    seat = table.seats[index]
    was_on_autopilot, seat.timeouts = seat.on_autopilot, 0
    if was_on_autopilot and table.has_player(seat.user):
        announce(change, table, "back", index)
        change.show_seat(table, index)
        advance(change, table)


def seats_of(change: Change, player: Player) -> list[tuple[Table, int]]:
    seats = ((table, table.seat_of(player.id)) for table in change.tables(player.tables))
    return [(table, index) for table, index in seats if index is not None and table.is_open]


def update_profile(change: Change, player: Player, **fields: object) -> None:
    old, new = player.profile, replace(player.profile, **fields)
    if new == old:
        return
    player.profile = new
    for table, index in seats_of(change, player):
        seat = table.seats[index]
        if seat.wait:
            clock.count_up_to(table, seat, change.now, change.shelf.outages())
        seat.profile = new
        clock.schedule(table, seat)
        if table.stage == "lobby":
            change.show_group(table)
        elif table.has_player(player.id) and replace(old, turns=new.turns) != new:
            _tell_table(change, table, index, old, new)


def _tell_table(change: Change, table: Table, index: int, old: Profile, new: Profile) -> None:
    if old.reachable and not new.reachable:
        announce(change, table, "unreachable", index)
    elif new.reachable and not old.reachable:
        turn_page(change, table, index, "silent")
    else:
        change.show_seat(table, index)
    if new.away != old.away:
        announce_away(change, table, index)
        if not new.away and table.away(old, change.now):
            announce(change, table, "back", index)
    advance(change, table)


def set_quiet_hours(change: Change, player: Player, quiet: tuple[int, int] | None) -> None:
    if quiet:
        begins, ends = quiet
        length = (ends - begins) * MINUTE % DAY
        if not all(0 <= minutes * MINUTE < DAY for minutes in quiet) or not 0 < length <= LONGEST_QUIET:
            raise Refusal("Quiet hours can last up to 12 hours.")
    update_profile(change, player, quiet=quiet)


def go_away(change: Change, player: Player, seconds: int, stand_in: bool) -> None:
    now = change.now
    if not 0 < seconds <= LONGEST_AWAY:
        raise Refusal("You can be away for up to 14 days. For example: /away 3d")
    stops = _past_stops(player, now)
    if not stand_in:
        window = AWAY_WINDOW - seconds  # the part that lies behind, of the one that ends with this absence
        used = window - awake.between(now - window, now, stops)
        # A little slack, so that changing one's mind straight away costs nothing.
        if used + seconds > LONGEST_AWAY + 10 * MINUTE:
            raise Refusal(
                "Your clocks can stop for 14 days in any 30. Choose less, or let the stand-in play."
            )
        stops.append((now, now + seconds))
    player.clock_stops = stops
    update_profile(change, player, away=Away(now, now + seconds, stand_in))


def come_back(change: Change, player: Player) -> None:
    player.clock_stops = _past_stops(player, change.now)
    update_profile(change, player, away=None)


def _past_stops(player: Player, now: float) -> list[awake.Span]:
    return [(begins, min(ends, now)) for begins, ends in player.clock_stops if ends > now - AWAY_WINDOW]
