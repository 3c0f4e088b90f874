"""Leaving, cancelling, and getting a stalled table going."""

from tgbot.actions.lobby import seating
from tgbot.actions.play import ending, moves
from tgbot.actions.refusal import Refusal
from tgbot.actions.timing import absence
from tgbot.chat.buttons.play import AskToLeave, CallTime, CancelGame, KeepGame, LeaveGame, Nudge, Stay
from tgbot.chat.handlers.lookup import my_tables, running_here, runs_table, table_here, tables_here
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screens.play import questions
from tgbot.model.screen import Screen
from tgbot.model.table import Table
from tgbot.wording.language import N_
from tgbot.wording.names import tell_apart
from tgbot.wording.refusals import WORDS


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
    if not table.has_player(request.user):
        raise Refusal("out_of_the_game")
    return questions.leave_question(request.view_of(table), index, request.player.id)


def _check_asked(request: Request, user: int) -> None:
    if user != request.user:
        raise Refusal("not_your_question")


@on_tap(LeaveGame)
def resign_tap(request: Request, table_id: str, user: int) -> None:
    _check_asked(request, user)
    moves.resign(request.work, request.player.id, table_id)
    request.replace(questions.has_left(request.language, request.player.profile.first))


@on_tap(Stay)
def stay_tap(request: Request, user: int, table_id: str = "") -> None:
    _check_asked(request, user)
    # A button that names no table may be about any of the person's games, so it speaks for none.
    tables = request.work.tables([table_id]) if table_id else my_tables(request)
    if not any(table.has_player(user) for table in tables):
        text = N_("That game is over, or you are no longer in it.")
    elif table_id:
        text = N_("Good. Nothing has changed.")
    else:
        text = N_("All right. This question is closed.")
    request.replace(Screen(request.language(text)))


def _tables_run_from_here(request: Request) -> list[Table]:
    if not (tables := tables_here(request)):
        raise Refusal("no_table_by_invitation" if request.origin.in_private else "no_game_here")
    return tables


def _not_the_host(request: Request) -> Refusal:
    return Refusal("host_only" if request.origin.in_private else "host_or_admin_only")


def _hosted(request: Request, table_id: str) -> Table:
    table = table_here(request, table_id)
    if not table.is_open:
        raise Refusal("game_over")
    if not runs_table(request, table):
        raise _not_the_host(request)
    return table


def _would_dodge(request: Request, table: Table) -> bool:
    """A group's admin is trusted with cancelling at any time."""
    is_late = ending.is_losing_late(table, request.user)
    return is_late and (request.origin.in_private or not request.runs(None))


@on_command("cancel", "anywhere")
def cancel_command(request: Request) -> None:
    mine = [table for table in _tables_run_from_here(request) if runs_table(request, table)]
    if not mine:
        raise _not_the_host(request)
    if not (mine := [table for table in mine if not _would_dodge(request, table)]):
        raise Refusal("too_late_to_cancel")
    for table in mine:
        request.reply(questions.cancel_question(request.view_of(table)))


@on_tap(CancelGame)
def cancel_tap(request: Request, table_id: str) -> None:
    table = _hosted(request, table_id)
    if _would_dodge(request, table):
        raise Refusal("too_late_to_cancel")
    ending.cancel(request.work, table, request.player)
    request.replace(questions.cancelled(request.view_of(table), table.seat_of(request.user)))


@on_tap(KeepGame)
def keep_tap(request: Request, table_id: str) -> None:
    _hosted(request, table_id)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


@on_command("nudge", "anywhere")
def nudge_command(request: Request) -> None:
    work, reported = request.work, False
    for table in running_here(request):
        if table.home.has_clock and (results := absence.nudge(work, table, request.user)):
            is_run_here = table.home.is_by_invitation or not request.origin.in_private
            overdue = is_run_here and bool(absence.overdue(work, table))
            request.reply(questions.nudge_report(request.view_of(table), results, overdue))
            reported = True
    if not reported:
        raise Refusal("nobody_to_nudge")


@on_tap(Nudge)
def nudge_tap(request: Request, table_id: str) -> None:
    work = request.work
    if request.origin.in_private:
        table, index = moves.seat_at(work, table_id, request.user)
        work.show_seat(table, index)
    else:
        table = moves.running_table(work, request.table_here(table_id).id)
    if results := absence.nudge(work, table, request.user):
        text = questions.nudge_pop_up(request.own_language, request.view_of(table), results)
        request.answer = Answer(text, show_alert=True)
    else:
        request.tell(WORDS["nobody_to_nudge"])


@on_tap(CallTime)
def time_tap(request: Request, table_id: str) -> None:
    work, table = request.work, table_here(request, table_id)
    # A table by invitation has no admin to turn to when it is the host who keeps it waiting.
    host_is_late = table.home.is_by_invitation and table.seat_of(table.host) in absence.overdue(work, table)
    absence.call_time(
        work, table if host_is_late and table.has_player(request.user) else _hosted(request, table_id)
    )
