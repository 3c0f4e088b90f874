"""Moves, plans, and looking at a game."""

from core.cards import NotationError, parse_ranks
from core.moves import parse_move
from core.presets import DEFAULT_PRESET, PRESETS
from tgbot.handlers.request import Answer, Request, dead_button
from tgbot.handlers.seating import read_level
from tgbot.message import Button, Screen
from tgbot.screens.board import hand_pop_up
from tgbot.screens.games import games_screen
from tgbot.screens.language import N_
from tgbot.screens.moves import label
from tgbot.screens.questions import more_screen
from tgbot.tables import lobby, play, players
from tgbot.tables.automatic import stand_in_move
from tgbot.tables.notes import Picture
from tgbot.tables.refusal import Refusal
from tgbot.tables.scene import scene
from tgbot.tables.table import Table

_MOST_AT_ONCE = 3  # messages in answer to one command


def my_tables(request: Request) -> list[Table]:
    """Where the sender still plays or waits for the deal: in a group, only its own tables."""
    if request.origin.in_private:
        return [
            table for table in request.change.tables(request.player.tables) if table.has_player(request.user)
        ]
    return [table for table in tables_here(request) if table.has_player(request.player.id)]


def tables_here(request: Request) -> list[Table]:
    return lobby.tables_in(request.change, request.group, request.origin.thread)


def running_here(request: Request) -> list[Table]:
    """The sender's own games if there are any, and otherwise all of them."""
    tables = my_tables(request) if request.origin.in_private else tables_here(request)
    running = [table for table in tables if table.stage == "playing"]
    if running:
        return [table for table in running if table.has_player(request.user)] or running
    if tables:
        raise Refusal("The cards have not been dealt yet.")
    if request.origin.in_private:
        raise Refusal("You are not in any game. Try /solo, or add me to a group.")
    raise Refusal("No game is running here. Start one with /new@{bot}")


def move_tap(request: Request, table_id: str, token: str, notation: str) -> None:
    try:
        move = parse_move(notation)
    except NotationError:
        raise dead_button() from None
    play.move(request.change, request.player, table_id, token, move)


def best_cards_tap(request: Request, table_id: str, token: str) -> None:
    play.best_cards_up(request.change, request.player.id, table_id, token)


def plan_tap(request: Request, table_id: str, token: str, letters: str) -> None:
    try:
        ranks = parse_ranks(letters) if letters else []
    except NotationError:
        raise dead_button() from None
    play.plan(request.change, request.player.id, table_id, token, ranks)


def hint_tap(request: Request, table_id: str, token: str) -> None:
    table, index = play.decision(request.change, table_id, request.player.id, token)
    if not table.solo or index not in table.game.to_act:
        raise dead_button()
    mine = scene(table, index, request.change.now).view
    move = label(request.own_language, mine, stand_in_move(request.change, mine))
    request.answer = Answer(request.own_language("💡 I would tap: {move}", move=move), show_alert=True)


def peek_tap(request: Request, table_id: str) -> None:
    table, index = play.seat_at(request.change, table_id, request.user)
    request.answer = Answer(hand_pop_up(scene(table, index, request.change.now)), show_alert=True)


def table_tap(request: Request, table_id: str) -> None:
    if request.origin.in_private:
        table, _index = play.seat_at(request.change, table_id, request.user)
    else:
        table = play.running_table(request.change, request.table_here(table_id).id)
        if table.pictured == table.journal:
            raise Refusal("Nothing has changed since the last picture of the table.")
    _send_picture(request, table)


def table_command(request: Request) -> None:
    for table in running_here(request)[: None if not request.origin.in_private else _MOST_AT_ONCE]:
        _send_picture(request, table)


def _send_picture(request: Request, table: Table) -> None:
    origin = request.origin
    seat = table.seat_of(request.user) if origin.in_private else None
    if seat is None:
        table.pictured = table.journal
    request.change.send(Picture(table.id, seat, chat=origin.chat, thread=origin.thread))


def hand_command(request: Request) -> None:
    tables = [table for table in running_here(request) if table.has_player(request.player.id)]
    if not tables:
        raise Refusal("You are not playing at this table.")
    if len(tables) > _MOST_AT_ONCE:
        games_command(request)
        return
    for table in tables:
        play.show_again(request.change, request.player.id, table.id)
    if not request.origin.in_private:
        _ = request.language
        peek = Button(_("My hand"), f"peek:{tables[0].id}")
        request.reply(Screen(_("I have sent your cards to our private chat."), [[peek]]))


def open_tap(request: Request, table_id: str) -> None:
    play.show_again(request.change, request.player.id, table_id)


def more_tap(request: Request, table_id: str) -> None:
    table, _index = play.seat_at(request.change, table_id, request.user)
    request.reply(more_screen(request.scene(table)))


def games_command(request: Request) -> None:
    scenes = [request.scene(table) for table in my_tables(request)]
    request.reply(games_screen(request.language, scenes, request.bot))


def back_tap(request: Request, table_id: str) -> None:
    table, index = play.seat_at(request.change, table_id, request.user)
    players.come_back(request.change, request.player)
    players.end_autopilot(request.change, table, index)
    request.tell(N_("Welcome back!"))


def solo_command(request: Request, arguments: str) -> None:
    words = arguments.lower().split()
    presets, levels = (
        [word for word in words if word in PRESETS],
        [word for word in words if word not in PRESETS],
    )
    if len(presets) > 1 or len(levels) > 7 or not set(levels) <= {"easy", "normal", "hard"}:
        raise Refusal(
            "Try /solo fives hard. The levels are easy, normal and hard; the presets are {presets}.",
            presets=", ".join(PRESETS),
        )
    if not words and (running := [table for table in my_tables(request) if table.solo]):
        play.show_again(request.change, request.player.id, running[0].id)
        return
    rules = PRESETS[presets[0] if presets else DEFAULT_PRESET]
    lobby.play_solo(
        request.change, request.player, rules, [read_level(level) for level in levels or ["easy"]]
    )


def solo_tap(request: Request, preset: str, level: str) -> None:
    # A second tap must not throw away the game that the first one dealt.
    is_running = any(table.solo for table in my_tables(request))
    solo_command(request, "" if is_running else f"{preset} {level}")
