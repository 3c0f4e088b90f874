"""A person's settings."""

from collections.abc import Sequence
from datetime import datetime

from tgbot.chat.buttons.people import ChangeSettings
from tgbot.chat.screens.language import LANGUAGES, N_, Language, language
from tgbot.chat.screens.layout import bold, choice, lines, paragraphs, rows
from tgbot.chat.screens.times import duration, moment, time_of_day
from tgbot.model.limits import DAY, HOUR, LONGEST_QUIET
from tgbot.model.player import ASKING, DEFAULT_QUIET, Asking, Profile
from tgbot.model.screen import Button, Screen
from tgbot.timezones.zones import is_fixed, tzinfo_of, zone_label

_ASKING: dict[Asking, tuple[str, str]] = {
    "ask": (N_("Never"), N_("I ask you for every move.")),
    "forced": (N_("When forced"), N_("I move when you have no choice. Your last flip is always yours.")),
    "routine": (
        N_("Routine too"),
        N_("I also play your lowest ordinary cards that fit, until the next player's hand is empty."),
    ),
    "autopilot": (N_("Always"), N_("The stand-in plays all your moves.")),
}


def _back(_: Language) -> list[Button]:
    return [Button(_("‹ Settings"), ChangeSettings("main", "").data)]


def settings_screen(_: Language, profile: Profile, now: float) -> Screen:
    text = paragraphs(
        bold(_("Settings")),
        lines(
            _zone_line(_, profile, now),
            _quiet_line(_, profile),
            _("⏩ Moves made for you: {level}", level=_(_ASKING[profile.asking][0])),
            _("🌐 Language: {language}", language=_.name),
            _away_line(_, profile, now),
        ),
    )
    buttons = [
        Button(_("Time zone"), ChangeSettings("zone", "").data),
        Button(_("Quiet hours"), ChangeSettings("quiet", "").data),
        Button(_("Automatic moves"), ChangeSettings("asking", "").data),
        Button(_("Language"), ChangeSettings("language", "").data),
        Button(_("Away…"), ChangeSettings("away", "").data),
    ]
    return Screen(text, rows(buttons, 2))


def _zone_line(_: Language, profile: Profile, now: float) -> str:
    if profile.zone is None:
        return _("🕒 Time zone: not set")
    time = f"{datetime.fromtimestamp(now, tzinfo_of(profile.zone)):%H:%M}"
    return _("🕒 Time zone: {zone}, where it is {time} now", zone=zone_label(profile.zone, _.code), time=time)


def _quiet_line(_: Language, profile: Profile) -> str:
    if profile.quiet is None:
        return _("🌙 Quiet hours: off")
    if profile.zone is None:
        return _("🌙 Quiet hours: none until I know your time zone")
    return _(
        "🌙 Quiet hours: {start} to {end}",
        start=time_of_day(profile.quiet[0]),
        end=time_of_day(profile.quiet[1]),
    )


def _away_line(_: Language, profile: Profile, now: float) -> str:
    if not (away := profile.away_at(now)):
        return ""
    time = moment(_, away.until, now, profile.zone)
    if away.stand_in:
        return _("🏖 Away until {time}: the stand-in plays for you.", time=time)
    return _("🏖 Away until {time}: your clocks are stopped.", time=time)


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
    text = _("Which of these keeps your time? You can also type your city.")
    return Screen(text, [*rows(buttons, 2), [Button(_("‹ Back"), ChangeSettings("zone", "").data)]])


def zone_set(_: Language, profile: Profile, now: float) -> Screen:
    fixed = _("A bare offset does not follow daylight saving. A city does: /timezone Athens")
    text = lines(
        _zone_line(_, profile, now), _quiet_line(_, profile), fixed if is_fixed(profile.zone or "") else ""
    )
    return Screen(
        text,
        [
            [
                Button(_("Quiet hours"), ChangeSettings("quiet", "").data),
                Button(_("Settings"), ChangeSettings("main", "").data),
            ]
        ],
    )


def quiet_screen(_: Language, profile: Profile) -> Screen:
    text = paragraphs(
        _quiet_line(_, profile),
        _("In quiet hours your turns arrive silently and your clock stops. When should they begin?"),
    )
    hours = [
        Button(f"{hour:02}", ChangeSettings("until", str(hour)).data) for hour in (*range(18, 24), *range(18))
    ]
    usual = "–".join(map(time_of_day, DEFAULT_QUIET))
    shortcuts = [
        choice(
            usual,
            ChangeSettings("main", "quiet={}-{}".format(*DEFAULT_QUIET)).data,
            profile.quiet == DEFAULT_QUIET,
        ),
        choice(_("Off"), ChangeSettings("main", "quiet=off").data, profile.quiet is None),
    ]
    return Screen(text, [*rows(hours, 6), shortcuts, _back(_)])


def quiet_end_screen(_: Language, hour: int) -> Screen:
    ends = [(hour + length) % 24 for length in range(1, LONGEST_QUIET // HOUR + 1)]
    buttons = [
        Button(time_of_day(end * 60), ChangeSettings("main", f"quiet={hour * 60}-{end * 60}").data)
        for end in ends
    ]
    return Screen(
        _("Quiet from {start} until when?", start=time_of_day(hour * 60)), [*rows(buttons, 4), _back(_)]
    )


def asking_screen(_: Language, profile: Profile) -> Screen:
    text = paragraphs(
        bold(_("When may I move for you?")),
        lines(*(f"{bold(_(name))}: {_(meaning)}" for name, meaning in _ASKING.values())),
        _("A plan always comes first. In a live game I ask you, unless you choose Always."),
    )
    buttons = [
        choice(_(_ASKING[each][0]), ChangeSettings("main", f"asking={each}").data, each == profile.asking)
        for each in ASKING
    ]
    return Screen(text, [*rows(buttons, 2), _back(_)])


def language_screen(_: Language, chosen: bool) -> Screen:
    buttons = [
        choice(
            language(code).name, ChangeSettings("main", f"language={code}").data, chosen and code == _.code
        )
        for code in LANGUAGES
    ]
    follow = [choice(_("Same as Telegram"), ChangeSettings("main", "language=").data, not chosen)]
    return Screen(_("🌐 Language: {language}", language=_.name), [*rows(buttons, 2), follow, _back(_)])


def away_screen(_: Language, profile: Profile, now: float) -> Screen:
    if line := _away_line(_, profile, now):
        return Screen(line, [[Button(_("I am back"), ChangeSettings("main", "away=").data, "success")]])
    buttons = [
        Button(duration(_, days * DAY), ChangeSettings("leave", str(days * DAY)).data)
        for days in (1, 2, 3, 5, 7, 14)
    ]
    return Screen(_("How long will you be away?"), [*rows(buttons, 3), _back(_)])


def away_question(_: Language, seconds: int) -> Screen:
    keyboard = [
        [Button(_("Stop my clocks: they wait for me"), ChangeSettings("away", f"away={seconds}-wait").data)],
        [Button(_("Let the stand-in play for me"), ChangeSettings("away", f"away={seconds}-play").data)],
    ]
    return Screen(
        _("Away for {time}. What should happen at your tables?", time=duration(_, seconds)), keyboard
    )
