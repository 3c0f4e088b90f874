"""Opening a table, and the lobby's buttons and commands."""

from contextlib import suppress
from typing import get_args

from tgbot.actions.lobby import choices, dealing, opening, seating
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, default_rules, rematch_rules, use_rules
from tgbot.chat.buttons.lobby import (
    AddComputer,
    ChooseClock,
    ChooseRules,
    Deal,
    Join,
    LeaveLobby,
    NewGame,
    NewGameWith,
    OpenSubmenu,
    Rematch,
)
from tgbot.chat.handlers.lobby.typed import (
    Wishes,
    key_of_rules,
    read_clocks,
    read_wishes,
    rules_of_key,
    split_levels,
)
from tgbot.chat.handlers.people.settings import ask_for_zone_once
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.language import N_
from tgbot.chat.screens.lobby.questions import clock_question
from tgbot.chat.screens.names import tell_apart
from tgbot.chat.screens.times import duration
from tgbot.model.player import Profile
from tgbot.model.screen import Screen
from tgbot.model.table import Submenu, Table, is_live


@on_command_with_text("new", "group")
def new_command(request: Request, arguments: str) -> None:
    wishes = read_wishes(request, arguments)
    if len(wishes.clocks) > 1:
        rules_key = key_of_rules(wishes.rules) if wishes.rules else ""
        request.reply(clock_question(request.language, rules_key, *wishes[1:]))
    else:
        _new(request, wishes)


@on_tap(NewGameWith)
def answer_tap(
    request: Request, rules_key: str, seconds: int, brisk: bool = False, short: bool = False
) -> None:
    rules = rules_of_key(request, rules_key) if rules_key else None
    request.replace(Screen(f"⏱ {duration(request.language, seconds)}"))
    _new(request, Wishes(rules, read_clocks(request, f"{seconds}s"), brisk, short))


def _new(request: Request, wishes: Wishes) -> None:
    work, group, thread = request.work, request.group, request.origin.thread
    clock = wishes.clocks[0] if wishes.clocks else group.slow_clock
    rules = wishes.rules or default_rules(work, group)
    lobbies = opening.lobbies_in(work, group, thread, request.user)
    table = next((each for each in lobbies if not wishes.clocks or each.live == is_live(clock)), None)
    if table is None:
        _open(request, rules, clock)
        return
    if request.origin.tapped is None or work.now - table.lobby.posted > 300:
        opening.bring_down(work, table)
    if request.user and table.seat_of(request.user) is None:
        with suppress(Refusal):  # the lobby comes down even for someone who cannot sit at it
            table = _sit(request, table)
    new_rules = wishes.rules and rules != (table.rules, table.rule_set, table.rules_name)
    new_clock = wishes.clocks and clock != table.clock
    if (new_rules or new_clock) and not _may_set_up(request, table):
        request.tell(N_("A lobby is open already. Only its host or an admin can change it."))
        return
    if new_rules:
        choices.set_rules(work, table, rules)
    if new_clock:
        _set_clock(request, table, clock)


@on_tap(NewGame)
def new_tap(request: Request) -> None:
    """For someone who is in a slow game here already, the new one is live."""
    tables = opening.tables_in(request.work, request.group, request.origin.thread)
    is_busy = any(t.stage == "playing" and not t.live and t.has_player(request.user) for t in tables)
    new_command(request, "live" if is_busy else "")


@on_tap(Rematch)
def rematch(request: Request, table_id: str) -> None:
    old = request.table_here(table_id)
    for table in opening.lobbies_in(request.work, request.group, request.origin.thread, request.user):
        if table.rematch_of == old.id:
            join_tap(request, table.id)
            return
    table = _open(request, rematch_rules(request.work, request.group, old), old.clock)
    table.rematch_of = old.id
    for seat in old.seats:
        if seat.computer:
            seating.add_computer(request.work, table, seat.computer)


def _open(request: Request, rules: ChosenRules, clock: int | None) -> Table:
    work, group, thread = request.work, request.group, request.origin.thread
    table = opening.open_table(work, group, thread, rules.rules, clock)
    use_rules(table, rules)
    return _sit(request, table) if request.user else table


def _sit(request: Request, table: Table) -> Table:
    seated_at = seating.join(request.work, request.group, table, request.player)
    if not request.player.profile.reachable:
        request.open_private_chat("join")
        return seated_at
    ask_for_zone_once(request)
    if request.origin.tapped is not None:
        request.tell(
            N_("You are in!") if seated_at is table else N_("That table is full, so you are at the next.")
        )
    return seated_at


def _lobby(request: Request, table_id: str) -> Table:
    table = request.table_here(table_id)
    if table.stage != "lobby":
        raise (Refusal("dealt_already") if table.is_open else Refusal("game_over"))
    return table


def _only_lobby(request: Request) -> Table:
    lobbies = opening.lobbies_in(request.work, request.group, request.origin.thread, request.user)
    if not lobbies:
        raise Refusal("no_lobby")
    return lobbies[0]


@on_tap(Join)
def join_tap(request: Request, table_id: str) -> None:
    table = _lobby(request, table_id)
    if table.seat_of(request.user) is not None and not request.player.profile.reachable:
        request.open_private_chat("join")
    else:
        _sit(request, table)


@on_command("join", "group")
def join_command(request: Request) -> None:
    table = _sit(request, _only_lobby(request))
    opening.bring_down(request.work, table)


@on_tap(LeaveLobby)
def leave_tap(request: Request, table_id: str) -> None:
    seating.unseat(request.work, _lobby(request, table_id), request.player)


@on_tap(Deal)
def deal_tap(request: Request, table_id: str) -> None:
    table, player = _lobby(request, table_id), request.player
    if table.seat_of(player.id) is not None and not player.profile.reachable:
        if request.origin.tapped is None:
            raise Refusal("press_start_first")
        request.open_private_chat("join")
    elif left_out := dealing.deal(request.work, request.group, table, player.id):
        names = _names(left_out)
        request.say(
            N_("{names}: I could not deal you in. Open @{bot} and press Start for next time."), names=names
        )


@on_command("deal", "group")
def deal_command(request: Request) -> None:
    deal_tap(request, _only_lobby(request).id)


def _may_set_up(request: Request, table: Table) -> bool:
    return table.host is None or request.runs(table.host)


def hosted_lobby(request: Request, table_id: str) -> Table:
    table = _lobby(request, table_id)
    if not _may_set_up(request, table):
        raise Refusal("host_or_admin_only")
    return table


def _my_lobby(request: Request, table_id: str) -> Table:
    table = _lobby(request, table_id)
    if table.seat_of(request.player.id) is None:
        raise Refusal("join_first")
    return table


@on_tap(OpenSubmenu)
def submenu_tap(request: Request, table_id: str, name: str) -> None:
    submenu: Submenu | None = next((each for each in get_args(Submenu) if each == name), None)
    table = _lobby(request, table_id)
    is_for_all = "computers" in (submenu, None if submenu else table.submenu) and table.has_player(
        request.user
    )
    choices.set_submenu(request.work, table if is_for_all else hosted_lobby(request, table_id), submenu)


@on_tap(ChooseRules)
def preset_tap(request: Request, table_id: str, rules_key: str) -> None:
    choices.set_rules(request.work, hosted_lobby(request, table_id), rules_of_key(request, rules_key))


@on_tap(ChooseClock)
def clock_tap(request: Request, table_id: str, name: str) -> None:
    table = hosted_lobby(request, table_id)
    if name != ("live" if table.live else "slow"):
        _set_clock(request, table, read_clocks(request, name)[0])


def _set_clock(request: Request, table: Table, clock: int | None) -> None:
    if gone := choices.set_clock(request.work, request.group, table, clock, request.user):
        request.say(
            N_("{names}: this is a live game now. Tap Join again if you are here."), names=_names(gone)
        )


def _names(profiles: list[Profile]) -> str:
    return ", ".join(tell_apart([(profile.first, profile.last) for profile in profiles]))


@on_tap(AddComputer)
def computer_tap(request: Request, table_id: str, name: str) -> None:
    table = _my_lobby(request, table_id)
    if name:
        levels, rest = split_levels(name)
        if rest or not levels:
            raise Refusal("unknown_level")
        for level in levels:
            seating.add_computer(request.work, table, level)
    else:
        seating.remove_computer(request.work, table)


@on_command_with_text("addbot", "group")
def addbot_command(request: Request, level: str) -> None:
    table = _only_lobby(request)
    computer_tap(request, table.id, level or "normal")
    opening.bring_down(request.work, table)
