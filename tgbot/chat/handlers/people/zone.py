"""Finding out a person's time zone. It is set only when it is certain, or when they have tapped it."""

from tgbot.actions.people import preferences
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.editing import stop_naming
from tgbot.chat.handlers.registry import on_command_with_text
from tgbot.chat.handlers.request import Answer, Request
from tgbot.chat.screens.people import zone as screens
from tgbot.chat.state.people import Page, PlayerChat, show_page
from tgbot.model.limits import MINUTE
from tgbot.timezones.places import ZoneReading, read_location
from tgbot.timezones.spelling import unaccented
from tgbot.timezones.zones import read_zone, zone_label

# For this long after a word about the zone, what they type is an answer or a correction.
_CONVERSATION = 10 * MINUTE
_LONGEST_REMARK = 3  # "ok", "no" and "hi" are also Oklahoma, Norway and Hawaii


@on_command_with_text("timezone", "private")
def timezone_command(request: Request, text: str) -> None:
    if text:
        offer_or_set(request, read_zone(text, request.work.now))
    else:
        ask(request)


def ask(request: Request, message: int | None = None, *, may_guess: bool = True) -> None:
    """In this message, or in a new one."""
    work, player = request.work, request.player
    _now_talking(request, typing=True)
    if may_guess and player.profile.zone is None:
        show_page(work, player, Page("guess", (preferences.guess_zone(work, player),)), message)
    else:
        show_page(work, player, Page("hours"), message)


def ask_for_zone_once(request: Request) -> None:
    kept = PlayerChat.of(request.player)
    if request.player.profile.zone is None and not kept.asked_for_zone:
        ask(request)
        kept.typing_zone = False  # they came to play, so what they type need not be an answer


def offer_or_set(request: Request, reading: ZoneReading) -> None:
    work, player, tapped = request.work, request.player, request.origin.tapped
    if not reading.zones:
        raise Refusal("unknown_zone")
    _now_talking(request, typing=not reading.certain)
    if not reading.certain:
        show_page(work, player, Page("zones", tuple(reading.zones)), tapped)
        return
    page = PlayerChat.of(player).page
    preferences.set_zone(work, request.actor, reading.zones[0])
    if tapped:
        request.answer = Answer(screens.quiet_line(request.language, player.profile))
    else:
        request.reply(screens.zone_understood(request.language, reading.zones[0], work.now))
    show_page(work, player, Page("main") if tapped and page and page.in_settings else None, tapped)


def take_zone(request: Request, text: str) -> bool:
    """Whether plain text was about the zone. If so, it has been answered."""
    player, talking = request.player, _is_talking(request)
    page = PlayerChat.of(player).page
    if talking and page and page.name == "guess":  # where "no" is not Norway
        if _says(request, text, screens.YES):
            offer_or_set(request, ZoneReading([*page.zones], certain=True))
            return True
        if _says(request, text, screens.NO):
            ask(request, may_guess=False)
            return True
    if not (talking or PlayerChat.of(player).typing_zone or _is_awaited(request)):
        return False
    reading = read_zone(text, request.work.now)
    if not (talking and PlayerChat.of(player).typing_zone):
        # The talk has moved on, and a bare "10" is more likely a card than an hour.
        is_remark = not reading.certain and len(text) <= _LONGEST_REMARK
        if not reading.zones or is_remark or text.isdecimal():
            return False
    if not talking and not _names_the_zone(request, text, reading):
        reading = ZoneReading(reading.zones)  # hours later, "oi" is a greeting rather than a town in Japan
    offer_or_set(request, _as_things_stand(request, reading))
    return True


def take_location(request: Request, latitude: float, longitude: float) -> None:
    reading = read_location(latitude, longitude, request.work.now)
    if not reading.zones:
        raise Refusal("unknown_location")
    offer_or_set(request, _as_things_stand(request, reading))


def _says(request: Request, text: str, word: str) -> bool:
    return unaccented(text).strip(".!") in (unaccented(word), unaccented(request.language(word)))


def _names_the_zone(request: Request, text: str, reading: ZoneReading) -> bool:
    names = (zone_label(zone, code) for zone in reading.zones[:1] for code in ("en", request.language.code))
    return unaccented(text) in map(unaccented, names)


def _as_things_stand(request: Request, reading: ZoneReading) -> ZoneReading:
    """Out of the blue, even a clear place may not be where they are."""
    return reading if _is_talking(request) or _is_awaited(request) else ZoneReading(reading.zones)


def _is_talking(request: Request) -> bool:
    return 0 <= request.work.now - PlayerChat.of(request.player).zone_raised_at <= _CONVERSATION


def _is_awaited(request: Request) -> bool:
    """The first question may be read hours later, and after any number of taps."""
    return PlayerChat.of(request.player).asked_for_zone and request.player.profile.zone is None


def _now_talking(request: Request, typing: bool) -> None:
    stop_naming(request.work, request.actor)  # the later question gets the answer
    kept = PlayerChat.of(request.player)
    kept.asked_for_zone, kept.typing_zone, kept.zone_raised_at = True, typing, request.work.now
