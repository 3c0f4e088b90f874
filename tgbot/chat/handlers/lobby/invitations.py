"""Answering an invitation, and choosing which to get."""

from typing import get_args

from tgbot.actions.lobby import invitations
from tgbot.chat.buttons.lobby import ChooseInvitations, Decline, OpenInvitations, StopInvitations, Subscribe
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.lobby.guests import invitations_screen
from tgbot.model.invitations import Wanted
from tgbot.wording.language import N_


@on_tap(Decline)
def decline_tap(request: Request, table_id: str) -> None:
    invitations.decline(request.work, request.actor, table_id)


@on_tap(StopInvitations)
def stop_tap(request: Request, table_id: str) -> None:
    invitations.stop_invitations(request.work, request.actor, table_id)


@on_tap(Subscribe)
def subscribe_tap(request: Request) -> None:
    invitations.choose(request.work, request.actor, request.group.id, "all")
    if request.player.profile.reachable:
        request.tell(N_("I will tell you in private when a new game opens here. /settings there stops it."))
    else:
        request.open_private_chat("notify")


@on_tap(OpenInvitations)
def page_tap(request: Request) -> None:
    work, user = request.work, request.player.id
    groups = [
        (each.id, each.style.title, invitations.wanted(work, user, each))
        for each in invitations.groups_of(work, request.player)
    ]
    request.replace(invitations_screen(request.language, groups, invitations.wanted(work, user, None)))


@on_tap(ChooseInvitations)
def choose_tap(request: Request, chat: int, wanted: str) -> None:
    choice: Wanted | None = next((each for each in get_args(Wanted) if each == wanted), None)
    if choice is None:
        raise dead_button()
    invitations.choose(request.work, request.actor, chat, choice)
    page_tap(request)
