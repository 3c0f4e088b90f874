"""Which action a command or a button leads to.

Buttons that were sent stay in chats for good, so no name or argument here may change its meaning.
"""

import difflib
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers import information
from tgbot.chat.handlers.league import stats
from tgbot.chat.handlers.lobby import practice, seating, welcome
from tgbot.chat.handlers.people import forgetting, settings
from tgbot.chat.handlers.play import looking, stopping, turns
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules import editor

Action: TypeAlias = Callable[[Request], None]
_Routes: TypeAlias = dict[str, Callable[..., None]]

_COMMANDS_ANYWHERE: _Routes = {
    "help": information.help_command,
    "rules": editor.rules_command,
    "table": looking.table_command,
    "hand": looking.hand_command,
    "leave": stopping.leave_command,
    "stats": stats.stats_command,
    "privacy": information.privacy_command,
}
_GROUP_COMMANDS: _Routes = _COMMANDS_ANYWHERE | {
    "start": welcome.welcome,
    "new": seating.new_command,
    "join": seating.join_command,
    "deal": seating.deal_command,
    "addbot": seating.addbot_command,
    "nudge": stopping.nudge_command,
    "cancel": stopping.cancel_command,
    "record": stats.record_command,
    "settings": editor.group_settings_command,
}
_PRIVATE_COMMANDS: _Routes = _COMMANDS_ANYWHERE | {
    "start": welcome.start_command,
    "games": looking.games_command,
    "solo": practice.solo_command,
    "settings": settings.settings_command,
    "timezone": settings.timezone_command,
    "away": settings.away_command,
    "forget": forgetting.forget_command,
    "status": information.status_command,
}

_TAPS_ANYWHERE: _Routes = {
    "table": looking.table_tap,
    "resign": stopping.resign_tap,
    "stay": stopping.stay_tap,
}
_GROUP_TAPS: _Routes = _TAPS_ANYWHERE | {
    "new": seating.new_tap,
    "join": seating.join_tap,
    "leave": seating.leave_tap,
    "deal": seating.deal_tap,
    "drawer": seating.submenu_tap,
    "preset": seating.preset_tap,
    "clock": seating.clock_tap,
    "bot": seating.computer_tap,
    "again": seating.rematch,
    "edit": editor.edit_tap,
    "peek": looking.peek_tap,
    "stats": stats.stats_command,
    "cancel": stopping.cancel_tap,
    "keep": stopping.keep_tap,
    "time": stopping.time_tap,
}
_PRIVATE_TAPS: _Routes = _TAPS_ANYWHERE | {
    "m": turns.move_tap,
    "b": turns.best_cards_tap,
    "p": turns.plan_tap,
    "hint": turns.hint_tap,
    "rules": editor.rules_tap,
    "more": looking.more_tap,
    "open": looking.open_tap,
    "back": turns.back_tap,
    "solo": practice.solo_tap,
    "quit": stopping.quit_tap,
    "forget": forgetting.forget_tap,
    "go": settings.go_tap,
    "s": settings.settings_tap,
    "e": editor.editor_tap,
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
