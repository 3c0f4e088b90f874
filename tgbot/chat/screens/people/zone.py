"""The questions about a person's time zone. Without `now`, a screen shows no clock, and so stays true."""

from collections.abc import Sequence
from datetime import datetime

from tgbot.chat.buttons.people import ChangeSettings
from tgbot.chat.screen import Button, Screen, rows
from tgbot.model.player import Profile
from tgbot.timezones.zones import is_fixed, tzinfo_of, zone_label
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, lines
from tgbot.wording.times import time_of_day

YES, NO = N_("Yes"), N_("No")


def guess_question(_: Language, zone: str, now: float | None) -> Screen:
    if now:
        text = _("Is it {time} for you? That keeps your nights quiet.", time=bold(_clock(zone, now)))
    else:
        text = _(
            "Is your time zone {zone}? That keeps your nights quiet.", zone=bold(zone_label(zone, _.code))
        )
    yes = Button(_(YES), ChangeSettings("zoned", zone).data, "primary")
    return Screen(text, [[yes, Button(_(NO), ChangeSettings("hours", "").data)]])


def hour_question(_: Language, in_settings: bool) -> Screen:
    hours = [Button(f"{hour:02}", ChangeSettings("hour", str(hour)).data) for hour in range(24)]
    back = [[Button(_("‹ Settings"), ChangeSettings("main", "").data)]] if in_settings else []
    text = lines(bold(_("What time is it for you now?")), _("Tap the hour, or type your city."))
    return Screen(text, rows(hours, 6) + back)


def zone_choices(_: Language, zones: Sequence[str], now: float | None) -> Screen:
    buttons = [
        Button(
            zone_label(zone, _.code) + (f" {_clock(zone, now)}" if now else ""),
            ChangeSettings("zoned", zone).data,
        )
        for zone in zones
    ]
    if len(zones) > 1:
        text = _("Which of these keeps your time? You can also type your city.")
    else:
        text = _("Is this your time? Tap it if so, or type a bigger city near you.")
    return Screen(text, [*rows(buttons, 2), [Button(_("‹ Back"), ChangeSettings("hours", "").data)]])


def zone_understood(_: Language, zone: str, now: float) -> Screen:
    """The answer to a zone that was typed."""
    if is_fixed(zone):
        advice = _("A bare offset does not follow daylight saving. A city does: /timezone Athens")
    else:
        advice = _("Not your time? Add the state or country: /timezone Paris, Texas")
    told = _(
        "🕒 Time zone: {zone}, where it is {time} now", zone=zone_label(zone, _.code), time=_clock(zone, now)
    )
    return Screen(lines(told, advice))


def quiet_line(_: Language, profile: Profile) -> str:
    if profile.quiet is None:
        return _("🌙 Quiet hours: off")
    if profile.zone is None:
        return _("🌙 Quiet hours: none until I know your time zone")
    start, end = map(time_of_day, profile.quiet)
    return (
        _("🌙 Quiet hours: {start} to {end}", start=start, end=end) + f" ({zone_label(profile.zone, _.code)})"
    )


def _clock(zone: str, now: float) -> str:
    return f"{datetime.fromtimestamp(now, tzinfo_of(zone)):%H:%M}"
