"""What players do at a running table."""

from collections.abc import Iterable

from core.cards import Rank, ranks_of
from core.computer.lowest import next_swap
from core.engine import IllegalMove
from core.moves import Move, Ready, Resign
from core.view import view
from tgbot.tables.automatic import planned_play
from tgbot.tables.change import TOKEN_LENGTH, Change
from tgbot.tables.limits import TURNS_BEFORE_PLANS
from tgbot.tables.people import Player
from tgbot.tables.players import update_profile
from tgbot.tables.refusal import Refusal
from tgbot.tables.table import Table
from tgbot.tables.turns import advance, make_move, turn_page


def seat_at(change: Change, table_id: str, user: int | None) -> tuple[Table, int]:
    """A running table, and this person's seat at it."""
    table = running_table(change, table_id)
    index = table.seat_of(user)
    if index is None:
        raise Refusal("You are not playing at this table.")
    return table, index


def running_table(change: Change, table_id: str) -> Table:
    table = change.table(table_id)
    if table is None or not table.is_open:
        raise Refusal("That game is over.")
    if table.stage == "lobby":
        raise Refusal("The cards have not been dealt yet.")
    return table


def decision(
    change: Change, table_id: str, user: int, token: str, compare: int | None = None
) -> tuple[Table, int]:
    """The seat whose button this is, if the button is still good."""
    table, index = seat_at(change, table_id, user)
    if table.seats[index].token[:compare] != token[:compare]:
        raise Refusal("That turn has passed. /hand shows where the game is now.")
    change.at_the_table = table.id, index
    return table, index


def move(change: Change, player: Player, table_id: str, token: str, chosen: Move) -> None:
    # Ready is often tapped before the last swap has been shown.
    table, index = decision(change, table_id, player.id, token, TOKEN_LENGTH if chosen == Ready() else None)
    if isinstance(chosen, Resign):  # leaving asks first, by its own button
        raise Refusal("That move is not possible now.")
    counts = table.game.phase == "play" and player.profile.turns < TURNS_BEFORE_PLANS
    try:
        make_move(change, table, index, chosen, "tap")
    except IllegalMove:
        raise Refusal("That move is not possible now.") from None
    advance(change, table)
    player.typing_zone = False  # from here on, a typed "10" is more likely a card than an hour
    if counts:
        update_profile(change, player, turns=player.profile.turns + 1)


def best_cards_up(change: Change, user: int, table_id: str, token: str) -> None:
    table, index = decision(change, table_id, user, token)
    if table.game.phase != "swap" or index in table.game.ready:
        raise Refusal("That move is not possible now.")
    if not next_swap(view(table.game, index)):
        raise Refusal("Your best cards are already face up. Tap Ready.")
    while swap := next_swap(view(table.game, index)):
        make_move(change, table, index, swap, "tap")
    advance(change, table)


def plan(change: Change, user: int, table_id: str, token: str, ranks: Iterable[Rank]) -> None:
    """Set the ranks to try on the seat's next turn, or with none, clear them."""
    table, index = decision(change, table_id, user, token)
    mine, wanted = view(table.game, index), bytes(dict.fromkeys(ranks))
    swapping = mine.phase == "swap" and index not in mine.ready
    if swapping or not set(wanted) <= set(ranks_of(mine.hand or mine.up)):
        raise Refusal("That move is not possible now.")
    if mine.turn == index and not planned_play(mine, wanted):
        raise Refusal("It is your turn already, and that does not fit. Choose in the newest message.")
    table.seats[index].plan = wanted
    change.show_seat(table, index)
    if mine.turn == index:
        advance(change, table)


def resign(change: Change, user: int, table_id: str) -> None:
    table, index = seat_at(change, table_id, user)
    if not table.has_player(user):
        raise Refusal("You have no cards left in this game.")
    change.at_the_table = table.id, index
    make_move(change, table, index, Resign(), "tap")
    advance(change, table)


def show_again(change: Change, user: int, table_id: str) -> None:
    """The seat's message, at the bottom of the chat."""
    turn_page(change, *seat_at(change, table_id, user), "silent")


def computer_move(change: Change, table_id: str, token: str, chosen: Move) -> None:
    """The answer of a search. It is dropped if its decision has passed."""
    table = change.table(table_id)
    if table and table.stage == "playing" and (turn := table.game.turn) is not None:
        seat = table.seats[turn]
        if seat.wait and seat.token == token:
            make_move(change, table, turn, chosen, "tap")
            advance(change, table)
