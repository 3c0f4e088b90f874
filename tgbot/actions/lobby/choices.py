"""What the host of a lobby chooses: its rules, its pace and when it is dealt."""

from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.actions.lobby.opening import show_lobby
from tgbot.actions.lobby.seating import is_free, unseat
from tgbot.actions.lobby.showing import send_lobby, set_guest_state
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, use_rules
from tgbot.model.group import Group
from tgbot.model.limits import LIVE_LOBBY_LIFE
from tgbot.model.player import Profile
from tgbot.model.table import Submenu, Table, is_live
from tgbot.model.unit_of_work import UnitOfWork


def set_submenu(
    work: UnitOfWork, table: Table, submenu: Submenu | None, sets: Sequence[ChosenRules] = ()
) -> None:
    table.submenu = submenu
    table.lobby = replace(table.lobby, rule_sets=tuple((each.set_id, each.name) for each in sets))
    show_lobby(work, table)


def set_rules(work: UnitOfWork, table: Table, rules: ChosenRules) -> None:
    use_rules(table, rules)
    table.submenu = None
    show_lobby(work, table)


def set_clock(
    work: UnitOfWork, group: Group | None, table: Table, clock: int | None, user: int | None
) -> list[Profile]:
    """Returns those who have to join again: they sat down to a slow game, and may be asleep by now."""
    live = is_live(clock)
    long_ago = work.now - LIVE_LOBBY_LIFE if live and not table.live else 0
    gone = work.players(s.user for s in table.seats if s.user and s.user != user and s.joined < long_ago)
    for player in gone:
        unseat(work, table, player, keep_open=True)
        if table.home.is_by_invitation:
            set_guest_state(table, player.id, "invited")
            send_lobby(work, table, player.id, "invitation")
    if live != table.live:
        if group and not all(is_free(work, group, table.home.thread, each, live) for each in table.users):
            raise Refusal("someone_busy")
        table.lobby = replace(table.lobby, deal_at=None)  # it was chosen for the other pace
    table.clock, table.submenu = clock, None
    show_lobby(work, table)
    return [player.profile for player in gone]


def set_brisk(work: UnitOfWork, table: Table, on: bool) -> None:
    table.brisk = on
    show_lobby(work, table)


def set_short(work: UnitOfWork, table: Table, on: bool) -> None:
    table.short = on
    show_lobby(work, table)


def set_self_deal(work: UnitOfWork, table: Table, players: int | None, seconds: int | None) -> None:
    deal_at = work.now + seconds if seconds else None
    table.lobby, table.submenu = replace(table.lobby, deal_with=players, deal_at=deal_at), None
    show_lobby(work, table)


def remember_pace(group: Group, table: Table) -> None:
    if table.clock and table.live:
        group.live_clock = table.clock
    else:
        group.slow_clock, group.brisk = table.clock, table.brisk
