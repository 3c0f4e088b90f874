"""Starting another practice game."""

from collections.abc import Sequence

from core.computer.levels import LEVELS, Level
from tgbot.chat.buttons.lobby import KeepPractice, Practise, ReplacePractice
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import Language


def again_keyboard(_: Language, table: TableView) -> Keyboard:
    """The same rules and as many opponents: at each level, and if theirs were mixed, as they were."""
    rivals = [seat.computer for seat in table.seats if seat.computer]
    choices = {_("Again: the same opponents"): rivals} if len(set(rivals)) > 1 else {}
    for level in LEVELS:
        choices[_("Again: {level}", level=_(LEVEL_NAMES[level]))] = [level] * len(rivals)
    rules_key = table.terms.rule_set or table.rules.preset
    return [[Button(label, Practise(rules_key, _levels(each)).data)] for label, each in choices.items()]


def replace_question(_: Language, table_id: str, rules_key: str, rivals: Sequence[Level]) -> Screen:
    buttons = [
        Button(_("Start a new one"), ReplacePractice(table_id, rules_key, _levels(rivals)).data, "danger"),
        Button(_("Keep playing"), KeepPractice(table_id).data),
    ]
    return Screen(_("A new practice game would end the one that you are playing."), [buttons])


def _levels(rivals: Sequence[Level]) -> str:
    return rivals[0] if len(rivals) == 1 else "".join(level[0] for level in rivals)
