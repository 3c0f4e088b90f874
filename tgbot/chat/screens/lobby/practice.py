"""What comes after a practice game, or in its place."""

from collections.abc import Sequence

from core.computer.levels import LEVELS, Level
from tgbot.chat.buttons.league import ReviewGame
from tgbot.chat.buttons.lobby import KeepPractice, NewGame, Practise, ReplacePractice
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import Language


def again_keyboard(_: Language, table: TableView) -> Keyboard:
    """After a practice game: the same again, a level up or down, its review, and on to friends."""
    rivals = [seat.computer for seat in table.seats if seat.computer]
    rules_key = table.terms.rule_set or table.rules.preset
    again = [Button(_("Play again"), Practise(rules_key, _levels(rivals)).data)]
    has_won = table.view.places[0] == table.view.me
    levels = sorted(map(LEVELS.index, rivals))
    step = levels[0] + 1 if has_won else levels[-1] - 1
    if step in range(len(LEVELS)):
        label = _("Try {level}", level=_(LEVEL_NAMES[LEVELS[step]]))
        again.append(Button(label, Practise(rules_key, _levels([LEVELS[step]] * len(rivals))).data))
    return [
        again,
        [Button(_("Review my game"), ReviewGame(table.id).data)],
        [Button(_("Play with friends"), NewGame().data, "primary")],
    ]


def replace_question(_: Language, table_id: str, rules_key: str, rivals: Sequence[Level]) -> Screen:
    buttons = [
        Button(_("Start a new one"), ReplacePractice(table_id, rules_key, _levels(rivals)).data, "danger"),
        Button(_("Keep playing"), KeepPractice(table_id).data),
    ]
    return Screen(_("A new practice game would end the one that you are playing."), [buttons])


def _levels(rivals: Sequence[Level]) -> str:
    return rivals[0] if len(rivals) == 1 else "".join(level[0] for level in rivals)
