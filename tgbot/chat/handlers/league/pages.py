"""Looking at what has been played: /league, /stats, /history, recaps, records and reviews."""

from tgbot.actions.league import looking_back
from tgbot.actions.league.reviews import ask_for_review
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.league import (
    PostTab,
    ReviewGame,
    SendRecord,
    ShowHistory,
    ShowLeague,
    ShowMyRecord,
    ShowRecap,
    ShowStats,
    Tab,
    TurnTo,
)
from tgbot.chat.handlers.cup import with_cups
from tgbot.chat.handlers.league import settings
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.history import history_screen, recap_screen
from tgbot.chat.screens.league.standings import all_time_screen, season_screen
from tgbot.chat.screens.league.stats import my_record_screen
from tgbot.chat.state.league import note_posted
from tgbot.chat.state.queued import Chart, LeaguePicture, RecordFile, send
from tgbot.model.group import Group
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.views.history import history_view, recap_view
from tgbot.views.league import all_time_view, record_view, season_view


@on_command_with_text("league", "group")
def league_command(request: Request, text: str) -> None:
    if text:
        settings.set_forfeit(request, text)
    else:
        league_tap(request)


@on_tap(ShowLeague)
def league_tap(request: Request) -> None:
    _post_once(request, "league")
    send(request.work, LeaguePicture(request.user, chat=request.origin.chat, thread=request.origin.thread))


@on_tap(ShowStats)
@on_command("stats", "group")
def stats_command(request: Request) -> None:
    post_tab(request, "all")


@on_command("history", "anywhere")
def history_command(request: Request) -> None:
    post_tab(request, "history")


@on_tap(PostTab)
def post_tab(request: Request, tab: Tab) -> None:
    _post_once(request, tab)
    request.reply(_page(request, tab))


@on_tap(TurnTo)
def turn_to(request: Request, tab: Tab, offset: int = 0, season: int = 0) -> None:
    request.replace(_page(request, tab, offset, season))


@on_tap(ShowHistory)
def history_tap(request: Request, newest: int = 0) -> None:
    request.replace(_history_page(request, newest))


@on_command("stats", "private")
@on_command("league", "private")
def my_record_command(request: Request) -> None:
    my_record_tap(request)


@on_tap(ShowMyRecord)
def my_record_tap(request: Request, offset: int = 0) -> None:
    looking_back.open_record(request.work, request.actor)
    request.replace(my_record_screen(request.language, record_view(request.work, request.player, offset)))


@on_tap(ShowRecap)
def recap_tap(request: Request, table: str) -> None:
    work = request.work
    view = recap_view(work, _owner(request), looking_back.result_for(work, request.actor, table))
    _post_once(request, f"recap {table}")
    screen = recap_screen(request.language, view)
    if view.has_record:
        send(work, Chart(table, screen, chat=request.origin.chat, thread=request.origin.thread))
    else:
        request.reply(screen)


@on_tap(SendRecord)
def record_tap(request: Request, table: str) -> None:
    _send_record(request, looking_back.recorded_game(request.work, request.actor, table))


@on_command("record", "anywhere")
def record_command(request: Request) -> None:
    _send_record(request, looking_back.last_game(request.work, request.actor))


@on_tap(ReviewGame)
def review_tap(request: Request, table: str) -> None:
    ask_for_review(request.work, request.player.id, table)


def _page(request: Request, tab: Tab, offset: int = 0, season: int = 0) -> Screen:
    _, work = request.language, request.work
    if tab == "seasons":
        return season_screen(_, season_view(work, request.group, season, offset))
    if tab == "all":
        return all_time_screen(_, all_time_view(work, request.group, offset))
    return _history_page(request, 0) if tab == "history" else settings.settings_page(request)


def _history_page(request: Request, newest: int) -> Screen:
    view = history_view(request.work, _owner(request), newest)
    screen = history_screen(request.language, view)
    return with_cups(request, screen) if view.newest == view.total else screen


def _send_record(request: Request, table: Table) -> None:
    _post_once(request, f"record {table.id}")
    send(request.work, RecordFile(table.id, chat=request.origin.chat, thread=request.origin.thread))


def _post_once(request: Request, page: str) -> None:
    """However many tap for it in a group. A typed command is always answered."""
    origin = request.origin
    is_there = not origin.in_private and note_posted(request.work, request.group, f"{page}:{origin.thread}")
    if is_there and origin.tapped is not None:
        raise Refusal("just_posted")


def _owner(request: Request) -> Group | Player:
    return request.player if request.origin.in_private else request.group
