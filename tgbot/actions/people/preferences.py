"""The settings of a person or a group, and what a change means for their tables."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.people import groups
from tgbot.actions.play.turns import advance, announce, announce_away
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.opening import editable
from tgbot.actions.timing import clock
from tgbot.model.events import (
    LobbyChanged,
    ProfileChanged,
    ReachableAgain,
    SeatChanged,
)
from tgbot.model.group import Group
from tgbot.model.limits import DAY, LONGEST_QUIET, MINUTE
from tgbot.model.player import Level, Player, Profile
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.zone_data import current_name, is_zone
from tgbot.timezones.zones import likely_zone

Switch: TypeAlias = Literal["auto_snap", "pictures", "plans_at_once"]


def update_profile(work: UnitOfWork, player: Player, **fields: object) -> None:
    old, new = player.profile, replace(player.profile, **fields)
    if new == old:
        return
    player.profile = new
    work.tell(ProfileChanged(player, old))
    for table, index in work.seats_of(player):
        seat = table.seats[index]
        if seat.wait:
            clock.count_up_to(table, seat, work.now, work.source.outages())
        seat.profile = new
        clock.schedule(table, seat)
        if table.stage == "lobby":
            work.tell(LobbyChanged(table))
        elif table.has_player(player.id):
            _tell_table(work, table, index, old, new)


def _tell_table(work: UnitOfWork, table: Table, index: int, old: Profile, new: Profile) -> None:
    if old.reachable and not new.reachable:
        announce(work, table, "unreachable", index)
    elif new.reachable and not old.reachable:
        work.tell(ReachableAgain(table, index))
    else:
        work.tell(SeatChanged(table, index))
    if new.away != old.away:
        announce_away(work, table, index)
        for other in table.game.still_in if table.seats[index].wait else ():
            work.tell(SeatChanged(table, other))  # their receipts say until when they wait
        if not new.away and table.away(old, work.now):
            announce(work, table, "back", index)
    advance(work, table)


def set_zone(work: UnitOfWork, actor: Actor, zone: str, *, only_if_unknown: bool = False) -> None:
    """An IANA name, or a fixed offset. A device's own zone should not overrule one that a person chose."""
    if not is_zone(zone):
        raise Refusal("unknown_zone")
    player = actor.player(work)
    if not (only_if_unknown and player.profile.zone):
        update_profile(work, player, zone=current_name(zone))


def guess_zone(work: UnitOfWork, player: Player) -> str:
    profiles = [seat.profile for table, _index in work.seats_of(player) for seat in table.seats]
    return likely_zone(
        player.profile.language, [(each.language, each.zone) for each in profiles if each.zone]
    )


def set_quiet_hours(work: UnitOfWork, actor: Actor, quiet: tuple[int, int] | None) -> None:
    if quiet:
        begins, ends = quiet
        length = (ends - begins) * MINUTE % DAY
        if not all(0 <= minutes * MINUTE < DAY for minutes in quiet) or not 0 < length <= LONGEST_QUIET:
            raise Refusal("quiet_too_long")
    update_profile(work, actor.player(work), quiet=quiet)


def set_level(work: UnitOfWork, actor: Actor, level: Level) -> None:
    asking = "forced" if level == "plan" else level
    update_profile(work, actor.player(work), asking=asking, keeps_plan=level == "plan")


def set_switch(work: UnitOfWork, actor: Actor, switch: Switch, is_on: bool) -> None:
    update_profile(work, actor.player(work), **{switch: is_on})


def set_language(work: UnitOfWork, actor: Actor, code: str, *, chosen: bool) -> None:
    """One that is not `chosen` goes on following their Telegram's."""
    player = actor.player(work)
    player.chose_language = chosen
    update_profile(work, player, language=code)


def restyle_group(work: UnitOfWork, actor: Actor, chat: int, **style: object) -> Group:
    """Whoever may change a group's rules may change how its games are shown."""
    if not isinstance(group := editable(work, actor, chat), Group):
        raise Refusal("dead_button")
    groups.restyle(work, group, **style)
    return group
