"""A person's settings: one message, with a page for each."""

from tgbot.actions.people import away, groups, preferences
from tgbot.chat.buttons.people import ChangeSettings, OpenLanguages, OpenSettings
from tgbot.chat.handlers.people import zone
from tgbot.chat.handlers.people.away import come_back
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screen import Screen
from tgbot.chat.screens.people import settings as screens
from tgbot.chat.screens.people.away import away_question, away_screen
from tgbot.chat.state.people import PlayerChat
from tgbot.chat.state.queued import MenuUpdate, Reply, send
from tgbot.model.limits import DAY, LONGEST_AWAY
from tgbot.model.player import ASKING
from tgbot.timezones.absences import Absence
from tgbot.timezones.places import ZoneReading
from tgbot.timezones.zones import is_zone, zones_at_hour
from tgbot.wording.language import ENGLISH, LANGUAGES


def ask_for_zone_once(request: Request) -> None:
    player = request.player
    if player.profile.zone is None and not PlayerChat.of(player).asked_for_zone:
        send(request.work, Reply(zone.question(request), chat=player.id))


def choose_language(request: Request, code: str) -> None:
    """Or with no code, follow their Telegram's."""
    work, player = request.work, request.player
    telegrams = request.origin.sender and request.origin.sender.language
    player.chose_language = bool(code)
    preferences.update_profile(work, player, language=code or telegrams or ENGLISH)
    send(work, MenuUpdate(code or None, chat=player.id))


@on_tap(OpenLanguages)
def languages_tap(request: Request) -> None:
    if not request.origin.in_private:  # only someone who may choose takes the group's welcome away
        groups.choose_first_language(request.work, request.actor, request.group.style.language)
    request.replace(screens.welcome_languages(request.language))


@on_command("settings", "private")
def settings_command(request: Request) -> None:
    request.reply(_page(request, "main", ""))


@on_tap(OpenSettings)
def go_tap(request: Request, page: str) -> None:
    """From a game's message, which has to stay as it is."""
    request.reply(_page(request, page, ""))


@on_tap(ChangeSettings)
def settings_tap(request: Request, page: str, value: str) -> None:
    if value == "away=":
        request.replace(come_back(request))
        return
    if "=" in value:
        _set(request, *value.split("=", 1))
    request.replace(_page(request, page, value))


def _page(request: Request, page: str, value: str) -> Screen:
    _, player, now = request.language, request.player, request.work.now
    match page:
        case "main":
            return screens.settings_screen(_, player.profile, now)
        case "zone":
            return zone.question(request)
        case "hour":
            return zone.offer_or_set(request, ZoneReading(zones_at_hour(_number(value, 23), now)))
        case "zoned" if is_zone(value):
            return zone.offer_or_set(request, ZoneReading([value], certain=True))
        case "quiet":
            return screens.quiet_screen(_, player.profile)
        case "until":
            return screens.quiet_end_screen(_, _number(value, 23))
        case "asking":
            return screens.asking_screen(_, player.profile)
        case "language":
            return screens.language_screen(_, player.chose_language)
        case "away":
            return away_screen(_, player.profile, now)
        case "leave":
            return away_question(_, Absence(_number(value, LONGEST_AWAY)), player.profile, now)
    raise dead_button()


def _set(request: Request, name: str, value: str) -> None:
    work, player = request.work, request.player
    match name, *value.split("-"):
        case "quiet", "off":
            preferences.set_quiet_hours(work, player, None)
        case "quiet", begins, ends:
            preferences.set_quiet_hours(work, player, (_number(begins, DAY), _number(ends, DAY)))
        case "asking", asking if asking in ASKING:
            preferences.update_profile(work, player, asking=asking)
        case "language", code if code in (*LANGUAGES, ""):
            choose_language(request, code)
        case "snap", "on" | "off" as switch:
            preferences.update_profile(work, player, auto_snap=switch == "on")
        case "pictures", "on" | "off" as switch:
            PlayerChat.of(player).offered_pictures = True
            preferences.update_profile(work, player, pictures=switch == "on")
        case "away", seconds, "wait" | "play" as choice:
            away.go_away(work, player, _number(seconds, LONGEST_AWAY), stand_in=choice == "play")
        case _:
            raise dead_button()


def _number(text: str, most: int) -> int:
    if not text.isdecimal() or int(text) > most:
        raise dead_button()
    return int(text)
