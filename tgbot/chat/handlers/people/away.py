"""Going away, being reminded of it, and coming back."""

from functools import cache
from typing import Literal

from tgbot.actions.people import away
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.chat.buttons.people import AwayUntil
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screen import Screen
from tgbot.chat.screens.people import away as screens
from tgbot.chat.state.people import PlayerChat
from tgbot.chat.state.queued import Reply, send
from tgbot.model.limits import HOUR, LONGEST_AWAY
from tgbot.model.player import DEFAULT_QUIET, Player
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.absences import read_absence
from tgbot.timezones.spelling import unaccented
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.language import LANGUAGES, language

_REMINDER_GAP = 12 * HOUR

_BACK = ("0", "off", "back", "i am back", "i'm back", "im back", "no", "stop", "end", "cancel")
_BACK_IN_GREEK = ("γυρισα", "πισω", "οχι", "τελοσ", "ακυρο")
_BACK_IN_OTHERS = (
    *("zuruck", "aus", "nein"),
    *("volvi", "ya volvi", "fin"),
    *("voltei", "nao", "fim"),
    *("вернулся", "вернулась", "нет", "стоп", "отмена"),
)


@cache
def _ways_to_be_back() -> frozenset[str]:
    labels = (unaccented(language(code)("I am back")) for code in LANGUAGES)
    return frozenset((*_BACK, *_BACK_IN_GREEK, *_BACK_IN_OTHERS, *labels))


@on_command_with_text("away", "private")
def away_command(request: Request, text: str) -> None:
    _, profile, now = request.language, request.player.profile, request.work.now
    if not text:
        request.reply(screens.away_screen(_, profile, now))
    elif unaccented(text).replace("’", "'").rstrip(".!") in _ways_to_be_back():
        request.reply(come_back(request))
    else:
        _begins, morning = profile.quiet or DEFAULT_QUIET
        readings = read_absence(text, now, profile.zone, morning)
        if not readings:
            raise Refusal("away_not_understood")
        possible = [each for each in readings if 0 < each.seconds <= LONGEST_AWAY]
        if not possible:
            raise Refusal("away_too_long")
        if len(possible) > 1:
            request.reply(screens.away_choices(_, possible, profile, now))
        else:
            request.reply(screens.away_question(_, possible[0], profile, now))


@on_tap(AwayUntil)
def until_tap(request: Request, until: int, choice: Literal["", "wait", "play"] = "") -> None:
    _, work, player = request.language, request.work, request.player
    absence = away.ending_at(until, work.now)
    if choice:
        away.go_away(work, player, until - work.now, stand_in=choice == "play")
        request.replace(screens.away_screen(_, player.profile, work.now))
    else:
        request.replace(screens.away_question(_, absence, player.profile, work.now))


def come_back(request: Request) -> Screen:
    work, player = request.work, request.player
    was_away = player.profile.away_at(work.now) is not None
    away.come_back(work, player)
    return welcome_back(request, was_away)


def welcome_back(request: Request, was_away: bool) -> Screen:
    return screens.back_screen(request.language, was_away, _waiting(request.work, request.player))


def mention_absence(request: Request) -> None:
    """After a move. It does not end a holiday, but whoever is back for good must learn why nothing rings."""
    work, player = request.work, request.player
    if not (player.profile.away and work.acting_seat and (table := work.table(work.acting_seat[0]))):
        return
    kept = PlayerChat.of(player)
    is_away_here = table.has_player(player.id) and table.away(player.profile, work.now)
    if is_away_here and work.now - kept.away_mentioned_at >= _REMINDER_GAP:
        kept.away_mentioned_at = work.now
        screen = screens.still_away_screen(request.own_language, player.profile, work.now)
        send(work, Reply(screen, chat=player.id))


@when_due(Player)
def tell_that_away_ran_out(work: UnitOfWork, player: Player) -> None:
    if away.run_out(work, player):
        screen = screens.ran_out_screen(language(player.profile.language))
        send(work, Reply(screen, chat=player.id))


def _waiting(work: UnitOfWork, player: Player) -> list[TableView]:
    return [table_view(table, index, work.now) for table, index in away.waiting_turns(work, player)]
