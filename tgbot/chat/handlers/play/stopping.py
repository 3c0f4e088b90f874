"""Leaving, cancelling, and getting a stalled table going."""

from tgbot.actions.lobby import seating
from tgbot.actions.play import ending, moves
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import absence
from tgbot.chat.handlers.lookup import my_tables, running_here, tables_here
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.language import N_
from tgbot.chat.screens.names import tell_apart
from tgbot.chat.screens.play import questions
from tgbot.model.screen import Screen
from tgbot.model.table import Table


def leave_command(request: Request) -> None:
    tables = my_tables(request)
    if not tables:
        raise Refusal("You are not seated at any table.")
    lobbies = [table for table in tables if table.stage == "lobby"]
    if lobbies and (len(tables) == 1 or not request.origin.in_private):
        seating.unseat(request.work, lobbies[0], request.player)
        request.say(
            N_("{name} has left the lobby."), name=tell_apart([(request.player.profile.first, "")])[0]
        )
        return
    if len(lobbies) == len(tables):
        raise Refusal("You are in several lobbies. Tap Leave in the one that you mean.")
    for table in running_here(request):
        request.reply(_leave_question(request, table.id))


def quit_tap(request: Request, table_id: str) -> None:
    request.replace(_leave_question(request, table_id))


def _leave_question(request: Request, table_id: str) -> Screen:
    table, index = moves.seat_at(request.work, table_id, request.user)
    return questions.leave_question(request.view_of(table), index, request.player.id)


def _check_asked(request: Request, user: str) -> None:
    if user != str(request.user):
        raise Refusal("That question is for someone else.")


def resign_tap(request: Request, table_id: str, user: str) -> None:
    _check_asked(request, user)
    moves.resign(request.work, request.player.id, table_id)
    request.replace(Screen(request.language("Done.")))


def stay_tap(request: Request, user: str) -> None:
    _check_asked(request, user)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


def cancel_command(request: Request) -> None:
    tables = tables_here(request)
    if not tables:
        raise Refusal("No game is running here. Start one with /new@{bot}")
    mine = [table for table in tables if request.runs(table.host)]
    if not mine:
        raise Refusal("Only the host or a group admin can do that.")
    for table in mine:
        request.reply(questions.cancel_question(request.view_of(table)))


def _hosted(request: Request, table_id: str) -> Table:
    table = request.table_here(table_id)
    if not table.is_open:
        raise Refusal("That game is over.")
    if not request.runs(table.host):
        raise Refusal("Only the host or a group admin can do that.")
    return table


def cancel_tap(request: Request, table_id: str) -> None:
    ending.close(request.work, _hosted(request, table_id), "cancelled")
    request.replace(Screen(request.language("Done.")))


def keep_tap(request: Request, table_id: str) -> None:
    _hosted(request, table_id)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


def nudge_command(request: Request) -> None:
    work, reported = request.work, False
    for table in running_here(request):
        if results := absence.nudge(work, table, request.user):
            request.reply(
                questions.nudge_report(request.view_of(table), results, bool(absence.overdue(work, table)))
            )
            reported = True
    if not reported:
        raise Refusal("There is nobody else to wait for just now.")


def time_tap(request: Request, table_id: str) -> None:
    absence.call_time(request.work, _hosted(request, table_id))
