"""The first message, in a group and in private."""

from tgbot.chat.handlers.lookup import my_tables
from tgbot.chat.handlers.people.settings import ask_for_zone_once
from tgbot.chat.handlers.registry import on_command, on_command_with_text
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.editor import open_editor
from tgbot.chat.screens.language import N_
from tgbot.chat.screens.lobby.welcome import group_welcome, private_welcome
from tgbot.model.limits import MINUTE


@on_command_with_text("start", "private")
def start_command(request: Request, payload: str) -> None:
    """A link seats nobody: only a tap in the group shows that someone belongs there."""
    if payload == "rules":
        open_editor(request)
    elif tables := my_tables(request):
        if all(table.stage == "lobby" for table in tables):
            request.say(N_("You are in! Go back to the group: I will send your cards here after the deal."))
        else:
            request.say(N_("Welcome back! /games lists your tables."))
        ask_for_zone_once(request)
    elif payload == "join":
        request.say(N_("Now I can send you cards. To take a seat, tap Join in the group."))
    else:
        request.reply(private_welcome(request.language, request.bot))


@on_command("start", "group")
def welcome(request: Request) -> None:
    """Adding a bot may be reported up to three times over."""
    group, now = request.group, request.work.now
    if now - group.welcomed > MINUTE:
        group.welcomed = now
        request.reply(group_welcome(request.language, group.style.game))
