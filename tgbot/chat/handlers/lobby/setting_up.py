"""The choices in a lobby: rules, pace, computer players and dealing by itself."""

from typing import get_args

from core.rules import MIN_SEATS
from tgbot.actions.lobby import choices, opening, seating
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import sets_of
from tgbot.chat.buttons.lobby import (
    AddComputer,
    ChooseBrisk,
    ChooseClock,
    ChooseRules,
    ChooseSelfDeal,
    ChooseShort,
    OpenSubmenu,
)
from tgbot.chat.handlers.lobby.access import (
    bring_down,
    hosted_lobby,
    lobby_for_command,
    lobby_of,
    may_set_up,
    seated_lobby,
)
from tgbot.chat.handlers.lobby.typed import read_clocks, rules_of_key, split_levels
from tgbot.chat.handlers.lobby.welcome import how_to_play_tap
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.model.limits import DAY
from tgbot.model.table import Submenu, Table
from tgbot.wording.language import N_
from tgbot.wording.names import tell_apart


@on_tap(OpenSubmenu)
def submenu_tap(request: Request, table_id: str, name: str) -> None:
    submenu: Submenu | None = next((each for each in get_args(Submenu) if each == name != "deal"), None)
    table = lobby_of(request, table_id)
    if submenu == "rules" and not may_set_up(request, table):
        how_to_play_tap(request, table_id)
        return
    if (submenu or table.submenu) not in ("computers", "deal") or not table.has_player(request.user):
        hosted_lobby(request, table_id)
    owner = request.player if request.origin.in_private else request.group
    choices.set_submenu(
        request.work, table, submenu, sets_of(request.work, owner) if submenu == "rules" else ()
    )


@on_tap(ChooseRules)
def rules_tap(request: Request, table_id: str, rules_key: str) -> None:
    choices.set_rules(request.work, hosted_lobby(request, table_id), rules_of_key(request, rules_key))


@on_tap(ChooseClock)
def clock_tap(request: Request, table_id: str, name: str) -> None:
    table = hosted_lobby(request, table_id)
    if name != ("live" if table.live else "slow"):
        set_clock(request, table, read_clocks(request, name)[0])


def set_clock(request: Request, table: Table, clock: int | None) -> None:
    group = opening.group_of(request.work, table)
    if gone := choices.set_clock(request.work, group, table, clock, request.user):
        names = ", ".join(tell_apart([(profile.first, profile.last) for profile in gone]))
        if group:
            request.say(N_("{names}: this is a live game now. Tap Join again if you are here."), names=names)
        else:
            request.tell(N_("This is a live game now, so I will ask {names} to join again."), names=names)


@on_tap(ChooseBrisk)
def brisk_tap(request: Request, table_id: str, on: bool) -> None:
    choices.set_brisk(request.work, hosted_lobby(request, table_id), on)


@on_tap(ChooseShort)
def short_tap(request: Request, table_id: str, on: bool) -> None:
    choices.set_short(request.work, hosted_lobby(request, table_id), on)


@on_tap(ChooseSelfDeal)
def self_deal_tap(request: Request, table_id: str, players: int = 0, seconds: int = 0) -> None:
    if (players and not MIN_SEATS <= players < 100) or not 0 <= seconds <= DAY:
        raise dead_button()
    choices.set_self_deal(request.work, hosted_lobby(request, table_id), players or None, seconds or None)


@on_tap(AddComputer)
def computer_tap(request: Request, table_id: str, name: str) -> None:
    table = seated_lobby(request, table_id)
    if not name:
        seating.remove_computer(request.work, table)
        return
    levels, rest = split_levels(name)
    if rest or not levels:
        raise Refusal("unknown_level")
    for level in levels:
        seating.add_computer(request.work, table, level)


@on_command_with_text("addbot", "anywhere")
def addbot_command(request: Request, levels: str) -> None:
    table = lobby_for_command(request)
    computer_tap(request, table.id, levels or "normal")
    bring_down(request, table)
