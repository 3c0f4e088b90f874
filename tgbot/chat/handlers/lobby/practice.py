"""Practice games against the computer."""

from collections.abc import Sequence

from core.computer.levels import LEVELS, Level
from core.presets import DEFAULT_PRESET
from tgbot.actions.lobby import practice
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, rules_by_key
from tgbot.chat.buttons.lobby import KeepPractice, Practise, ReplacePractice
from tgbot.chat.buttons.teaching import Undo
from tgbot.chat.handlers.lobby.typed import key_of_rules, split_levels
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.typed import rules_names, split_rules_name
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby.practice import replace_question
from tgbot.model.table import Table
from tgbot.wording.language import N_


@on_command_with_text("solo", "private")
def solo_command(request: Request, arguments: str) -> None:
    rules, rest = split_rules_name(request, arguments)
    rivals, rest = split_levels(rest)
    if rest:
        raise Refusal("solo_usage", presets=rules_names(request))
    rules, rivals = rules or rules_by_key(request.work, request.actor, DEFAULT_PRESET), rivals or ["easy"]
    if running := practice.practise(request.work, request.actor, rules, rivals):
        _go_on_or_ask(request, running, rules, rivals, goes_on=not arguments)


@on_tap(Practise)
def solo_tap(request: Request, rules_key: str, levels: str) -> None:
    rules, rivals = rules_by_key(request.work, request.actor, rules_key), _rivals(levels)
    if running := practice.practise(request.work, request.actor, rules, rivals):
        # A second tap must not even ask about the game that the first one dealt.
        _go_on_or_ask(request, running, rules, rivals, goes_on=practice.is_dealt_as(running, rules, rivals))


@on_tap(ReplacePractice)
def replace_tap(request: Request, table_id: str, rules_key: str, levels: str) -> None:
    rules = rules_by_key(request.work, request.actor, rules_key)
    request.replace(Screen(request.language("Your new practice game is below.")))
    practice.start_practice(request.work, request.actor, rules, _rivals(levels), table_id)


@on_tap(KeepPractice)
def keep_tap(request: Request, table_id: str) -> None:
    request.show_again(table_id)
    request.replace(Screen(request.language("Continued below ↓")))


@on_tap(Undo)
def undo_tap(request: Request, table_id: str, token: str) -> None:
    practice.undo(request.work, request.actor, table_id, token)
    request.tell(N_("Your last move is taken back."))


def _go_on_or_ask(
    request: Request, running: Table, rules: ChosenRules, rivals: Sequence[Level], goes_on: bool
) -> None:
    if goes_on:
        request.show_again(running.id)
    else:
        request.reply(replace_question(request.language, running.id, key_of_rules(rules), rivals))


def _rivals(levels: str) -> list[Level]:
    """A level's name, or an initial for each of several opponents."""
    by_initial = {level[0]: level for level in LEVELS}
    initials = levels[0] if levels in LEVELS else levels
    if not set(initials) <= set(by_initial):
        raise dead_button()
    return [by_initial[initial] for initial in initials]
