"""Which action a command or a button leads to.

Buttons that were sent stay in chats for good, so no name or argument here may change its meaning.
"""

import difflib
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tgbot.handlers import house_rules, information, playing, seating, settings, stopping
from tgbot.handlers.request import Request, dead_button
from tgbot.tables.refusal import Refusal

Action: TypeAlias = Callable[[Request], None]
_Routes: TypeAlias = dict[str, Callable[..., None]]

_COMMANDS_ANYWHERE: _Routes = {
    "help": information.help_command,
    "rules": house_rules.rules_command,
    "table": playing.table_command,
    "hand": playing.hand_command,
    "leave": stopping.leave_command,
    "stats": information.stats_command,
    "privacy": information.privacy_command,
}
_GROUP_COMMANDS: _Routes = _COMMANDS_ANYWHERE | {
    "start": information.welcome,
    "new": seating.new_command,
    "join": seating.join_command,
    "deal": seating.deal_command,
    "addbot": seating.addbot_command,
    "nudge": stopping.nudge_command,
    "cancel": stopping.cancel_command,
    "record": information.record_command,
    "settings": house_rules.group_settings_command,
}
_PRIVATE_COMMANDS: _Routes = _COMMANDS_ANYWHERE | {
    "start": information.start_command,
    "games": playing.games_command,
    "solo": playing.solo_command,
    "settings": settings.settings_command,
    "timezone": settings.timezone_command,
    "away": settings.away_command,
    "forget": stopping.forget_command,
    "status": information.status_command,
}

_TAPS_ANYWHERE: _Routes = {
    "table": playing.table_tap,
    "resign": stopping.resign_tap,
    "stay": stopping.stay_tap,
}
_GROUP_TAPS: _Routes = _TAPS_ANYWHERE | {
    "new": seating.new_tap,
    "join": seating.join_tap,
    "leave": seating.leave_tap,
    "deal": seating.deal_tap,
    "drawer": seating.drawer_tap,
    "preset": seating.preset_tap,
    "clock": seating.clock_tap,
    "bot": seating.computer_tap,
    "again": seating.rematch,
    "edit": house_rules.edit_tap,
    "peek": playing.peek_tap,
    "stats": information.stats_command,
    "cancel": stopping.cancel_tap,
    "keep": stopping.keep_tap,
    "time": stopping.time_tap,
}
_PRIVATE_TAPS: _Routes = _TAPS_ANYWHERE | {
    "m": playing.move_tap,
    "b": playing.best_cards_tap,
    "p": playing.plan_tap,
    "hint": playing.hint_tap,
    "rules": house_rules.rules_tap,
    "more": playing.more_tap,
    "open": playing.open_tap,
    "back": playing.back_tap,
    "solo": playing.solo_tap,
    "quit": stopping.quit_tap,
    "forget": stopping.forget_tap,
    "go": settings.go_tap,
    "s": settings.settings_tap,
    "e": house_rules.editor_tap,
}


def for_tap(data: str, in_private: bool) -> Action:
    name, colon, rest = data.partition(":")
    action = (_PRIVATE_TAPS if in_private else _GROUP_TAPS).get(name)
    if action:
        arguments = rest.split(":", _arity(action) - 1) if colon else []
        if len(arguments) == _arity(action):
            return lambda request: action(request, *arguments)
    return partial(_refuse, dead_button())


def for_text(text: str, in_private: bool, bot: str) -> Action | None:
    """None for what is meant for someone else."""
    if not text.startswith("/"):
        return (lambda request: settings.text_message(request, text.strip())) if in_private else None
    word, *rest = text.split(maxsplit=1)
    name, _at, addressee = word[1:].lower().partition("@")
    if addressee not in ("", bot.lower()):
        return None
    here, elsewhere = (
        (_PRIVATE_COMMANDS, _GROUP_COMMANDS) if in_private else (_GROUP_COMMANDS, _PRIVATE_COMMANDS)
    )
    if action := here.get(name):
        return lambda request: action(request, *["".join(rest).strip()][: _arity(action)])
    if name in elsewhere and in_private:
        return partial(_refuse, Refusal("That command works in a group. Add me to one, or try /solo here."))
    if name in elsewhere and name != "status":
        return partial(_refuse, Refusal("That command works in our private chat: @{bot}"))
    if close := difflib.get_close_matches(name, here.keys() - {"status"}, n=1, cutoff=0.66):
        return partial(
            _refuse, Refusal("Did you mean /{command}?", command=close[0] + ("" if in_private else f"@{bot}"))
        )
    if in_private:
        return partial(_refuse, Refusal("I do not know that command. /help lists mine."))
    # A bare command in a group may well be another bot's.
    return (
        partial(_refuse, Refusal("I do not know that command. /help@{bot} lists mine."))
        if addressee
        else None
    )


def _arity(action: Callable[..., None]) -> int:
    return action.__code__.co_argcount - 1


def _refuse(refusal: Refusal, request: Request) -> None:
    raise refusal
