"""Statistics, and the record of the last game."""

from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.league import ShowStats
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.labels import group_name
from tgbot.chat.screens.league.stats import group_stats, my_stats
from tgbot.model.outgoing import RecordFile


@on_tap(ShowStats)
@on_command("stats", "anywhere")
def stats_command(request: Request) -> None:
    _ = request.language
    if not request.origin.in_private:
        group = request.group
        request.reply(group_stats(_, group.style.game, group.games, list(group.standings.values())))
        return
    player = request.player
    groups = {group.id: group for group in request.work.groups(player.groups)}.values()
    held = [
        group for group in groups if player.id in group.standings and group.standings[player.id].holds_title
    ]
    request.reply(my_stats(_, player.tally, [group_name(_, group.style.title) for group in held]))


@on_command("record", "group")
def record_command(request: Request) -> None:
    last = request.group.last_game
    if last is None or request.work.table(last) is None:
        raise Refusal("no_recent_game")
    request.work.send(RecordFile(last, chat=request.origin.chat, thread=request.origin.thread))
