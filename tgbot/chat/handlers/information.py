"""Commands that only tell."""

from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.registry import on_command
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens import help
from tgbot.chat.screens.operator import status_screen
from tgbot.chat.screens.people import privacy


@on_command("help", "anywhere")
def help_command(request: Request) -> None:
    _ = request.language
    request.reply(help.private_help(_) if request.origin.in_private else help.group_help(_, request.bot))


@on_command("privacy", "anywhere")
def privacy_command(request: Request) -> None:
    request.reply(privacy.privacy(request.language))


@on_command("status", "private")
def status_command(request: Request) -> None:
    if request.origin.status is None:
        raise Refusal("unknown_command")
    request.reply(status_screen(request.language, request.origin.status))
