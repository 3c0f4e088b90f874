"""How a table ends, and what is remembered of it."""

from zlib import crc32

from tgbot.actions.actor import Actor, table_for, tables_here
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    GameFinished,
    TableEnded,
)
from tgbot.model.journal import Announcement, Entry
from tgbot.model.limits import KEPT_FOR, STILL_HERE_FOR
from tgbot.model.table import Stage, Table
from tgbot.model.unit_of_work import UnitOfWork


def finish(work: UnitOfWork, table: Table) -> None:
    """Runs in the commit of the last move, so a game is counted exactly once."""
    _end(work, table, "finished")
    work.tell(GameFinished(table))


def close(work: UnitOfWork, table: Table, why: Announcement, seat: int | None = None) -> None:
    """End a lobby or a game without a result."""
    work.record(table, Entry(seat, announcement=why))
    _end(work, table, "closed")


def hosted_table(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    """An open table that the actor runs. In private, they have to sit at it."""
    table = table_for(work, actor, table_id)
    if actor.in_private and (table.home.is_solo or table.seat_of(actor.user) is None):
        raise Refusal("dead_button")
    if not table.is_open:
        raise Refusal("game_over")
    if not actor.runs(table.host):
        raise actor.not_the_host()
    return table


def cancellable(work: UnitOfWork, actor: Actor) -> list[Table]:
    """At least one."""
    if not (tables := tables_here(work, actor)):
        raise Refusal("no_table_by_invitation" if actor.in_private else "no_game_here")
    if not (tables := [table for table in tables if actor.runs(table.host)]):
        raise actor.not_the_host()
    if not (tables := [table for table in tables if not _would_dodge(actor, table)]):
        raise Refusal("too_late_to_cancel")
    return tables


def table_to_cancel(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    if _would_dodge(actor, table := hosted_table(work, actor, table_id)):
        raise Refusal("too_late_to_cancel")
    return table


def state_marks(table: Table, now: float) -> list[str]:
    """A question carries the first. It holds for up to half an hour, or until a deal or a change of seats."""
    period = int(now // STILL_HERE_FOR)
    states = ((table.stage, table.users, each) for each in (period, period - 1))
    return [f"{crc32(repr(state).encode()):08x}" for state in states]


def cancel(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    """As `close`, and everyone is told whose doing it was."""
    table, by = table_to_cancel(work, actor, table_id), actor.player(work)
    table.cancelled_by = by.id, by.profile.first
    close(work, table, "cancelled", table.seat_of(by.id))
    by.past_tables[table.id] = work.now  # so that /forget finds the name
    return table


def _would_dodge(actor: Actor, table: Table) -> bool:
    """Whether they have more cards than another who is out, or down to the cards on the table.

    A group's admin is trusted with cancelling at any time.
    """
    index = table.seat_of(actor.user)
    if index is None or table.stage != "playing" or table.game.stock or not table.home.has_result:
        return False
    game = table.game
    # With no stock dealt, hands are empty after a few plays.
    is_losing = any(
        not (cards.hand or (cards.up and game.rules.stock == "none")) and cards.size < game.seats[index].size
        for other, cards in enumerate(game.seats)
        if not table.seats[other].computer and other not in game.resigned
    )
    return is_losing and not actor.runs(None)


def forget_canceller(table: Table, user: int) -> None:
    if table.cancelled_by and table.cancelled_by[0] == user:
        table.cancelled_by = None


def hand_over(work: UnitOfWork, table: Table) -> None:
    """The host has gone. A game that goes on is told who has taken their place."""
    pass_on_host(table)
    if table.host and table.stage == "playing" and table.game.phase != "over":
        work.record(table, Entry(table.seat_of(table.host), announcement="new_host"))


def pass_on_host(table: Table) -> None:
    heirs = (seat.user for seat in table.seats if seat.in_group and seat.user != table.host)
    table.host = next((user for user in heirs if table.has_player(user)), None)


def _end(work: UnitOfWork, table: Table, stage: Stage) -> None:
    table.stage, table.active, table.paused, table.resume_at = stage, work.now, False, None
    for seat in table.seats:
        seat.wait = None
    for player in work.players([*table.users, *table.former_users]):
        player.tables = [other for other in player.tables if other != table.id]
        kept = {other: ended for other, ended in player.past_tables.items() if work.now - ended < KEPT_FOR}
        player.past_tables = kept | {table.id: work.now}
    for group in work.groups([table.home.chat] if table.home.has_log else []):
        group.tables = [other for other in group.tables if other != table.id]
    work.tell(TableEnded(table))
