"""What falls due at a table by itself. The time is derived from the table, and checked against it again."""

from core.view import view
from tgbot.tables import clock, ending
from tgbot.tables.absence import time_out
from tgbot.tables.automatic import automatic_move, stand_in_move
from tgbot.tables.change import Change
from tgbot.tables.limits import ABANDONED_AFTER, CLOSING_NOTICE, LIVE_LOBBY_LIFE, LOBBY_LIFE, MINUTE
from tgbot.tables.notes import Morning
from tgbot.tables.players import seats_of
from tgbot.tables.table import Table, Wait
from tgbot.tables.turns import advance, announce, make_move, turn_page

# How often to see again that a prompt which has not been delivered is on its way.
_RECHECK = MINUTE


def next_deadline(table: Table, now: float) -> float | None:
    if not table.is_open:
        return None
    times = [table.resume_at, _closing_step(table)]
    for seat in table.seats:
        if wait := seat.wait:
            undelivered = wait.counted_to + _RECHECK if wait.started is None else None
            times += [undelivered, wait.move_at, wait.expires, wait.remind_at, wait.morning_at]
        if table.paused and (away := seat.profile.away_at(now)):
            times.append(away.until)
    return min((time for time in times if time is not None), default=table.active + ABANDONED_AFTER)


def _closing_step(table: Table) -> float | None:
    if table.stage == "lobby":
        return table.active + (LIVE_LOBBY_LIFE if table.live else LOBBY_LIFE)
    if table.paused or table.clock is None:
        return table.active + ABANDONED_AFTER - (0 if table.warned else CLOSING_NOTICE)
    return None


def tick(change: Change, table_id: str) -> None:
    """Do whatever is due. Running it early, or twice, does nothing."""
    table = change.table(table_id)
    if table is None or not table.is_open:
        return
    if table.stage == "playing":
        before = table.journal
        for index, seat in enumerate(table.seats):
            if seat.wait:
                _tick_seat(change, table, index, seat.wait)
        if table.journal > before or table.resume_at or table.paused:
            advance(change, table)
    if table.is_open and _due(change, _closing_step(table)):
        _give_up(change, table)


def _tick_seat(change: Change, table: Table, index: int, wait: Wait) -> None:
    seat = table.seats[index]
    if _due(change, wait.move_at):
        forced = automatic_move(change, table, index)
        move = forced.move if forced else stand_in_move(change, view(table.game, index))
        make_move(change, table, index, move, "tap" if seat.computer else "forced")
        return
    if seat.computer:
        return
    if wait.started is None:
        wait.counted_to = change.now
        change.show_seat(table, index)
        return
    if _due(change, wait.morning_at) and seat.user is not None:
        _say_good_morning(change, seat.user)
        wait.last_morning = change.now + 1  # also if the player's document cannot be read
    clock.count_up_to(table, seat, change.now, change.shelf.outages())
    clock.schedule(table, seat)
    if _due(change, wait.expires):
        time_out(change, table, index)
    elif _due(change, wait.remind_at):
        wait.reminders += 1
        if wait.move_at is None:
            turn_page(change, table, index, "reminder")
        clock.schedule(table, seat)


def _say_good_morning(change: Change, user: int) -> None:
    """One ring covers all the player's tables, so theirs are settled in the same commit."""
    for player in change.players([user]):
        for table, index in seats_of(change, player):
            seat = table.seats[index]
            if seat.wait and _due(change, seat.wait.morning_at):
                seat.wait.last_morning = change.now + 1
                clock.schedule(table, seat)
    change.send(Morning(chat=user))


def _give_up(change: Change, table: Table) -> None:
    if table.stage == "lobby" or table.warned:
        ending.close(change, table, "abandoned")
        return
    # However late the warning comes, it leaves its full notice.
    table.warned, table.active = True, change.now + CLOSING_NOTICE - ABANDONED_AFTER
    announce(change, table, "closing", until=change.now + CLOSING_NOTICE)
    for index in table.game.still_in:
        turn_page(change, table, index, "silent" if table.solo or table.live else "ring")


def _due(change: Change, time: float | None) -> bool:
    # Sums of floats may leave a deadline a hair after the moment at which it was swept.
    return time is not None and time <= change.now + 0.001
