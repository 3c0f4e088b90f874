"""What players do at a running table."""

from core.computer.lowest import next_swap
from core.engine import IllegalMove
from core.moves import Move, Play, Resign, Swap
from core.snaps import snaps
from core.view import view
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play.turns import advance, make_move, send_new_message
from tgbot.actions.refusal import Refusal
from tgbot.model.limits import TURNS_BEFORE_PLANS
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import TOKEN_LENGTH, UnitOfWork


def seat_at(work: UnitOfWork, table_id: str, user: int | None) -> tuple[Table, int]:
    """A running table, and this person's seat at it."""
    table = running_table(work, table_id)
    index = table.seat_of(user)
    if index is None:
        raise Refusal("not_playing_here")
    return table, index


def running_table(work: UnitOfWork, table_id: str) -> Table:
    table = work.table(table_id)
    if table is None or not table.is_open:
        raise Refusal("game_over")
    if table.stage == "lobby":
        raise Refusal("not_dealt_yet")
    return table


def is_current(table: Table, index: int, token: str) -> bool:
    # What follows the random part is no secret, and was once different for each swap.
    return table.seats[index].token[:TOKEN_LENGTH] == token[:TOKEN_LENGTH]


def decision(work: UnitOfWork, table_id: str, user: int, token: str) -> tuple[Table, int]:
    """The seat whose button this is, if the button is still good."""
    table, index = seat_at(work, table_id, user)
    if not is_current(table, index, token):
        raise Refusal("stale_turn")
    work.acting_seat = table.id, index
    return table, index


def move(work: UnitOfWork, player: Player, table_id: str, token: str, chosen: Move) -> None:
    table, index = decision(work, table_id, player.id, token)
    # Leaving and snapping have buttons of their own.
    if isinstance(chosen, Resign) or index not in table.game.to_act:
        raise Refusal("illegal_move")
    counts = table.game.phase == "play" and player.profile.turns < TURNS_BEFORE_PLANS
    try:
        make_move(work, table, index, chosen, "tap")
    except IllegalMove:
        raise Refusal("cards_moved" if isinstance(chosen, Swap) else "illegal_move") from None
    advance(work, table)
    player.typing_zone = False  # from here on, a typed "10" is more likely a card than an hour
    if counts:
        update_profile(work, player, turns=player.profile.turns + 1)


def snap(work: UnitOfWork, user: int, table_id: str, token: str, play: Play) -> None:
    table, index = seat_at(work, table_id, user)
    if not (table.live and is_current(table, index, token) and play in snaps(table.game, index)):
        raise Refusal("snap_too_late")
    work.acting_seat = table.id, index
    make_move(work, table, index, play, "tap")
    advance(work, table)


def best_cards_up(work: UnitOfWork, user: int, table_id: str, token: str) -> None:
    table, index = decision(work, table_id, user, token)
    if table.game.phase != "swap" or index in table.game.ready:
        raise Refusal("illegal_move")
    if not next_swap(view(table.game, index)):
        raise Refusal("best_cards_up_already")
    while swap := next_swap(view(table.game, index)):
        make_move(work, table, index, swap, "tap")
    advance(work, table)


def resign(work: UnitOfWork, user: int, table_id: str) -> None:
    table, index = seat_at(work, table_id, user)
    if not table.has_player(user):
        raise Refusal("out_of_the_game")
    work.acting_seat = table.id, index
    make_move(work, table, index, Resign(), "tap")
    advance(work, table)


def show_again(work: UnitOfWork, user: int, table_id: str) -> None:
    """The seat's message, at the bottom of the chat."""
    send_new_message(work, *seat_at(work, table_id, user), "update")


def computer_move(work: UnitOfWork, table_id: str, token: str, chosen: Move) -> None:
    """The answer of a search. It is dropped if its decision has passed."""
    table = work.table(table_id)
    if table and table.stage == "playing" and (turn := table.game.turn) is not None:
        seat = table.seats[turn]
        if seat.wait and seat.token == token:
            make_move(work, table, turn, chosen, "tap")
            advance(work, table)
