"""Commands that only tell."""

from tgbot.handlers.house_rules import open_editor
from tgbot.handlers.playing import my_tables
from tgbot.handlers.request import Request
from tgbot.handlers.settings import ask_for_zone_once
from tgbot.screens import help as screens
from tgbot.screens.cast import group_name
from tgbot.screens.language import N_
from tgbot.screens.operator import status_screen
from tgbot.screens.stats import group_stats, my_stats
from tgbot.tables.limits import MINUTE
from tgbot.tables.notes import RecordFile
from tgbot.tables.refusal import Refusal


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
        request.reply(screens.private_welcome(request.language, request.bot))


def welcome(request: Request) -> None:
    """Adding a bot may be reported up to three times over."""
    group, now = request.group, request.change.now
    if now - group.welcomed > MINUTE:
        group.welcomed = now
        request.reply(screens.group_welcome(request.language, group.style.game))


def help_command(request: Request) -> None:
    screen = screens.private_help if request.origin.in_private else screens.group_help
    request.reply(screen(request.language, request.bot))


def privacy_command(request: Request) -> None:
    request.reply(screens.privacy(request.language))


def stats_command(request: Request) -> None:
    _ = request.language
    if not request.origin.in_private:
        group = request.group
        request.reply(group_stats(_, group.style.game, group.games, list(group.standings.values())))
        return
    player = request.player
    groups = {group.id: group for group in request.change.groups(player.groups)}.values()
    held = [
        group for group in groups if player.id in group.standings and group.standings[player.id].holds_title
    ]
    request.reply(my_stats(_, player.tally, [group_name(_, group.style.title) for group in held]))


def record_command(request: Request) -> None:
    last = request.group.last_game
    if last is None or request.change.table(last) is None:
        raise Refusal("No game has been finished here lately.")
    request.change.send(RecordFile(last, chat=request.origin.chat, thread=request.origin.thread))


def status_command(request: Request) -> None:
    if request.origin.status is None:
        raise Refusal("I do not know that command. /help lists mine.")
    request.reply(status_screen(request.language, request.origin.status))
