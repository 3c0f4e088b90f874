"""Looking at a game: my hand, the table, my list of games."""

from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.play import More, OpenGame, PeekAtHand, ShowTable
from tgbot.chat.handlers.lookup import my_tables, running_here
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screens.play.games import games_screen
from tgbot.chat.screens.play.questions import more_screen
from tgbot.chat.screens.play.table_text import hand_pop_up
from tgbot.model.outgoing import Picture
from tgbot.model.screen import Button, Screen
from tgbot.model.table import Table
from tgbot.views.table_view import table_view

_MOST_AT_ONCE = 3  # messages in answer to one command


@on_tap(PeekAtHand)
def peek_tap(request: Request, table_id: str) -> None:
    table, index = moves.seat_at(request.work, table_id, request.user)
    request.answer = Answer(hand_pop_up(table_view(table, index, request.work.now)), show_alert=True)


@on_tap(ShowTable)
def table_tap(request: Request, table_id: str) -> None:
    if request.origin.in_private:
        table, _index = moves.seat_at(request.work, table_id, request.user)
    else:
        table = moves.running_table(request.work, request.table_here(table_id).id)
        if table.pictured == table.journal:
            raise Refusal("picture_unchanged")
    _send_picture(request, table)


@on_command("table", "anywhere")
def table_command(request: Request) -> None:
    for table in running_here(request)[: None if not request.origin.in_private else _MOST_AT_ONCE]:
        _send_picture(request, table)


def _send_picture(request: Request, table: Table) -> None:
    origin = request.origin
    seat = table.seat_of(request.user) if origin.in_private else None
    if seat is None:
        table.pictured = table.journal
    request.work.send(Picture(table.id, seat, chat=origin.chat, thread=origin.thread))


@on_command("hand", "anywhere")
def hand_command(request: Request) -> None:
    tables = [table for table in running_here(request) if table.has_player(request.player.id)]
    if not tables:
        raise Refusal("not_playing_here")
    if len(tables) > _MOST_AT_ONCE:
        games_command(request)
        return
    for table in tables:
        moves.show_again(request.work, request.player.id, table.id)
    if not request.origin.in_private:
        _ = request.language
        peek = Button(_("My hand"), PeekAtHand(tables[0].id).data)
        request.reply(Screen(_("I have sent your cards to our private chat."), [[peek]]))


@on_tap(OpenGame)
def open_tap(request: Request, table_id: str) -> None:
    moves.show_again(request.work, request.player.id, table_id)


@on_tap(More)
def more_tap(request: Request, table_id: str) -> None:
    table, _index = moves.seat_at(request.work, table_id, request.user)
    request.reply(more_screen(request.view_of(table)))


@on_command("games", "private")
def games_command(request: Request) -> None:
    views = [request.view_of(table) for table in my_tables(request)]
    request.reply(games_screen(request.language, views, request.bot))
