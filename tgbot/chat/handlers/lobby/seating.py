"""Joining a lobby, leaving it, and the deal."""

from tgbot.actions.lobby import choices, dealing, opening, seating
from tgbot.actions.lobby.showing import send_lobby
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.lobby import Deal, DealWithout, Join, LeaveLobby, RemoveFromLobby, ShowLobby
from tgbot.chat.handlers.lobby.access import (
    bring_down,
    check_member,
    hosted_lobby,
    lobby_for_command,
    lobby_of,
    seated_lobby,
)
from tgbot.chat.handlers.people.settings import ask_for_zone_once
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.typed import folded
from tgbot.chat.handlers.seats.takeovers import game_to_join, greet_latecomer
from tgbot.model.table import Table
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_
from tgbot.wording.names import tell_apart


def sit(request: Request, table: Table) -> None:
    guest = table.lobby.guest(request.user)
    if guest and guest.state == "removed" and request.origin.in_private:
        raise Refusal("removed_from_table")
    seating.join(request.work, opening.group_of(request.work, table), table, request.player)
    greet_seated(request)


def greet_seated(request: Request) -> None:
    if not request.player.profile.reachable:
        request.open_private_chat("join")
        return
    ask_for_zone_once(request)
    if request.origin.tapped is not None:
        request.tell(N_("You are in!"))


@on_tap(Join)
def join_tap(request: Request, table_id: str) -> None:
    if not request.origin.in_private and (game := request.table_here(table_id)).stage == "playing":
        greet_latecomer(request, game)
        return
    table = lobby_of(request, table_id)
    if table.seat_of(request.user) is not None and not request.player.profile.reachable:
        request.open_private_chat("join")
        return
    check_member(request, opening.group_of(request.work, table))
    sit(request, table)
    dealing.do_what_is_due(request.work, table)


@on_command("join", "group")
def join_command(request: Request) -> None:
    if game := game_to_join(request):
        greet_latecomer(request, game)
        return
    table = lobby_for_command(request)
    check_member(request, request.group)
    sit(request, table)
    bring_down(request, table)


@on_tap(ShowLobby)
def show_tap(request: Request, table_id: str) -> None:
    send_lobby(request.work, seated_lobby(request, table_id), request.player.id, "request")


@on_tap(LeaveLobby)
def leave_tap(request: Request, table_id: str) -> None:
    seating.unseat(request.work, lobby_of(request, table_id), request.player)


@on_tap(RemoveFromLobby)
def remove_tap(request: Request, table_id: str, user: int) -> None:
    table = hosted_lobby(request, table_id)
    if request.origin.in_private and not table.home.is_by_invitation:
        raise Refusal("group_command") if request.origin.tapped is None else dead_button()
    removed = seating.remove(request.work, table, user)
    (name,) = tell_apart([(removed.first, removed.last)])
    if request.origin.in_private:
        request.tell(N_("{name} is off the table, and the link will not seat them again."), name=name)
    elif request.user is None:
        request.say(N_("An admin has removed {name} from the lobby."), name=name)
    else:
        (who,) = tell_apart([(request.player.profile.first, request.player.profile.last)])
        request.say(N_("{who} has removed {name} from the lobby."), who=who, name=name)


@on_command_with_text("kick", "anywhere")
def kick_command(request: Request, name: str) -> None:
    """Unless the name is plainly one person's, the lobby asks who is meant."""
    table = hosted_lobby(request, lobby_for_command(request).id)
    shown = zip(Labels(request.view_of(table)).plain_names, table.seats, strict=True)
    meant = [
        seat.user
        for label, seat in shown
        if seat.user
        and folded(name) in {folded(label), folded(seat.profile.first + seat.profile.last)} - {""}
    ]
    if len(meant) == 1:
        remove_tap(request, table.id, meant[0])
    elif request.origin.in_private and not table.home.is_by_invitation:
        raise Refusal("group_command")
    else:
        choices.set_submenu(request.work, table, "remove")
        bring_down(request, table)


@on_tap(Deal)
def deal_tap(request: Request, table_id: str) -> None:
    _deal(request, lobby_of(request, table_id), is_sure=False)


@on_tap(DealWithout)
def deal_without_tap(request: Request, table_id: str) -> None:
    table = lobby_of(request, table_id)
    _deal(request, table, is_sure=table.submenu == "deal")


@on_command("deal", "anywhere")
def deal_command(request: Request) -> None:
    table = lobby_for_command(request)
    _deal(request, table, is_sure=False)
    if table.stage == "lobby":
        bring_down(request, table)


def _deal(request: Request, table: Table, is_sure: bool) -> None:
    work, player = request.work, request.player
    if player.id in dealing.unreachable(table):
        if request.origin.tapped is None:
            raise Refusal("press_start_first")
        request.open_private_chat("join")
        return
    dealing.check_deal(table, player.id)
    check_member(request, group := opening.group_of(work, table))
    if (dealing.unreachable(table) or table.lobby.holds_seats) and not is_sure:
        choices.set_submenu(work, table, "deal")
    else:
        dealing.deal(work, group, table, player.id)
