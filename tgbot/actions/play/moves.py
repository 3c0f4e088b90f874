"""What players do at a running table."""

from core.computer.lowest import next_swap
from core.computer.reasons import Reason, hint
from core.engine import IllegalMove
from core.moves import Move, Play, Resign, Swap
from core.snaps import snaps
from core.view import view
from tgbot.actions.actor import Actor, table_for
from tgbot.actions.play.automatic import has_hints
from tgbot.actions.play.turns import advance, make_move
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    PlayerMoved,
)
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import TOKEN_LENGTH, UnitOfWork


def seat_at(work: UnitOfWork, actor: Actor, table_id: str) -> tuple[Table, int]:
    """A running table, and the actor's seat at it."""
    table = running_table(work, actor, table_id)
    index = table.seat_of(actor.user)
    if index is None:
        raise Refusal("not_playing_here")
    return table, index


def running_table(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    table = table_for(work, actor, table_id)
    if not table.is_open:
        raise Refusal("game_over")
    if table.stage == "lobby":
        raise Refusal("not_dealt_yet")
    return table


def is_current(table: Table, index: int, token: str) -> bool:
    # What follows the random part is no secret, and was once different for each swap.
    return table.seats[index].token[:TOKEN_LENGTH] == token[:TOKEN_LENGTH]


def decision(work: UnitOfWork, actor: Actor, table_id: str, token: str) -> tuple[Table, int]:
    """The seat whose button this is, if the button is still good."""
    table, index = seat_at(work, actor, table_id)
    if not is_current(table, index, token):
        raise Refusal("stale_turn")
    work.acting_seat = table.id, index
    return table, index


def move(work: UnitOfWork, actor: Actor, table_id: str, token: str, chosen: Move) -> None:
    table, index = decision(work, actor, table_id, token)
    # Leaving and snapping have buttons of their own.
    if isinstance(chosen, Resign) or index not in table.game.to_act:
        raise Refusal("illegal_move")
    phase = table.game.phase
    try:
        make_move(work, table, index, chosen, "tap")
    except IllegalMove:
        raise Refusal("cards_moved" if isinstance(chosen, Swap) else "illegal_move") from None
    advance(work, table)
    work.tell(PlayerMoved(actor.player(work), phase))


def snap(work: UnitOfWork, actor: Actor, table_id: str, token: str, play: Play) -> None:
    table, index = seat_at(work, actor, table_id)
    if not (table.live and is_current(table, index, token) and play in snaps(table.game, index)):
        raise Refusal("snap_too_late")
    work.acting_seat = table.id, index
    make_move(work, table, index, play, "tap")
    advance(work, table)


def best_cards_up(work: UnitOfWork, actor: Actor, table_id: str, token: str) -> None:
    table, index = decision(work, actor, table_id, token)
    if table.game.phase != "swap" or index in table.game.ready:
        raise Refusal("illegal_move")
    if not next_swap(view(table.game, index)):
        raise Refusal("best_cards_up_already")
    while swap := next_swap(view(table.game, index)):
        make_move(work, table, index, swap, "tap")
    advance(work, table)


def held_seat(work: UnitOfWork, actor: Actor, table_id: str) -> tuple[Table, int]:
    """As `seat_at`, while it still has cards."""
    table, index = seat_at(work, actor, table_id)
    if not table.has_player(actor.user):
        raise Refusal("out_of_the_game")
    return table, index


def resign(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    table, index = held_seat(work, actor, table_id)
    work.acting_seat = table.id, index
    make_move(work, table, index, Resign(), "tap")
    advance(work, table)


def hint_for(work: UnitOfWork, actor: Actor, table_id: str, token: str) -> tuple[Move, Reason]:
    table, index = decision(work, actor, table_id, token)
    if not has_hints(table, table.seats[index]) or index not in table.game.to_act:
        raise Refusal("dead_button")
    return hint(view(table.game, index), work.random.getrandbits(32))


def waiting_tables(work: UnitOfWork, player: Player) -> list[Table]:
    """Where others wait for this person's move, the most pressing first."""
    waits = [
        (wait.expires or float("inf"), wait.asked, table.id, table)
        for table, index in work.seats_of(player)
        if table.home.has_clock and (wait := table.seats[index].wait) and wait.move_at is None
    ]
    return [table for *_order, table in sorted(waits)]


def computer_move(work: UnitOfWork, table_id: str, token: str, chosen: Move) -> None:
    """The answer of a search. It is dropped if its decision has passed."""
    table = work.table(table_id)
    if table and table.stage == "playing" and (turn := table.game.turn) is not None:
        seat = table.seats[turn]
        if seat.wait and seat.token == token:
            make_move(work, table, turn, chosen, "tap")
            advance(work, table)
