"""How a table ends, and what is remembered of it."""

from tgbot.actions.league.results import keep_result
from tgbot.actions.lobby.showing import refresh_lobby
from tgbot.actions.seats import offers
from tgbot.model.journal import Announcement, Entry
from tgbot.model.limits import KEPT_FOR
from tgbot.model.player import Player
from tgbot.model.table import Stage, Table
from tgbot.model.unit_of_work import UnitOfWork


def finish(work: UnitOfWork, table: Table) -> None:
    """Runs in the commit of the last move, so a game is counted exactly once."""
    _end(work, table, "finished")
    keep_result(work, table)


def close(work: UnitOfWork, table: Table, why: Announcement, seat: int | None = None) -> None:
    """End a lobby or a game without a result."""
    work.record(table, Entry(seat, announcement=why))
    _end(work, table, "closed")
    if table.position is None:
        refresh_lobby(work, table)


def cancel(work: UnitOfWork, table: Table, by: Player) -> None:
    """As `close`, and everyone is told whose doing it was."""
    table.cancelled_by = by.id, by.profile.first
    close(work, table, "cancelled", table.seat_of(by.id))
    by.past_tables[table.id] = work.now  # so that /forget finds the name


def is_losing_late(table: Table, user: int | None) -> bool:
    """Whether this person has more cards than another who is out, or down to the cards on the table."""
    index = table.seat_of(user)
    if index is None or table.stage != "playing" or table.game.stock or not table.home.has_result:
        return False
    game = table.game
    return any(
        not cards.hand and cards.size < game.seats[index].size
        for other, cards in enumerate(game.seats)
        if not table.seats[other].computer and other not in game.resigned
    )


def forget_canceller(table: Table, user: int) -> None:
    if table.cancelled_by and table.cancelled_by[0] == user:
        table.cancelled_by = None


def pass_on_host(table: Table) -> None:
    heirs = (seat.user for seat in table.seats if seat.in_group and seat.user != table.host)
    table.host = next((user for user in heirs if table.has_player(user)), None)


def _end(work: UnitOfWork, table: Table, stage: Stage) -> None:
    table.stage, table.active, table.paused, table.resume_at = stage, work.now, False, None
    for index, seat in enumerate(table.seats if table.position else ()):
        seat.wait = None
        if (
            index not in table.game.resigned
            and work.acting_seat != (table.id, index)
            and table.home.has_clock
        ):
            seat.message_serial, seat.reason = (
                seat.message_serial + 1,
                "attention" if stage == "finished" else "update",
            )
        work.show_seat(table, index)
    for player in work.players([*table.users, *table.former_users]):
        player.tables = [other for other in player.tables if other != table.id]
        kept = {other: ended for other, ended in player.past_tables.items() if work.now - ended < KEPT_FOR}
        player.past_tables = kept | {table.id: work.now}
    for group in work.groups([table.home.chat] if table.home.has_log else []):
        group.tables = [other for other in group.tables if other != table.id]
    work.show_group(table)
    offers.review(work, table)
