"""Which handler a tap or a message leads to."""

import difflib
import re
from functools import partial
from typing import NamedTuple

from msgspec.structs import astuple

from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.cup import meant_for_the_cup
from tgbot.chat.handlers.people import away, zone
from tgbot.chat.handlers.registry import COMMANDS, TAPS, Action
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.editor import take_name
from tgbot.chat.handlers.talk import take_text
from tgbot.discovery import import_all

_COMMAND = re.compile(r"/(?P<name>\w*)(?P<addressee>@\w+|\s+@\w+bot\b)?@?[.,;:!?…]*(?P<rest>.*)", re.I | re.S)
# Asking what is stored must not be what stores somebody.
_LEAVE_NO_TRACE = ("privacy", "forget")


class _Command(NamedTuple):
    name: str
    text: str
    names_us: bool


def load_handlers() -> None:
    import_all("tgbot.chat.handlers")


def for_tap(data: str, in_private: bool) -> Action:
    if route := TAPS.get((data.partition(":")[0], in_private)):
        declared, handler = route
        if (button := declared.parse(data)) is not None:
            return partial(_tap, lambda request: handler(request, *astuple(button)))
    return partial(_refuse, dead_button())


def for_text(text: str, in_private: bool, bot: str) -> Action | None:
    """None for what is meant for someone else."""
    if not (command := _read_command(text, bot)):
        is_plain = in_private and not text.lstrip().startswith("/")
        return partial(_plain_text, text.strip()) if is_plain else None
    name = command.name
    if handler := COMMANDS.get((name, in_private)):
        return partial(_command, name, lambda request: handler(request, command.text))
    here = {known for known, private in COMMANDS if private == in_private} - {"status"}
    elsewhere = {known for known, private in COMMANDS if private != in_private} - {"status"}
    if name in elsewhere:
        return partial(_refuse, Refusal("group_command" if in_private else "private_command"))
    if not (in_private or command.names_us):
        return None  # Telegram gives a bare command to whichever bot spoke last
    if close := difflib.get_close_matches(name, here, n=1, cutoff=0.66):
        return partial(_refuse, Refusal("did_you_mean", command=close[0] + ("" if in_private else f"@{bot}")))
    return partial(_refuse, Refusal("unknown_command" if in_private else "unknown_command_in_group"))


def _read_command(text: str, bot: str) -> _Command | None:
    """We may be named anywhere: `/new@bot.`, `/new @bot`, `@bot /new` or `/new fives @bot`."""
    text, mentions = re.subn(rf"@{re.escape(bot)}\b[.,;:!?…]*", " ", text, flags=re.I)
    match = _COMMAND.fullmatch(text.strip())
    if match is None or match["addressee"]:
        return None
    return _Command(match["name"].lower(), match["rest"].strip(), mentions > 0)


def _tap(handler: Action, request: Request) -> None:
    if request.is_stranger and request.origin.in_private:
        # Only somebody who has been forgotten has our buttons and no document.
        raise Refusal("nothing_stored")
    with request.storing_a_stranger_only_if_needed():
        handler(request)
    if request.work.acting_seat:
        away.mention_absence(request)


def _command(name: str, handler: Action, request: Request) -> None:
    if request.origin.in_private and name not in _LEAVE_NO_TRACE:
        request.store_sender()
        handler(request)
    else:
        with request.storing_a_stranger_only_if_needed():
            (meant_for_the_cup(request, name) or handler)(request)


def _plain_text(text: str, request: Request) -> None:
    request.store_sender()
    if location := request.origin.location:
        zone.take_location(request, *location)
    elif table_id := request.origin.replied_table:
        take_text(request, text, table_id)
    elif not text:
        raise Refusal("text_not_expected")
    elif not (take_name(request, text) or zone.take_zone(request, text)):
        take_text(request, text)


def _refuse(refusal: Refusal, request: Request) -> None:
    raise refusal
