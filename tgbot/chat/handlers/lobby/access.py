"""Which lobby a tap or a command is about, and what its sender may do there."""

from tgbot.actions.lobby import invitations, opening
from tgbot.actions.lobby.showing import send_lobby
from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.lookup import my_tables, runs_table
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.model.group import Group
from tgbot.model.table import Table


def lobby_of(request: Request, table_id: str) -> Table:
    """One of this group's or, in private, one that the sender sits in or was invited to."""
    table = request.work.table(table_id) if request.origin.in_private else request.table_here(table_id)
    if table is None or not table.is_open:
        raise Refusal("game_over")
    if table.stage != "lobby":
        raise Refusal("dealt_already")
    if (
        request.origin.in_private
        and table.seat_of(request.user) is None
        and not table.lobby.guest(request.user)
    ):
        raise dead_button()
    return table


def seated_lobby(request: Request, table_id: str) -> Table:
    table = lobby_of(request, table_id)
    if table.seat_of(request.player.id) is None:
        raise Refusal("join_first")
    return table


def may_set_up(request: Request, table: Table) -> bool:
    return (table.host is None and not request.origin.in_private) or runs_table(request, table)


def hosted_lobby(request: Request, table_id: str) -> Table:
    table = lobby_of(request, table_id)
    if not may_set_up(request, table):
        raise Refusal("host_only") if request.origin.in_private else Refusal("host_or_admin_only")
    return table


def lobby_for_command(request: Request) -> Table:
    """In private, a table by invitation comes before a group's, and one's own before a friend's."""
    if not request.origin.in_private:
        lobbies = opening.lobbies_in(request.work, request.group, request.origin.thread, request.user)
    else:
        lobbies = [table for table in my_tables(request) if table.stage == "lobby"]
        lobbies = [table for table in lobbies if table.home.is_by_invitation] or lobbies
        lobbies = [table for table in lobbies if table.host == request.user] or lobbies
        if len(lobbies) > 1:
            raise Refusal("which_lobby")
    if not lobbies:
        raise Refusal("no_private_lobby") if request.origin.in_private else Refusal("no_lobby")
    return lobbies[0]


def check_member(request: Request, group: Group | None) -> None:
    """Buttons go on working for someone who has left a group or been banned from it."""
    if group is None or request.user is None:
        return
    if request.origin.in_private:
        is_gone = invitations.has_left(request.work, request.user, group) or not request.is_member(group.id)
    else:
        is_gone = request.origin.tapped is not None and not request.is_member(group.id)
    if is_gone:
        raise Refusal("not_in_the_group")
    if not request.origin.in_private:
        invitations.member_returned(request.work, group, request.user)


def bring_down(request: Request, table: Table) -> None:
    """To the bottom of the chat that the request came from."""
    if request.origin.in_private:
        send_lobby(request.work, table, request.player.id, "request")
        opening.note_posting(request.work, table)
    else:
        opening.bring_down(request.work, table)
