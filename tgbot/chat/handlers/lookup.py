"""Which tables a command is about."""

from tgbot.actions.lobby import opening
from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.model.table import Table


def my_tables(request: Request) -> list[Table]:
    """Where the sender still plays or waits for the deal: in a group, only its own tables."""
    if request.origin.in_private:
        return [
            table for table in request.work.tables(request.player.tables) if table.has_player(request.user)
        ]
    return [table for table in tables_here(request) if table.has_player(request.player.id)]


def tables_here(request: Request) -> list[Table]:
    """The open tables whose home is this chat. In private, those are the sender's tables by invitation."""
    if request.origin.in_private:
        return [table for table in request.work.tables(request.player.tables) if table.home.is_by_invitation]
    return opening.tables_in(request.work, request.group, request.origin.thread)


def running_here(request: Request) -> list[Table]:
    """The sender's own games if there are any, and otherwise all of them."""
    tables = my_tables(request) if request.origin.in_private else tables_here(request)
    running = [table for table in tables if table.stage == "playing"]
    if running:
        return [table for table in running if table.has_player(request.user)] or running
    if tables:
        raise Refusal("not_dealt_yet")
    if request.origin.in_private:
        raise Refusal("in_no_game")
    raise Refusal("no_game_here")


def table_here(request: Request, table_id: str) -> Table:
    """A button's table: one of this group's, or in private, one by invitation at which the sender sits."""
    if not request.origin.in_private:
        return request.table_here(table_id)
    table = request.work.table(table_id)
    if table is None:
        raise Refusal("game_over")
    if not table.home.is_by_invitation or table.seat_of(request.user) is None:
        raise dead_button()
    return table


def runs_table(request: Request, table: Table) -> bool:
    """Whether the sender is its host or, in a group, an admin."""
    return request.user == table.host if request.origin.in_private else request.runs(table.host)
