"""Leaving, cancelling, and getting a stalled table going."""

from tgbot.actions.actor import my_tables, running_here
from tgbot.actions.league.labels import name_in
from tgbot.actions.lobby import seating
from tgbot.actions.play import absence, ending, moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.play import AskToLeave, CallTime, CancelGame, KeepGame, LeaveGame, Nudge, Stay
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.play import questions
from tgbot.chat.state.tables import show_seat
from tgbot.model.table import Table
from tgbot.names import tell_apart
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_
from tgbot.wording.refusals import WORDS


@on_command("leave", "anywhere")
def leave_command(request: Request) -> None:
    tables = my_tables(request.work, request.actor)
    if not tables:
        raise Refusal("seated_nowhere")
    lobbies = [table for table in tables if table.stage == "lobby"]
    if lobbies and (len(tables) == 1 or not request.origin.in_private):
        seating.leave(request.work, request.actor, lobbies[0].id)
        name = name_in(request.player, None if request.origin.in_private else request.group.first_id)
        request.say(N_("{name} has left the lobby."), name=tell_apart([name])[0])
        return
    if len(lobbies) == len(tables):
        raise Refusal("several_lobbies")
    for table in running_here(request.work, request.actor):
        request.reply(_leave_question(request, table.id))


@on_tap(AskToLeave)
def quit_tap(request: Request, table_id: str) -> None:
    request.replace(_leave_question(request, table_id))


def _leave_question(request: Request, table_id: str) -> Screen:
    table, index = moves.held_seat(request.work, request.actor, table_id)
    return questions.leave_question(request.view_of(table), index, request.player.id)


def _check_asked(request: Request, user: int) -> None:
    if user != request.user:
        raise Refusal("not_your_question")


@on_tap(LeaveGame)
def resign_tap(request: Request, table_id: str, user: int) -> None:
    _check_asked(request, user)
    table, index = request.seat_at(table_id)
    moves.resign(request.work, request.actor, table_id)
    _, name = request.language, Labels(request.view_of(table)).names[index]
    text = _("🚪 You left the game") if request.origin.in_private else _("🚪 {name} left the game", name=name)
    request.replace(Screen(text))


@on_tap(Stay)
def stay_tap(request: Request, user: int, table_id: str = "") -> None:
    _check_asked(request, user)
    # A button that names no table may be about any of the person's games, so it speaks for none.
    tables = request.work.tables([table_id]) if table_id else my_tables(request.work, request.actor)
    if not any(table.has_player(user) for table in tables):
        text = N_("That game is over, or you are no longer in it.")
    elif table_id:
        text = N_("Good. Nothing has changed.")
    else:
        text = N_("All right. This question is closed.")
    request.replace(Screen(request.language(text)))


@on_command("cancel", "anywhere")
def cancel_command(request: Request) -> None:
    for table in ending.cancellable(request.work, request.actor):
        request.reply(_cancel_question(request, table))


@on_tap(CancelGame)
def cancel_tap(request: Request, table_id: str, state: str = "") -> None:
    table = ending.table_to_cancel(request.work, request.actor, table_id)
    if state in ending.state_marks(table, request.work.now):
        ending.cancel(request.work, request.actor, table_id)
        request.replace(questions.cancelled(request.view_of(table), table.seat_of(request.user)))
    else:
        request.replace(_cancel_question(request, table))
        request.tell(N_("The game may have changed since I asked. Look again, and tap again to cancel it."))


def _cancel_question(request: Request, table: Table) -> Screen:
    return questions.cancel_question(request.view_of(table), ending.state_marks(table, request.work.now)[0])


@on_tap(KeepGame)
def keep_tap(request: Request, table_id: str) -> None:
    ending.hosted_table(request.work, request.actor, table_id)
    request.replace(Screen(request.language("Good. Nothing has changed.")))


@on_command("nudge", "anywhere")
def nudge_command(request: Request) -> None:
    work, reported = request.work, False
    for table in running_here(request.work, request.actor):
        if table.home.has_clock and (results := absence.nudge(work, request.actor, table.id)):
            is_run_here = table.home.is_by_invitation or not request.origin.in_private
            overdue = is_run_here and bool(absence.overdue(work, table))
            request.reply(questions.nudge_report(request.view_of(table), results, overdue))
            reported = True
    if not reported:
        raise Refusal("nobody_to_nudge")


@on_tap(Nudge)
def nudge_tap(request: Request, table_id: str) -> None:
    results = absence.nudge(request.work, request.actor, table_id)
    table = moves.running_table(request.work, request.actor, table_id)
    if request.origin.in_private:
        show_seat(request.work, *request.seat_at(table_id))
    if results:
        text = questions.nudge_pop_up(request.own_language, request.view_of(table), results)
        request.answer = Answer(text, show_alert=True)
    else:
        request.tell(WORDS["nobody_to_nudge"])


@on_tap(CallTime)
def time_tap(request: Request, table_id: str) -> None:
    absence.call_time(request.work, request.actor, table_id)
