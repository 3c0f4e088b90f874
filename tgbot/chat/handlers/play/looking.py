"""Looking at a game: my hand, the table, my list of games."""

from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play import moves, next_game
from tgbot.actions.play.turns import send_new_message
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.play import More, OpenGame, PeekAtHand, ShowTable
from tgbot.chat.buttons.private import InMenu, NextGame, PictureTurns
from tgbot.chat.handlers.lookup import my_tables, running_here
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screens.play.games import games_screen
from tgbot.chat.screens.play.table_text import hand_pop_up
from tgbot.model.messages.aside import Aside, AsideKind
from tgbot.model.messages.outgoing import Picture
from tgbot.model.screen import Button, Screen
from tgbot.model.table import Table
from tgbot.views.table_view import table_view
from tgbot.wording.language import N_

_MOST_AT_ONCE = 3  # messages in answer to one command


@on_tap(PeekAtHand)
def peek_tap(request: Request, table_id: str) -> None:
    table, index = moves.seat_at(request.work, table_id, request.user)
    request.answer = Answer(hand_pop_up(table_view(table, index, request.work.now)), show_alert=True)


@on_tap(ShowTable)
def table_tap(request: Request, table_id: str) -> None:
    if request.origin.in_private:
        show_aside(request, table_id, "table")
        return
    table = moves.running_table(request.work, request.table_here(table_id).id)
    if table.pictured == table.journal:
        raise Refusal("picture_unchanged")
    _send_picture(request, table)


@on_command("table", "anywhere")
def table_command(request: Request) -> None:
    tables = running_here(request)
    if request.origin.in_private:
        for table in tables[:_MOST_AT_ONCE]:
            show_aside(request, table.id, "table")
        return
    for table in tables:
        _send_picture(request, table)


def _send_picture(request: Request, table: Table) -> None:
    table.pictured = table.journal
    request.work.send(Picture(table.id, None, chat=request.origin.chat, thread=request.origin.thread))


def show_aside(request: Request, table_id: str, kind: AsideKind | None) -> None:
    """The rules and the table are sent with the game again below them. All else is an edit."""
    table, index = moves.seat_at(request.work, table_id, request.user)
    seat = table.seats[index]
    if kind in ("rules", "table"):
        send_new_message(request.work, table, index, "update")
    seat.aside = Aside(kind, seat.message_serial, seat.token) if kind else None
    request.work.show_seat(table, index)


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
    table = request.work.table(table_id)
    if table and table.start and not table.is_open and (index := table.seat_of(request.user)) is not None:
        send_new_message(request.work, table, index, "update")  # how it ended
    else:
        moves.show_again(request.work, request.player.id, table_id)


@on_tap(NextGame)
def next_game_tap(request: Request, table_id: str) -> None:
    work = request.work
    next_game.lead_on_from(work, request.player.id, "")
    if others := [other for other in next_game.waiting_tables(work, request.player) if other.id != table_id]:
        moves.show_again(work, request.player.id, others[0].id)
    else:
        request.tell(N_("No other game is waiting for you now."))


@on_tap(More)
def more_tap(request: Request, table_id: str) -> None:
    show_aside(request, table_id, "menu")


@on_tap(InMenu)
def menu_tap(request: Request, table_id: str, choice: str) -> None:
    if choice == "resign":
        moves.resign(request.work, request.player.id, table_id)
    else:
        show_aside(request, table_id, "leave" if choice == "leave" else None)


@on_tap(PictureTurns)
def pictures_tap(request: Request, table_id: str, wanted: str) -> None:
    show_aside(request, table_id, None)
    request.player.offered_pictures = True
    update_profile(request.work, request.player, pictures=wanted == "on")
    request.tell(
        N_("Your turns will come as pictures.") if wanted == "on" else N_("Your turns will come as text.")
    )


@on_command("games", "private")
def games_command(request: Request) -> None:
    views = [request.view_of(table) for table in my_tables(request)]
    request.reply(games_screen(request.language, views, request.bot))
