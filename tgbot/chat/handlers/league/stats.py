"""/league and /stats: a group's league, and in private a person's own record."""

from tgbot.actions.league.standings import carry_over, open_league
from tgbot.chat.buttons.league import PostTab, ShowLeague, ShowMyRecord, ShowStats, Tab, TurnTo
from tgbot.chat.handlers.league import history, settings
from tgbot.chat.handlers.league.posting import post_once
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.standings import all_time_screen, season_screen
from tgbot.chat.screens.league.stats import my_record_screen
from tgbot.chat.state.queued import LeaguePicture, send
from tgbot.model.league.career import Career
from tgbot.views.league import all_time_view, recent_groups, record_view, season_view


@on_command_with_text("league", "group")
def league_command(request: Request, text: str) -> None:
    if text:
        settings.set_forfeit(request, text)
    else:
        league_tap(request)


@on_tap(ShowLeague)
def league_tap(request: Request) -> None:
    post_once(request, "league")
    send(request.work, LeaguePicture(request.user, chat=request.origin.chat, thread=request.origin.thread))


@on_tap(ShowStats)
@on_command("stats", "group")
def stats_command(request: Request) -> None:
    post_tab(request, "all")


@on_tap(PostTab)
def post_tab(request: Request, tab: Tab) -> None:
    post_once(request, tab)
    request.reply(_page(request, tab, 0, 0))


@on_tap(TurnTo)
def turn_to(request: Request, tab: Tab, offset: int = 0, season: int = 0) -> None:
    request.replace(_page(request, tab, offset, season))


def _page(request: Request, tab: Tab, offset: int, season: int) -> Screen:
    _, work, group = request.language, request.work, request.group
    league = open_league(work, group)
    if tab == "seasons":
        return season_screen(
            _, season_view(work, group, season if 0 < season <= league.season else 0, offset)
        )
    if tab == "all":
        return all_time_screen(_, all_time_view(work, group, offset))
    return history.history_page(request, 0) if tab == "history" else settings.settings_page(request)


@on_command("stats", "private")
@on_command("league", "private")
def my_record_command(request: Request) -> None:
    my_record_tap(request)


@on_tap(ShowMyRecord)
def my_record_tap(request: Request, offset: int = 0) -> None:
    work, player = request.work, request.player
    for group in recent_groups(work, player, work.get(Career, player.id)):
        carry_over(work, group)
    request.replace(my_record_screen(request.language, record_view(work, player, offset)))
