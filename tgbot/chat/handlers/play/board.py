"""/games in a group."""

from tgbot.actions.play import board
from tgbot.chat.handlers.registry import on_command
from tgbot.chat.handlers.request import Request


@on_command("games", "group")
def board_command(request: Request) -> None:
    board.bring_down(request.work, request.group, request.origin.thread)
