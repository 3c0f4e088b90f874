"""Going away, being reminded of it, and coming back."""

from typing import Literal

from tgbot.actions.people import away
from tgbot.chat.buttons.people import AwayUntil
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.state.people import Page, PlayerChat, show_page
from tgbot.model.limits import HOUR
from tgbot.timezones.absences import Absence, says_back
from tgbot.wording.language import N_

_REMINDER_GAP = 12 * HOUR


@on_command_with_text("away", "private")
def away_command(request: Request, text: str) -> None:
    work, player = request.work, request.player
    if not text:
        show_page(work, player, away_page(request))
    elif not says_back(text):
        show_page(work, player, Page("leave", absences=tuple(away.absences_meant(work, request.actor, text))))
    elif player.coming_away and not player.profile.away_at(work.now):
        call_off(request)
    else:
        come_back(request)


@on_tap(AwayUntil)
def until_tap(request: Request, until: int, choice: Literal["", "wait", "play"] = "", since: int = 0) -> None:
    leave(request, Absence(0, until, since or None), choice)


def away_page(request: Request) -> Page:
    player = request.player
    return Page("absence" if player.coming_away or player.profile.away_at(request.work.now) else "away")


def leave(request: Request, absence: Absence, choice: str) -> None:
    """With no choice of what is to happen meanwhile, ask for it."""
    if choice:
        away.go_away(request.work, request.actor, absence, stand_in=choice == "play")
    else:
        away.check(absence, request.work.now)
    page = Page("absence") if choice else Page("leave", absences=(absence,))
    show_page(request.work, request.player, page, request.origin.tapped)


def come_back(request: Request) -> None:
    work, player, tapped = request.work, request.player, request.origin.tapped
    if away.come_back(work, request.actor):
        show_page(work, player, Page("back"), tapped)
        return
    request.tell(N_("You are not away."))
    if tapped:
        show_page(work, player, Page("absence"), tapped)


def call_off(request: Request) -> None:
    if away.call_off(request.work, request.actor):
        request.tell(N_("That absence is called off."))
    is_away = request.player.profile.away_at(request.work.now)
    show_page(request.work, request.player, Page("absence") if is_away else None, request.origin.tapped)


def mention_absence(request: Request) -> None:
    """After a move. It does not end a holiday, but whoever is back for good must learn why nothing rings."""
    work, player = request.work, request.player
    if not (player.profile.away and work.acting_seat and (table := work.table(work.acting_seat[0]))):
        return
    kept = PlayerChat.of(player)
    is_away_here = table.has_player(player.id) and table.away(player.profile, work.now)
    if is_away_here and work.now - kept.away_mentioned_at >= _REMINDER_GAP:
        kept.away_mentioned_at = work.now
        show_page(work, player, Page("absence"))
