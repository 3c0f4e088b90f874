"""Leaving, cancelling, and getting a stalled table going."""

from tgbot.actions.lobby import seating
from tgbot.actions.play import ending, moves
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import absence
from tgbot.chat.buttons.play import AskToLeave, CallTime, CancelGame, KeepGame, LeaveGame, Stay
from tgbot.chat.handlers.lookup import my_tables, running_here, tables_here
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.language import N_
from tgbot.chat.screens.names import tell_apart
from tgbot.chat.screens.play import questions
from tgbot.model.screen import Screen
from tgbot.model.table import Table


@on_command("leave", "anywhere")
def leave_command(request: Request) -> None:
    tables = my_tables(request)
    if not tables:
        raise Refusal("seated_nowhere")
    lobbies = [table for table in tables if table.stage == "lobby"]
    if lobbies and (len(tables) == 1 or not request.origin.in_private):
        seating.unseat(request.work, lobbies[0], request.player)
        request.say(
            N_("{name} has left the lobby."), name=tell_apart([(request.player.profile.first, "")])[0]
        )
        return
    if len(lobbies) == len(tables):
        raise Refusal("several_lobbies")
    for table in running_here(request):
        request.reply(_leave_question(request, table.id))


@on_tap(AskToLeave)
def quit_tap(request: Request, table_id: str) -> None:
    request.replace(_leave_question(request, table_id))


def _leave_question(request: Request, table_id: str) -> Screen:
    table, index = moves.seat_at(request.work, table_id, request.user)
    return questions.leave_question(request.view_of(table), index, request.player.id)


def _check_asked(request: Request, user: int) -> None:
    if user != request.user:
        raise Refusal("not_your_question")


@on_tap(LeaveGame)
def resign_tap(request: Request, table_id: str, user: int) -> None:
    _check_asked(request, user)
    moves.resign(request.work, request.player.id, table_id)
    request.replace(Screen(request.language("Done.")))


@on_tap(Stay)
def stay_tap(request: Request, user: int) -> None:
    _check_asked(request, user)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


@on_command("cancel", "group")
def cancel_command(request: Request) -> None:
    tables = tables_here(request)
    if not tables:
        raise Refusal("no_game_here")
    mine = [table for table in tables if request.runs(table.host)]
    if not mine:
        raise Refusal("host_or_admin_only")
    for table in mine:
        request.reply(questions.cancel_question(request.view_of(table)))


def _hosted(request: Request, table_id: str) -> Table:
    table = request.table_here(table_id)
    if not table.is_open:
        raise Refusal("game_over")
    if not request.runs(table.host):
        raise Refusal("host_or_admin_only")
    return table


@on_tap(CancelGame)
def cancel_tap(request: Request, table_id: str) -> None:
    ending.close(request.work, _hosted(request, table_id), "cancelled")
    request.replace(Screen(request.language("Done.")))


@on_tap(KeepGame)
def keep_tap(request: Request, table_id: str) -> None:
    _hosted(request, table_id)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


@on_command("nudge", "group")
def nudge_command(request: Request) -> None:
    work, reported = request.work, False
    for table in running_here(request):
        if results := absence.nudge(work, table, request.user):
            request.reply(
                questions.nudge_report(request.view_of(table), results, bool(absence.overdue(work, table)))
            )
            reported = True
    if not reported:
        raise Refusal("nobody_to_nudge")


@on_tap(CallTime)
def time_tap(request: Request, table_id: str) -> None:
    absence.call_time(request.work, _hosted(request, table_id))
