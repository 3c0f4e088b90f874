"""The flow of a game: make a move, make those that follow by themselves, and ask whoever is next."""

from core.engine import apply
from core.events import Missed, PickedUp
from core.moves import Move, Resign, Swap
from core.view import view
from tgbot.tables import ending
from tgbot.tables.automatic import automatic_move
from tgbot.tables.change import TOKEN_LENGTH, Change, Thought
from tgbot.tables.journal import By, Entry, Notice
from tgbot.tables.limits import MINUTE
from tgbot.tables.table import Call, Table, Wait

# Automatic moves in one command. A longer chain goes on from a deadline, so that other tables get their turn.
_CHAIN = 40
# After this long without an answer from the search, as after a crash, a quicker player moves instead.
_THINKING_LIMIT = 10


def make_move(change: Change, table: Table, index: int, move: Move, by: By) -> None:
    """Raises `IllegalMove`. Call `advance` afterwards."""
    table.position, events = apply(table.game, index, move)
    seat = table.seats[index]
    was_asked = seat.wait is not None
    seat.plan, seat.last_move, seat.call = b"", table.journal, "silent"
    if isinstance(move, Swap):  # the whole swap is on one clock, and has one Ready
        seat.token = seat.token[:TOKEN_LENGTH] + change.token(4)
    else:
        seat.token, seat.wait = change.token(), None
    for event in events:
        if isinstance(event, PickedUp | Missed):
            taken = len(event.pile) + (len(event.face_up) if isinstance(event, PickedUp) else 1)
            seat.biggest_pickup = max(seat.biggest_pickup, taken)
    change.record(table, Entry(index, str(move), by, events))
    table.active, table.warned = change.now, False
    # An open prompt becomes the receipt, and a player on autopilot is spared a message for every move.
    if was_asked or by == "autopilot" or change.at_the_table == (table.id, index):
        change.show_seat(table, index)
    else:
        turn_page(change, table, index, "silent")
    if isinstance(move, Resign):
        if seat.user == table.host:
            ending.pass_on_host(table)
        _refresh_question(change, table)
    if table.game.phase == "over":
        ending.finish(change, table)


def advance(change: Change, table: Table) -> None:
    """Bring the table to where it waits for somebody, and tell everyone concerned."""
    table.resume_at = None
    for _ in range(_CHAIN):
        if table.stage != "playing" or _pause_if_deserted(change, table) or not _step(change, table):
            break
    else:
        table.resume_at = change.now
        return
    change.show_group(table)
    if table.live or table.solo:
        for index in range(len(table.seats)):
            change.show_seat(table, index)


def turn_page(change: Change, table: Table, index: int, call: Call) -> None:
    """Send the seat a new message."""
    seat = table.seats[index]
    seat.page, seat.call = seat.page + 1, call
    change.show_seat(table, index)


def announce(
    change: Change, table: Table, notice: Notice, seat: int | None = None, until: float | None = None
) -> None:
    change.record(table, Entry(seat, notice=notice, until=until))
    change.show_group(table)


def announce_away(change: Change, table: Table, index: int) -> None:
    if away := table.away(table.seats[index].profile, change.now):
        announce(change, table, "away_stand_in" if away.stand_in else "away", index, away.until)


def _refresh_question(change: Change, table: Table) -> None:
    """The table has changed under whoever is on turn."""
    if (turn := table.game.turn) is not None:
        seat = table.seats[turn]
        if seat.computer:
            seat.token, seat.wait = change.token(), None
        change.show_seat(table, turn)


def _step(change: Change, table: Table) -> bool:
    """Make one automatic move, or if there is none, see that everyone who has to decide is asked."""
    delayed = {}
    for index in table.game.to_act:
        automatic = automatic_move(change, table, index)
        if automatic and not automatic.delayed:
            make_move(change, table, index, automatic.move, automatic.by)
            return True
        delayed[index] = automatic is not None
    for index, offer_only in delayed.items():
        _ask(change, table, index, offer_only)
    return False


def _ask(change: Change, table: Table, index: int, offer_only: bool) -> None:
    seat, now = table.seats[index], change.now
    if seat.computer:
        if seat.wait is None:
            seat.wait = Wait(now, now, started=now, move_at=now + _THINKING_LIMIT)
            change.thoughts.append(
                Thought(table.id, seat.token, seat.computer, view(table.game, index), table.journal)
            )
        return
    if seat.wait is None:
        seat.wait = Wait(now, now)
        if table.solo or change.at_the_table == (table.id, index):
            change.show_seat(table, index)
        else:
            turn_page(change, table, index, "silent" if offer_only else "ring")
    if offer_only != (seat.wait.move_at is not None):
        seat.wait.move_at = now + change.random.uniform(5, 15) * MINUTE if offer_only else None
        change.show_seat(table, index)


def _pause_if_deserted(change: Change, table: Table) -> bool:
    people = [index for index in table.game.still_in if not table.seats[index].computer]
    deserted = bool(people) and all(table.is_absent(table.seats[index], change.now) for index in people)
    if deserted != table.paused:
        table.paused, table.active, table.warned = deserted, change.now, False
        announce(change, table, "paused" if deserted else "resumed")
        if deserted:
            for seat in table.seats:
                seat.wait = None
        for index in people:
            change.show_seat(table, index)
    return deserted
