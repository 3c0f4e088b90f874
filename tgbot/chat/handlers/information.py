"""Commands that only tell."""

from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens import help
from tgbot.chat.screens.operator import status_screen
from tgbot.chat.screens.people import privacy


def help_command(request: Request) -> None:
    screen = help.private_help if request.origin.in_private else help.group_help
    request.reply(screen(request.language, request.bot))


def privacy_command(request: Request) -> None:
    request.reply(privacy.privacy(request.language))


def status_command(request: Request) -> None:
    if request.origin.status is None:
        raise Refusal("I do not know that command. /help lists mine.")
    request.reply(status_screen(request.language, request.origin.status))
