"""Changing a league: its seasons, who and what counts, its forfeit and its member tag."""

import re
from typing import Literal

from tgbot.actions.league import settings, voiding
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.league import (
    ChooseToVoid,
    EndSeason,
    SetLeague,
    SetListed,
    Setting,
    ShowRoster,
    VoidGame,
)
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league import settings as screens
from tgbot.timezones.spelling import unaccented
from tgbot.views.history import history_view, recap_view
from tgbot.views.league import roster_view, season_view
from tgbot.wording.language import N_

# In English, German, Greek, Spanish, Portuguese and Russian, whichever the group speaks.
_FORFEIT = frozenset(["forfeit", "strafe", "ποινη", "prenda", "фант"])
_OFF = frozenset(
    unaccented(
        "0 off no none nothing remove delete clear stop cancel "
        "aus nein kein keine nichts weg entfernen löschen "
        "όχι καμία καμιά χωρίς τίποτα τέλος άκυρο κατάργηση "
        "ninguna ninguno nada sin quitar borrar desactivar "
        "não nenhuma nenhum sem remover apagar desligar desativar "
        "нет без выкл выключить убрать удалить отмена ничего никакой"
    ).split()
)
_FILLING = _FORFEIT | {"please", "it", "bitte", "παρακαλω", "por", "favor", "пожалуиста", "фанта"}


def settings_page(request: Request) -> Screen:
    return screens.settings_screen(request.language, season_view(request.work, request.group), request.bot)


@on_tap(SetLeague)
def set_tap(request: Request, setting: Setting) -> None:
    if setting == "quarter" or setting == "month":
        settings.set_period(request.work, request.actor, setting)
    elif setting == "no_forfeit":
        settings.set_forfeit(request.work, request.actor, None)
    else:
        settings.use_tags(request.work, request.actor, setting == "tag")
    request.replace(settings_page(request))


@on_tap(EndSeason)
def end_tap(request: Request, season: int, step: Literal["ask", "yes"] = "ask") -> None:
    if step == "ask":
        settings.season_to_change(request.work, request.actor, season)
        request.replace(screens.end_question(request.language, season))
    else:
        settings.end_season(request.work, request.actor, season)
        request.replace(settings_page(request))


@on_tap(ShowRoster)
def roster_tap(request: Request, season: int, offset: int = 0) -> None:
    settings.season_to_change(request.work, request.actor, season)
    request.replace(screens.roster_screen(request.language, roster_view(request.work, request.group, offset)))


@on_tap(SetListed)
def list_tap(request: Request, season: int, user: int, wanted: Literal["on", "off"], offset: int = 0) -> None:
    settings.set_listed(request.work, request.actor, season, user, wanted == "on")
    roster_tap(request, season, offset)


@on_tap(ChooseToVoid)
def choose_to_void_tap(request: Request, newest: int = 0) -> None:
    view = history_view(request.work, request.group, newest)
    games = voiding.voidable(request.work, request.actor, [result for _, result in view.games])
    request.replace(screens.void_list(request.language, view, games))


@on_tap(VoidGame)
def void_tap(request: Request, table: str, step: Literal["ask", "yes"] = "ask") -> None:
    work = request.work
    result = (voiding.result_to_void if step == "ask" else voiding.void)(work, request.actor, table)
    request.replace(screens.void_screen(request.language, recap_view(work, request.group, result)))


def set_forfeit(request: Request, text: str) -> None:
    word, *rest = text.split(maxsplit=1)
    if unaccented(word).rstrip(":") not in (*_FORFEIT, unaccented(request.language("forfeit"))) or not rest:
        raise Refusal("league_usage")
    words = set(re.findall(r"\w+", unaccented(rest[0]))) - _FILLING
    is_off = words <= _OFF and (words or rest[0].strip() in "-–—")
    if forfeit := settings.set_forfeit(request.work, request.actor, None if is_off else rest[0]):
        request.say(N_("The loser's forfeit is now: {forfeit}"), forfeit=forfeit)
    else:
        request.say(N_("The loser has no forfeit now."))
