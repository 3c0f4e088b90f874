"""Practice games against the computer."""

from collections.abc import Sequence

from core.computer.levels import LEVELS, Level
from core.presets import DEFAULT_PRESET
from core.rules import MAX_SEATS
from tgbot.actions.lobby.practice import running_practice, start_practice
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, rules_by_key
from tgbot.chat.buttons.lobby import KeepPractice, Practise, ReplacePractice
from tgbot.chat.handlers.lobby.typed import key_of_rules, split_levels
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.typed import rules_names, split_rules_name
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby.practice import replace_question
from tgbot.model.table import Table


@on_command_with_text("solo", "private")
def solo_command(request: Request, arguments: str) -> None:
    rules, rest = split_rules_name(request, arguments)
    rivals, rest = split_levels(rest)
    if rest or len(rivals) >= MAX_SEATS:
        raise Refusal("solo_usage", presets=rules_names(request))
    running = running_practice(request.work, request.actor)
    if running and not arguments:
        request.show_again(running.id)
    else:
        _start_or_ask(
            request, rules or rules_by_key(request.work, request.actor, DEFAULT_PRESET), rivals or ["easy"]
        )


@on_tap(Practise)
def solo_tap(request: Request, rules_key: str, levels: str) -> None:
    rules, rivals, running = (
        rules_by_key(request.work, request.actor, rules_key),
        _rivals(levels),
        running_practice(request.work, request.actor),
    )
    # A second tap must not even ask about the game that the first one dealt.
    if running and (running.rules, _levels_at(running)) == (rules.rules, sorted(rivals)):
        request.show_again(running.id)
    else:
        _start_or_ask(request, rules, rivals)


@on_tap(ReplacePractice)
def replace_tap(request: Request, table_id: str, rules_key: str, levels: str) -> None:
    request.replace(Screen(request.language("Your new practice game is below.")))
    start_practice(
        request.work,
        request.actor,
        rules_by_key(request.work, request.actor, rules_key),
        _rivals(levels),
        table_id,
    )


@on_tap(KeepPractice)
def keep_tap(request: Request, table_id: str) -> None:
    request.show_again(table_id)
    request.replace(Screen(request.language("Continued below ↓")))


def _start_or_ask(request: Request, rules: ChosenRules, rivals: Sequence[Level]) -> None:
    if running := running_practice(request.work, request.actor):
        request.reply(replace_question(request.language, running.id, key_of_rules(rules), rivals))
    else:
        start_practice(request.work, request.actor, rules, rivals)


def _levels_at(table: Table) -> list[Level]:
    return sorted(seat.computer for seat in table.seats if seat.computer)


def _rivals(levels: str) -> list[Level]:
    """A level's name, or an initial for each of several opponents."""
    by_initial = {level[0]: level for level in LEVELS}
    initials = levels[0] if levels in LEVELS else levels
    if not 0 < len(initials) < MAX_SEATS or not set(initials) <= set(by_initial):
        raise dead_button()
    return [by_initial[initial] for initial in initials]
