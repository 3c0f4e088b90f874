"""Looking at a game: my hand, the table, my list of games."""

from tgbot.actions.actor import my_tables, running_here, table_for
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play import ending, moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.play import (
    InMenu,
    MenuChoice,
    More,
    NextGame,
    OpenGame,
    PeekAtHand,
    PictureTurns,
    ShowTable,
)
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screen import Button, PageKind, Screen
from tgbot.chat.screens.play.questions import cancel_question
from tgbot.chat.state.groups import bring_board_down
from tgbot.chat.state.people import lead_on_from
from tgbot.chat.state.queued import Picture, send
from tgbot.chat.state.tables import TableChat, list_games, open_page, send_new_message
from tgbot.model.table import Table
from tgbot.views.table_view import table_view
from tgbot.wording.language import N_
from tgbot.wording.table_text import hand_pop_up

_MOST_AT_ONCE = 3  # messages in answer to one command


@on_tap(PeekAtHand)
def peek_tap(request: Request, table_id: str) -> None:
    table, index = request.seat_at(table_id)
    request.answer = Answer(hand_pop_up(table_view(table, index, request.work.now)), show_alert=True)


@on_tap(ShowTable)
def table_tap(request: Request, table_id: str) -> None:
    if request.origin.in_private:
        show_page(request, table_id, "table")
        return
    table = moves.running_table(request.work, request.actor, table_id)
    if TableChat.of(table).pictured == table.journal:
        raise Refusal("picture_unchanged")
    _send_picture(request, table)


@on_command("table", "anywhere")
def table_command(request: Request) -> None:
    tables = running_here(request.work, request.actor)
    if request.origin.in_private:
        for table in tables[:_MOST_AT_ONCE]:
            show_page(request, table.id, "table")
        return
    for table in tables:
        _send_picture(request, table)


def _send_picture(request: Request, table: Table) -> None:
    TableChat.of(table).pictured = table.journal
    send(request.work, Picture(table.id, None, chat=request.origin.chat, thread=request.origin.thread))


def show_page(request: Request, table_id: str, kind: PageKind | None) -> None:
    open_page(request.work, *request.seat_at(table_id), kind)


@on_command("hand", "anywhere")
def hand_command(request: Request) -> None:
    tables = [
        table for table in running_here(request.work, request.actor) if table.has_player(request.player.id)
    ]
    if not tables:
        raise Refusal("not_playing_here")
    if len(tables) > _MOST_AT_ONCE:
        games_command(request)
        return
    for table in tables:
        request.show_again(table.id)
    if not request.origin.in_private:
        _ = request.language
        peek = Button(_("My hand"), PeekAtHand(tables[0].id).data)
        request.reply(Screen(_("I have sent your cards to our private chat."), [[peek]]))


@on_tap(OpenGame)
def open_tap(request: Request, table_id: str) -> None:
    table = request.work.table(table_id)
    if table and table.start and not table.is_open and (index := table.seat_of(request.user)) is not None:
        send_new_message(request.work, table, index)  # how it ended
    else:
        request.show_again(table_id)


@on_tap(NextGame)
def next_game_tap(request: Request, table_id: str) -> None:
    work = request.work
    lead_on_from(work, request.player.id, "")
    if others := [other for other in moves.waiting_tables(work, request.player) if other.id != table_id]:
        request.show_again(others[0].id)
    else:
        request.tell(N_("No other game is waiting for you now."))


@on_tap(More)
def more_tap(request: Request, table_id: str) -> None:
    show_page(request, table_id, "menu")


@on_tap(InMenu)
def menu_tap(request: Request, table_id: str, choice: MenuChoice) -> None:
    if choice == "resign":
        moves.resign(request.work, request.actor, table_id)
    elif choice == "story":  # also once the game is over
        table = table_for(request.work, request.actor, table_id)
        if table.position is None or (index := table.seat_of(request.user)) is None:
            raise Refusal("not_playing_here")
        open_page(request.work, table, index, "story")
    elif choice == "cancel":
        table = ending.table_to_cancel(request.work, request.actor, table_id)
        request.reply(cancel_question(request.view_of(table), ending.state_marks(table, request.work.now)[0]))
        show_page(request, table_id, None)
    else:
        show_page(request, table_id, None if choice == "back" else choice)


@on_tap(PictureTurns)
def pictures_tap(request: Request, table_id: str, wanted: str) -> None:
    show_page(request, table_id, None)
    update_profile(request.work, request.player, pictures=wanted == "on")
    request.tell(
        N_("Your turns will come as pictures.") if wanted == "on" else N_("Your turns will come as text.")
    )


@on_command("games", "private")
def games_command(request: Request) -> None:
    list_games(request.work, request.player.id, my_tables(request.work, request.actor))


@on_command("games", "group")
def board_command(request: Request) -> None:
    bring_board_down(request.work, request.group, request.origin.thread)
