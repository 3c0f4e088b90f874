"""Answering an invitation, and choosing which to get."""

from typing import get_args

from tgbot.actions.lobby import dealing, invitations, opening
from tgbot.chat.buttons.lobby import ChooseInvitations, Decline, OpenInvitations, StopInvitations, Subscribe
from tgbot.chat.handlers.lobby.access import check_member, lobby_of
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.lobby.guests import invitations_screen
from tgbot.model.group import Group
from tgbot.model.invitations import FRIENDS, Wanted
from tgbot.wording.language import N_

_MOST_GROUPS = 30


@on_tap(Decline)
def decline_tap(request: Request, table_id: str) -> None:
    table = lobby_of(request, table_id)
    invitations.decline(request.work, table, request.player.id)
    dealing.do_what_is_due(request.work, table)


@on_tap(StopInvitations)
def stop_tap(request: Request, table_id: str) -> None:
    table = lobby_of(request, table_id)
    invitations.choose(request.work, request.player, opening.group_of(request.work, table), "none")
    if table.seat_of(request.user) is None:
        decline_tap(request, table_id)


@on_tap(Subscribe)
def subscribe_tap(request: Request) -> None:
    check_member(request, request.group)
    invitations.choose(request.work, request.player, request.group, "all")
    if request.player.profile.reachable:
        request.tell(N_("I will tell you in private when a new game opens here. /settings there stops it."))
    else:
        request.open_private_chat("notify")


@on_tap(OpenInvitations)
def page_tap(request: Request) -> None:
    work, user = request.work, request.player.id
    groups = [
        (each.id, each.style.title, invitations.wanted(work, user, each)) for each in _my_groups(request)
    ]
    request.replace(invitations_screen(request.language, groups, invitations.wanted(work, user, None)))


@on_tap(ChooseInvitations)
def choose_tap(request: Request, chat: int, wanted: str) -> None:
    choice: Wanted | None = next((each for each in get_args(Wanted) if each == wanted), None)
    group = next((each for each in _my_groups(request) if chat in (each.id, each.former_id)), None)
    if choice is None or (group is None and chat != FRIENDS):
        raise dead_button()
    if choice == "all":
        check_member(request, group)
    invitations.choose(request.work, request.player, group, choice)
    page_tap(request)


def _my_groups(request: Request) -> list[Group]:
    work, player = request.work, request.player
    groups = {group.id: group for group in work.groups(player.groups[-_MOST_GROUPS:])}
    return [group for group in groups.values() if not invitations.has_left(work, player.id, group)]
