"""The choices in a lobby: its pace, and all that is under Options."""

from collections.abc import Sequence
from typing import get_args

from tgbot.actions.lobby import choices, seating
from tgbot.actions.lobby.guests import (
    check_member,
    hosted_lobby,
    lobby_for,
    lobby_meant,
    may_set_up,
    seated_lobby,
)
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import sets_of
from tgbot.chat.buttons.lobby import (
    AddComputer,
    CancelLobby,
    ChooseBrisk,
    ChooseClock,
    ChooseName,
    ChooseRules,
    ChooseSelfDeal,
    ChooseShort,
    ChooseStart,
    OpenSubmenu,
)
from tgbot.chat.handlers.lobby.seating import bring_down
from tgbot.chat.handlers.lobby.typed import read_clocks, split_levels
from tgbot.chat.handlers.lobby.welcome import how_to_play_tap
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Submenu
from tgbot.chat.state.lobbies import open_submenu
from tgbot.chat.state.tables import TableChat
from tgbot.model.group import GameName
from tgbot.model.player import Profile
from tgbot.names import tell_apart
from tgbot.wording.language import N_


@on_tap(OpenSubmenu)
def submenu_tap(request: Request, table_id: str, name: str) -> None:
    submenu: Submenu | None = next((each for each in get_args(Submenu) if each == name != "deal"), None)
    work, actor = request.work, request.actor
    table = lobby_for(work, actor, table_id)
    if submenu == "rules" and not may_set_up(actor, table):
        how_to_play_tap(request, table_id)
        return
    # Options are open to the whole group, for Notify me. Nobody closes a page that they cannot open.
    pages = {submenu, TableChat.of(table).submenu}
    if not actor.in_private and pages <= {None, "more"}:
        check_member(work, actor, work.group_of(table))
    elif pages <= ({None, "deal"} if actor.in_private else {None, "more", "computers", "deal"}):
        (seated_lobby if table.has_player(actor.user) else hosted_lobby)(work, actor, table_id)
    else:
        hosted_lobby(work, actor, table_id)
    sets = sets_of(work, actor.group(work) or request.player) if submenu == "rules" else ()
    open_submenu(work, table, submenu, sets)


@on_tap(ChooseRules)
def rules_tap(request: Request, table_id: str, rules_key: str) -> None:
    choices.set_rules(request.work, request.actor, table_id, rules_key)


@on_tap(ChooseClock)
def clock_tap(request: Request, table_id: str, name: str) -> None:
    work, actor = request.work, request.actor
    if name != ("live" if hosted_lobby(work, actor, table_id).live else "slow"):
        tell_of_unseated(request, choices.set_clock(work, actor, table_id, read_clocks(request, name)[0]))


def tell_of_unseated(request: Request, gone: Sequence[Profile]) -> None:
    if not (names := ", ".join(tell_apart([(profile.first, profile.last) for profile in gone]))):
        return
    if request.origin.in_private:
        request.tell(N_("This is a live game now, so I will ask {names} to join again."), names=names)
    else:
        request.say(N_("{names}: this is a live game now. Tap Join again if you are here."), names=names)


@on_tap(ChooseBrisk)
def brisk_tap(request: Request, table_id: str, on: bool) -> None:
    choices.set_switches(request.work, request.actor, table_id, brisk=on)


@on_tap(ChooseShort)
def short_tap(request: Request, table_id: str, on: bool) -> None:
    choices.set_switches(request.work, request.actor, table_id, short=on)


@on_tap(ChooseSelfDeal)
def self_deal_tap(request: Request, table_id: str, players: int = 0, seconds: int = 0) -> None:
    tell_of_unseated(request, choices.set_self_deal(request.work, request.actor, table_id, players, seconds))


@on_tap(ChooseStart)
def start_tap(request: Request, table_id: str, time: int) -> None:
    choices.choose_start(request.work, request.actor, table_id, time)


@on_tap(ChooseName)
def name_tap(request: Request, table_id: str, game: GameName) -> None:
    choices.set_name(request.work, request.actor, table_id, game)


@on_tap(CancelLobby)
def cancel_tap(request: Request, table_id: str) -> None:
    if TableChat.of(hosted_lobby(request.work, request.actor, table_id)).submenu == "cancel":
        choices.cancel(request.work, request.actor, table_id)
    else:  # the question was about the lobby as it was then
        submenu_tap(request, table_id, "cancel")


@on_tap(AddComputer)
def computer_tap(request: Request, table_id: str, name: str) -> None:
    if not name:
        seating.remove_computer(request.work, request.actor, table_id)
        return
    levels, rest = split_levels(name)
    if rest or not levels:
        raise Refusal("unknown_level")
    seating.add_computers(request.work, request.actor, table_id, levels)


@on_command_with_text("addbot", "anywhere")
def addbot_command(request: Request, levels: str) -> None:
    table = lobby_meant(request.work, request.actor)
    computer_tap(request, table.id, levels or "normal")
    bring_down(request, table)
