"""What the bot asks before it opens a table."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import NewGameBeside, NewGameWith
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Screen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.text import bold
from tgbot.wording.times import duration


def clock_question(
    _: Language, rules_key: str, clocks: Sequence[int | None], brisk: bool, short: bool
) -> Screen:
    buttons = [
        Button(duration(_, clock), NewGameWith(rules_key, clock, brisk, short).data)
        for clock in clocks
        if clock
    ]
    return Screen(_("How long a turn did you mean?"), [buttons])


def playing_already_question(table: TableView, may_open_another: bool) -> Screen:
    labels = Labels(table)
    _ = labels.language
    if table.home.is_by_invitation:
        another = _("Open another table")
    else:
        another = _("Open a slow game beside it") if table.live else _("Open a live game beside it")
    keyboard = [[Button(_("Back to the game"), OpenGame(table.id).data, "primary")]]
    if may_open_another:
        keyboard.append([Button(another, NewGameBeside(table.id).data)])
    return Screen(_("You are already playing in {table}.", table=bold(labels.title)), keyboard)
