"""Changing a league: its seasons, its forfeit and its member tag."""

from typing import Literal

from tgbot.actions.league import seasons, title
from tgbot.actions.league.standings import open_league
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.league import EndSeason, SetLeague, Setting
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.settings import end_question, settings_screen
from tgbot.model.league.standings import League
from tgbot.names import plain_name
from tgbot.wording.language import N_

_LONGEST_FORFEIT = 60


def settings_page(request: Request) -> Screen:
    league = open_league(request.work, request.group)
    running = seasons.running_season(request.work, league)
    return settings_screen(request.language, league, running, request.work.now, request.bot)


@on_tap(SetLeague)
def set_tap(request: Request, setting: Setting) -> None:
    if setting == "quarter" or setting == "month":
        seasons.set_period(request.work, _as_admin(request), setting)
    elif setting == "no_forfeit":
        _as_host(request).forfeit = ""
    else:
        league = _as_host(request)
        league.uses_tags = setting == "tag"
        title.update_tags(request.work, league)
    request.replace(settings_page(request))


@on_tap(EndSeason)
def end_tap(request: Request, season: int, step: Literal["ask", "yes"] = "ask") -> None:
    running = seasons.running_season(request.work, _as_admin(request))
    if running is None or running.number != season:
        raise Refusal("season_over")
    if step == "ask":
        request.replace(end_question(request.language, season))
    else:
        seasons.end_now(request.work, running)
        request.replace(settings_page(request))


def set_forfeit(request: Request, text: str) -> None:
    word, *rest = text.split(maxsplit=1)
    if word.casefold().rstrip(":") not in ("forfeit", request.language("forfeit")) or not rest:
        raise Refusal("league_usage")
    league, forfeit = _as_host(request), plain_name(rest[0], 2 * _LONGEST_FORFEIT)
    if not forfeit or plain_name(rest[0], _LONGEST_FORFEIT) != forfeit:
        raise Refusal("forfeit_unfit", most=_LONGEST_FORFEIT)
    if forfeit.casefold() in ("off", "none"):
        league.forfeit = ""
        request.say(N_("The loser has no forfeit now."))
    else:
        league.forfeit = forfeit
        request.say(N_("The loser's forfeit is now: {forfeit}"), forfeit=forfeit)


def _as_admin(request: Request) -> League:
    """Anyone can become the host by dealing, and so could end a season while they lead."""
    if not request.actor.runs(None):
        raise Refusal("seasons_admin_only")
    return _to_change(request)


def _as_host(request: Request) -> League:
    if not request.actor.runs(request.group.host):
        raise Refusal("league_host_or_admin_only")
    return _to_change(request)


def _to_change(request: Request) -> League:
    league = open_league(request.work, request.group)
    league.posted = {}
    return league
