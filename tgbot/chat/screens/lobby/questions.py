"""What the bot asks before it opens a table."""

from collections.abc import Sequence

from tgbot.chat.buttons.lobby import NewGameWith
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.times import duration
from tgbot.model.screen import Button, Screen


def clock_question(
    _: Language, rules_key: str, clocks: Sequence[int | None], brisk: bool, short: bool
) -> Screen:
    buttons = [
        Button(duration(_, clock), NewGameWith(rules_key, clock, brisk, short).data)
        for clock in clocks
        if clock
    ]
    return Screen(_("How long a turn did you mean?"), [buttons])
