"""What the host of a lobby chooses: its rules and its clock."""

from tgbot.actions.lobby.opening import show_lobby
from tgbot.actions.lobby.seating import is_free, unseat
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, use_rules
from tgbot.model.group import Group
from tgbot.model.limits import LIVE_LOBBY_LIFE
from tgbot.model.player import Profile
from tgbot.model.table import Submenu, Table, is_live
from tgbot.model.unit_of_work import UnitOfWork


def set_submenu(work: UnitOfWork, table: Table, submenu: Submenu | None) -> None:
    table.submenu = submenu
    show_lobby(work, table)


def set_rules(work: UnitOfWork, table: Table, rules: ChosenRules) -> None:
    use_rules(table, rules)
    table.submenu = None
    show_lobby(work, table)


def set_clock(
    work: UnitOfWork, group: Group, table: Table, clock: int | None, user: int | None
) -> list[Profile]:
    """Returns those who have to join again: they sat down to a slow game, and may be asleep by now."""
    live = is_live(clock)
    long_ago = work.now - LIVE_LOBBY_LIFE if live and not table.live else 0
    gone = work.players(s.user for s in table.seats if s.user and s.user != user and s.joined < long_ago)
    for player in gone:
        unseat(work, table, player, keep_open=True)
    if live != table.live and not all(
        is_free(work, group, table.home.thread, each, live) for each in table.users
    ):
        raise Refusal("someone_busy")
    table.clock, table.submenu = clock, None
    show_lobby(work, table)
    return [player.profile for player in gone]


def remember_clock(group: Group, clock: int | None) -> None:
    if clock and is_live(clock):
        group.live_clock = clock
    else:
        group.slow_clock = clock
