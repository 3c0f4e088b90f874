"""A person's settings, and deleting them with all else that is stored."""

from tgbot.actions.people import forgetting, groups, preferences
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.people import ChangeSettings, Forget, KeepData, OpenLanguages, OpenSettings
from tgbot.chat.handlers.people import away, zone
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screen import Screen
from tgbot.chat.screens.people import privacy
from tgbot.chat.screens.people.settings import welcome_languages
from tgbot.chat.state.people import Page, show_page
from tgbot.chat.state.queued import MenuUpdate, send
from tgbot.model.limits import DAY, LONGEST_AWAY
from tgbot.model.player import LEVELS
from tgbot.timezones.absences import Absence
from tgbot.timezones.places import ZoneReading
from tgbot.timezones.zones import is_zone, zones_at_hour
from tgbot.wording.language import ENGLISH, LANGUAGES

_SWITCHES: dict[str, preferences.Switch] = {
    "snap": "auto_snap",
    "pictures": "pictures",
    "at_once": "plans_at_once",
}


def choose_language(request: Request, code: str) -> None:
    """Or with no code, follow their Telegram's."""
    telegrams = request.origin.sender and request.origin.sender.language
    preferences.set_language(request.work, request.actor, code or telegrams or ENGLISH, chosen=bool(code))
    send(request.work, MenuUpdate(code or None, chat=request.player.id))


@on_tap(OpenLanguages)
def languages_tap(request: Request) -> None:
    if not request.origin.in_private:  # only someone who may choose takes the group's welcome away
        groups.choose_first_language(request.work, request.actor, request.group.style.language)
    request.replace(welcome_languages(request.language))


@on_command("settings", "private")
def settings_command(request: Request) -> None:
    _open(request, "main", "", None)


@on_tap(OpenSettings)
def go_tap(request: Request, page: str) -> None:
    """From a game's message, which has to stay as it is."""
    _open(request, page, "", None)


@on_tap(ChangeSettings)
def settings_tap(request: Request, page: str, value: str) -> None:
    name, is_change, setting = value.partition("=")
    match name, *setting.split("-"):
        case "away", "":
            away.come_back(request)
        case "coming", "":
            away.call_off(request)
        case "away", seconds, "wait" | "play" as choice:
            away.leave(request, Absence(_number(seconds, LONGEST_AWAY)), choice)
        case _:
            if is_change:
                _set(request, name, setting)
            _open(request, page, value, request.origin.tapped)


def _open(request: Request, page: str, value: str, message: int | None) -> None:
    work, player = request.work, request.player
    match page:
        case "main" | "quiet" | "from" | "asking" | "language":
            show_page(work, player, Page(page), message)
        case "until":
            show_page(work, player, Page("until", hour=_number(value, 23)), message)
        case "away":
            show_page(work, player, away.away_page(request), message)
        case "leave":
            away.leave(request, Absence(_number(value, LONGEST_AWAY)), "")
        case "zone" | "hours":
            zone.ask(request, message, may_guess=page == "zone")
        case "hour":
            zone.offer_or_set(request, ZoneReading(zones_at_hour(_number(value, 23), work.now)))
        case "zoned" if is_zone(value):
            zone.offer_or_set(request, ZoneReading([value], certain=True))
        case _:
            raise dead_button()


def _set(request: Request, name: str, value: str) -> None:
    work, actor = request.work, request.actor
    match name, *value.split("-"):
        case "quiet", "off":
            preferences.set_quiet_hours(work, actor, None)
        case "quiet", begins, ends:
            preferences.set_quiet_hours(work, actor, (_number(begins, DAY), _number(ends, DAY)))
        case "asking", level if level in LEVELS:
            preferences.set_level(work, actor, level)
        case "language", code if code in (*LANGUAGES, ""):
            choose_language(request, code)
        case switch, "on" | "off" if switch in _SWITCHES:
            preferences.set_switch(work, actor, _SWITCHES[switch], value == "on")
        case _:
            raise dead_button()


def _number(text: str, most: int) -> int:
    if not text.isdecimal() or int(text) > most:
        raise dead_button()
    return int(text)


@on_command("forget", "private")
def forget_command(request: Request) -> None:
    if request.is_stranger:
        raise Refusal("nothing_stored")
    request.reply(privacy.forget_question(request.language))


@on_tap(KeepData)
def keep_tap(request: Request) -> None:
    request.replace(Screen(request.language("I have deleted nothing.")))


@on_tap(Forget)
def forget_tap(request: Request) -> None:
    request.replace(
        Screen(request.language("Done: I have forgotten you. Send /start if you ever want to play again."))
    )
    if request.player.chose_language:
        send(request.work, MenuUpdate(None, chat=request.player.id))
    forgetting.forget(request.work, request.player)
