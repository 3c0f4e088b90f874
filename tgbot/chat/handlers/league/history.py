"""/history, recaps, records and reviews."""

from tgbot.actions.league.documents import read_items
from tgbot.actions.league.reviews import ask_for_review
from tgbot.actions.league.standings import open_league
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.league import ReviewGame, SendRecord, ShowHistory, ShowRecap
from tgbot.chat.handlers.league.posting import post_once
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.history import history_screen, recap_screen
from tgbot.chat.state.queued import Chart, RecordFile, send
from tgbot.model.league.career import Career
from tgbot.model.league.result import Result
from tgbot.model.league.standings import league_id
from tgbot.views.history import history_view, recap_view

_LOOKED_THROUGH = 20  # of a person's latest tables, for one that was finished


@on_command("history", "anywhere")
def history_command(request: Request) -> None:
    post_once(request, "history")
    request.reply(history_page(request, 0))


@on_tap(ShowHistory)
def history_tap(request: Request, newest: int = 0) -> None:
    request.replace(history_page(request, newest))


def history_page(request: Request, newest: int) -> Screen:
    work, (me, zone) = request.work, _reader(request)
    owner = open_league(work, request.group) if me is None else work.get(Career, me) or Career(me)
    return history_screen(
        request.language, history_view(work, owner.history, owner.results, newest), me, zone
    )


@on_tap(ShowRecap)
def recap_tap(request: Request, table: str) -> None:
    view = recap_view(request.work, _visible_result(request, table))
    post_once(request, f"recap {table}")
    screen = recap_screen(request.language, view, *_reader(request))
    if view.has_record:
        send(request.work, Chart(table, screen, chat=request.origin.chat, thread=request.origin.thread))
    else:
        request.reply(screen)


@on_tap(SendRecord)
def record_tap(request: Request, table: str) -> None:
    if request.work.table(_visible_result(request, table).id) is None:
        raise Refusal("record_gone")
    _send_record(request, table)


@on_tap(ReviewGame)
def review_tap(request: Request, table: str) -> None:
    ask_for_review(request.work, request.player.id, table)


@on_command("record", "group")
def record_command(request: Request) -> None:
    last = request.group.last_game
    if last is None or request.work.table(last) is None:
        raise Refusal("no_recent_game")
    _send_record(request, last)


@on_command("record", "private")
def my_record_file_command(request: Request) -> None:
    """A practice game is not the one that is meant, if there is another."""
    work, player = request.work, request.player
    career = work.get(Career, player.id) or Career(player.id)
    newest = read_items(work, career.history, max(career.results - 1, 0), career.results)
    tables = work.tables([*newest, *list(player.past_tables)[::-1][:_LOOKED_THROUGH]])
    mine = (
        table
        for table in tables
        if table.stage == "finished" and player.id in (*table.users, *table.former_users)
    )
    if (last := next(mine, None)) is None:
        raise Refusal("no_recent_game_of_mine")
    _send_record(request, last.id)


def _send_record(request: Request, table: str) -> None:
    post_once(request, f"record {table}")
    send(request.work, RecordFile(table, chat=request.origin.chat, thread=request.origin.thread))


def _visible_result(request: Request, table: str) -> Result:
    """A game that does not exist is refused in the same words as another's."""
    result = request.work.get(Result, table)
    if result is None or not (
        request.user in (*result.users, *result.substitutes)
        if request.origin.in_private
        else result.league == league_id(request.group)
    ):
        raise Refusal("not_your_game")
    return result


def _reader(request: Request) -> tuple[int | None, str | None]:
    """The user and their zone, or neither in a group."""
    return (request.player.id, request.player.profile.zone) if request.origin.in_private else (None, None)
