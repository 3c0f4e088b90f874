"""A person's time zone, quiet hours, level, language and absences."""

from tgbot.actions.people import away, preferences
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.people import ChangeSettings, OpenSettings
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.language import ENGLISH, LANGUAGES, language
from tgbot.chat.screens.people import settings as screens
from tgbot.model.limits import DAY, LONGEST_AWAY
from tgbot.model.outgoing import MenuUpdate, Reply
from tgbot.model.player import ASKING
from tgbot.model.screen import Screen
from tgbot.timezones.durations import read_duration
from tgbot.timezones.zones import is_zone, read_zone, zones_at_hour


def ask_for_zone_once(request: Request) -> None:
    player = request.player
    if player.profile.zone is None and not player.asked_for_zone:
        player.asked_for_zone = player.typing_zone = True
        request.work.send(Reply(screens.zone_question(language(player.profile.language)), chat=player.id))


@on_command("settings", "private")
def settings_command(request: Request) -> None:
    request.reply(_page(request, "main", ""))


@on_tap(OpenSettings)
def go_tap(request: Request, page: str) -> None:
    """From a game's message, which has to stay as it is."""
    request.reply(_page(request, page, ""))


@on_tap(ChangeSettings)
def settings_tap(request: Request, page: str, value: str) -> None:
    if "=" in value:
        _set(request, *value.split("=", 1))
    request.replace(_page(request, page, value))


@on_command_with_text("timezone", "private")
def timezone_command(request: Request, text: str) -> None:
    if not text:
        request.reply(_page(request, "zone", ""))
    elif (reading := read_zone(text, request.work.now)).zones:
        request.reply(_choose_zone(request, reading.zones, reading.certain))
    else:
        raise Refusal("unknown_zone")


def text_message(request: Request, text: str) -> None:
    if not (text and request.player.typing_zone):
        raise Refusal("text_not_expected")
    timezone_command(request, text)


@on_command_with_text("away", "private")
def away_command(request: Request, text: str) -> None:
    if text.lower() in ("off", "back", "0"):
        _set(request, "away", "")
        request.reply(_page(request, "main", ""))
    elif not text:
        request.reply(_page(request, "away", ""))
    elif (seconds := read_duration(f"{text}d" if text.isdecimal() else text)) and seconds <= LONGEST_AWAY:
        request.reply(screens.away_question(request.language, seconds))
    else:
        raise Refusal("away_too_long")


def _choose_zone(request: Request, zones: list[str], certain: bool = True) -> Screen:
    player, now = request.player, request.work.now
    player.typing_zone = len(zones) > 1 or not certain
    if player.typing_zone:
        return screens.zone_choices(request.language, zones, now)
    preferences.update_profile(request.work, player, zone=zones[0])
    return screens.zone_set(request.language, player.profile, now)


def _page(request: Request, page: str, value: str) -> Screen:
    _, player, now = request.language, request.player, request.work.now
    match page:
        case "main":
            return screens.settings_screen(_, player.profile, now)
        case "zone":
            player.asked_for_zone = player.typing_zone = True
            return screens.zone_question(_)
        case "hour":
            return _choose_zone(request, zones_at_hour(_number(value, 23), now))
        case "zoned" if is_zone(value):
            return _choose_zone(request, [value])
        case "quiet":
            return screens.quiet_screen(_, player.profile)
        case "until":
            return screens.quiet_end_screen(_, _number(value, 23))
        case "asking":
            return screens.asking_screen(_, player.profile)
        case "language":
            return screens.language_screen(_, player.chose_language)
        case "away":
            return screens.away_screen(_, player.profile, now)
        case "leave":
            return screens.away_question(_, _number(value, LONGEST_AWAY))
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
            telegrams = request.origin.sender and request.origin.sender.language
            player.chose_language = bool(code)
            preferences.update_profile(work, player, language=code or telegrams or ENGLISH)
            work.send(MenuUpdate(code or None, chat=player.id))
        case "away", "":
            away.come_back(work, player)
        case "away", seconds, "wait" | "play" as choice:
            away.go_away(work, player, _number(seconds, LONGEST_AWAY), stand_in=choice == "play")
        case _:
            raise dead_button()


def _number(text: str, most: int) -> int:
    if not text.isdecimal() or int(text) > most:
        raise dead_button()
    return int(text)
