"""Leaving, cancelling, and getting a stalled table going."""

from tgbot.handlers.playing import my_tables, running_here, tables_here
from tgbot.handlers.request import Request
from tgbot.message import Screen
from tgbot.screens import questions
from tgbot.screens.language import N_
from tgbot.screens.names import tell_apart
from tgbot.tables import absence, ending, forgetting, lobby, play
from tgbot.tables.notes import Menu
from tgbot.tables.refusal import Refusal
from tgbot.tables.table import Table


def leave_command(request: Request) -> None:
    tables = my_tables(request)
    if not tables:
        raise Refusal("You are not seated at any table.")
    lobbies = [table for table in tables if table.stage == "lobby"]
    if lobbies and (len(tables) == 1 or not request.origin.in_private):
        lobby.unseat(request.change, lobbies[0], request.player)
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
    table, index = play.seat_at(request.change, table_id, request.user)
    return questions.leave_question(request.scene(table), index, request.player.id)


def _check_asked(request: Request, user: str) -> None:
    if user != str(request.user):
        raise Refusal("That question is for someone else.")


def resign_tap(request: Request, table_id: str, user: str) -> None:
    _check_asked(request, user)
    play.resign(request.change, request.player.id, table_id)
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
        request.reply(questions.cancel_question(request.scene(table)))


def _hosted(request: Request, table_id: str) -> Table:
    table = request.table_here(table_id)
    if not table.is_open:
        raise Refusal("That game is over.")
    if not request.runs(table.host):
        raise Refusal("Only the host or a group admin can do that.")
    return table


def cancel_tap(request: Request, table_id: str) -> None:
    ending.close(request.change, _hosted(request, table_id), "cancelled")
    request.replace(Screen(request.language("Done.")))


def keep_tap(request: Request, table_id: str) -> None:
    _hosted(request, table_id)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


def nudge_command(request: Request) -> None:
    change, reported = request.change, False
    for table in running_here(request):
        if results := absence.nudge(change, table, request.user):
            request.reply(
                questions.nudge_report(request.scene(table), results, bool(absence.overdue(change, table)))
            )
            reported = True
    if not reported:
        raise Refusal("There is nobody else to wait for just now.")


def time_tap(request: Request, table_id: str) -> None:
    absence.call_time(request.change, _hosted(request, table_id))


def forget_command(request: Request) -> None:
    request.reply(questions.forget_question(request.language, request.player.id))


def forget_tap(request: Request) -> None:
    request.replace(
        Screen(request.language("Done: I have forgotten you. Send /start if you ever want to play again."))
    )
    if request.player.chose_language:
        request.change.send(Menu(None, chat=request.player.id))
    forgetting.forget(request.change, request.player)
