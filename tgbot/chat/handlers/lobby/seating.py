"""Joining a lobby, leaving it, and the deal."""

from tgbot.actions.actor import table_for
from tgbot.actions.league.labels import name_in
from tgbot.actions.lobby import dealing, joining, seating
from tgbot.actions.lobby.dealing import will_not_be_called
from tgbot.actions.lobby.guests import lobby_for, lobby_meant, lobby_to_join
from tgbot.actions.seats.takeovers import game_to_join
from tgbot.chat.buttons.lobby import Deal, DealWithout, Join, LeaveLobby, RemoveFromLobby, ShowLobby
from tgbot.chat.handlers.people.zone import ask_for_zone_once
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.seats import greet_latecomer
from tgbot.chat.state.lobbies import note_posting, open_submenu
from tgbot.chat.state.tables import TableChat
from tgbot.model.table import Table
from tgbot.names import tell_apart
from tgbot.timezones.spelling import folded
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_


def bring_down(request: Request, table: Table) -> None:
    """To the bottom of the chat that the request came from, if it is still a lobby."""
    if table.stage == "lobby":
        if request.origin.in_private:
            joining.follow(request.work, request.actor, table.id)
        note_posting(request.work, table, in_group=not request.origin.in_private)


def greet_seated(request: Request) -> None:
    if not request.player.profile.reachable:
        request.open_private_chat("join")
        return
    ask_for_zone_once(request)
    if request.origin.tapped is not None:
        request.tell(N_("You are in!"))


@on_tap(Join)
def join_tap(request: Request, table_id: str) -> None:
    table = table_for(request.work, request.actor, table_id)
    if table.stage == "playing" and not request.origin.in_private:
        greet_latecomer(request, table)
        return
    joining.join(request.work, request.actor, table_id)
    greet_seated(request)
    if will_not_be_called(table, request.player.profile):
        request.tell(N_("You are in! It starts in your quiet hours, so I will not call you. Come by then."))


@on_command("join", "group")
def join_command(request: Request) -> None:
    work, actor = request.work, request.actor
    if game := game_to_join(work, actor):
        greet_latecomer(request, game)
        return
    table = joining.join(work, actor, lobby_to_join(work, actor).id)
    greet_seated(request)
    bring_down(request, table)


@on_tap(ShowLobby)
def show_tap(request: Request, table_id: str) -> None:
    joining.follow(request.work, request.actor, table_id)


@on_tap(LeaveLobby)
def leave_tap(request: Request, table_id: str) -> None:
    seating.leave(request.work, request.actor, table_id)


@on_tap(RemoveFromLobby)
def remove_tap(request: Request, table_id: str, user: int) -> None:
    removed = seating.remove(request.work, request.actor, table_id, user)
    league = None if request.origin.in_private else request.group.first_id
    (name,) = tell_apart([name_in(removed, league)])
    if request.origin.in_private:
        request.tell(N_("{name} is off the table, and the link will not seat them again."), name=name)
    elif request.user is None:
        request.say(N_("An admin has removed {name} from the lobby."), name=name)
    else:
        (who,) = tell_apart([name_in(request.player, league)])
        request.say(N_("{who} has removed {name} from the lobby."), who=who, name=name)


@on_command_with_text("kick", "anywhere")
def kick_command(request: Request, name: str) -> None:
    """Unless the name is plainly one person's, the lobby asks who is meant."""
    table = seating.lobby_to_remove_from(
        request.work, request.actor, lobby_meant(request.work, request.actor).id
    )
    shown = zip(Labels(request.view_of(table)).plain_names, table.seats, strict=True)
    meant = [
        seat.user
        for label, seat in shown
        if seat.user
        and folded(name) in {folded(label), folded(seat.profile.first + seat.profile.last)} - {""}
    ]
    if len(meant) == 1:
        remove_tap(request, table.id, meant[0])
    else:
        open_submenu(request.work, table, "remove")
        bring_down(request, table)


@on_tap(Deal)
def deal_tap(request: Request, table_id: str) -> None:
    _deal(request, lobby_for(request.work, request.actor, table_id), is_sure=False)


@on_tap(DealWithout)
def deal_without_tap(request: Request, table_id: str) -> None:
    table = lobby_for(request.work, request.actor, table_id)
    _deal(request, table, is_sure=TableChat.of(table).submenu == "deal")


@on_command("deal", "anywhere")
def deal_command(request: Request) -> None:
    _deal(request, table := lobby_meant(request.work, request.actor), is_sure=False)
    bring_down(request, table)


def _deal(request: Request, table: Table, is_sure: bool) -> None:
    if request.origin.tapped is not None and request.user in dealing.unreachable(table):
        request.open_private_chat("join")
    elif not dealing.deal(request.work, request.actor, table.id, without_them=is_sure):
        open_submenu(request.work, table, "deal")
