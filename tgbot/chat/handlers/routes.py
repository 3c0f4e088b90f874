"""Which handler a tap or a message leads to."""

import difflib
from functools import partial

from msgspec.structs import astuple

from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.people import settings
from tgbot.chat.handlers.registry import COMMANDS, TAPS, Action
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.discovery import import_all


def load_handlers() -> None:
    import_all("tgbot.chat.handlers")


def for_tap(data: str, in_private: bool) -> Action:
    if route := TAPS.get((data.partition(":")[0], in_private)):
        declared, handler = route
        if (button := declared.parse(data)) is not None:
            return lambda request: handler(request, *astuple(button))
    return partial(_refuse, dead_button())


def for_text(text: str, in_private: bool, bot: str) -> Action | None:
    """None for what is meant for someone else."""
    if not text.startswith("/"):
        return (lambda request: settings.text_message(request, text.strip())) if in_private else None
    word, *rest = text.split(maxsplit=1)
    name, _at, addressee = word[1:].lower().partition("@")
    if addressee not in ("", bot.lower()):
        return None
    if handler := COMMANDS.get((name, in_private)):
        return lambda request: handler(request, "".join(rest).strip())
    here = {known for known, private in COMMANDS if private == in_private}
    elsewhere = {known for known, private in COMMANDS if private != in_private}
    if name in elsewhere and in_private:
        return partial(_refuse, Refusal("group_command"))
    if name in elsewhere and name != "status":
        return partial(_refuse, Refusal("private_command"))
    if close := difflib.get_close_matches(name, here - {"status"}, n=1, cutoff=0.66):
        return partial(_refuse, Refusal("did_you_mean", command=close[0] + ("" if in_private else f"@{bot}")))
    if in_private:
        return partial(_refuse, Refusal("unknown_command"))
    # A bare command in a group may well be another bot's.
    return partial(_refuse, Refusal("unknown_command_in_group")) if addressee else None


def _refuse(refusal: Refusal, request: Request) -> None:
    raise refusal
