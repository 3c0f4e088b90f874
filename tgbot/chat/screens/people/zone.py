"""The questions about a person's time zone, and their answer."""

from collections.abc import Sequence
from datetime import datetime

from tgbot.chat.buttons.people import ChangeSettings
from tgbot.chat.screen import Button, Screen, rows
from tgbot.model.player import Profile
from tgbot.timezones.zones import is_fixed, tzinfo_of, zone_label
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines
from tgbot.wording.times import time_of_day


def zone_question(_: Language) -> Screen:
    text = lines(
        bold(_("What time is it for you now?")),
        _("Tap the hour, or type your city. Then I will not ring at night, or count your sleep."),
    )
    return Screen(
        text, rows([Button(f"{hour:02}", ChangeSettings("hour", str(hour)).data) for hour in range(24)], 6)
    )


def zone_choices(_: Language, zones: Sequence[str], now: float) -> Screen:
    buttons = [
        Button(
            f"{zone_label(zone, _.code)} {datetime.fromtimestamp(now, tzinfo_of(zone)):%H:%M}",
            ChangeSettings("zoned", zone).data,
        )
        for zone in zones
    ]
    if len(zones) > 1:
        text = _("Which of these keeps your time? You can also type your city.")
    else:
        text = _("Is this your time? Tap it if so, or type a bigger city near you.")
    return Screen(text, [*rows(buttons, 2), [Button(_("‹ Back"), ChangeSettings("zone", "").data)]])


def zone_set(_: Language, profile: Profile, now: float, typed: bool) -> Screen:
    if is_fixed(profile.zone or ""):
        advice = _("A bare offset does not follow daylight saving. A city does: /timezone Athens")
    else:
        advice = _("Not your time? Add the state or country: /timezone Paris, Texas") if typed else ""
    text = lines(zone_line(_, profile, now), quiet_line(_, profile), advice)
    return Screen(
        text,
        [
            [
                Button(_("Quiet hours"), ChangeSettings("quiet", "").data),
                Button(_("Settings"), ChangeSettings("main", "").data),
            ]
        ],
    )


def zone_line(_: Language, profile: Profile, now: float) -> str:
    if profile.zone is None:
        return _("🕒 Time zone: not set")
    time = f"{datetime.fromtimestamp(now, tzinfo_of(profile.zone)):%H:%M}"
    return _("🕒 Time zone: {zone}, where it is {time} now", zone=zone_label(profile.zone, _.code), time=time)


def quiet_line(_: Language, profile: Profile) -> str:
    if profile.quiet is None:
        return _("🌙 Quiet hours: off")
    if profile.zone is None:
        return _("🌙 Quiet hours: none until I know your time zone")
    return _(
        "🌙 Quiet hours: {start} to {end}",
        start=time_of_day(profile.quiet[0]),
        end=time_of_day(profile.quiet[1]),
    )
