"""A person's settings."""

from tgbot.chat.buttons.lobby import OpenInvitations, WelcomeIn
from tgbot.chat.buttons.people import ChangeSettings, OpenLanguages
from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.chat.screens.people.away import away_line
from tgbot.chat.screens.people.zone import quiet_line, zone_line
from tgbot.model.limits import HOUR, LONGEST_QUIET
from tgbot.model.player import ASKING, DEFAULT_QUIET, Asking, Profile
from tgbot.wording.language import LANGUAGES, N_, Language, language
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import time_of_day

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


def _switch(label: str, page: str, name: str, is_on: bool) -> Button:
    return choice(label, ChangeSettings(page, f"{name}={'off' if is_on else 'on'}").data, is_on)


def settings_screen(_: Language, profile: Profile, now: float) -> Screen:
    text = paragraphs(
        bold(_("Settings")),
        lines(
            zone_line(_, profile, now),
            quiet_line(_, profile),
            _("⏩ Moves made for you: {level}", level=_(_ASKING[profile.asking][0])),
            _("🌐 Language: {language}", language=_.name),
            _("🖼 Your turns come as pictures.") if profile.pictures else "",
            away_line(_, profile, now),
        ),
    )
    buttons = [
        Button(_("Time zone"), ChangeSettings("zone", "").data),
        Button(_("Quiet hours"), ChangeSettings("quiet", "").data),
        Button(_("Automatic moves"), ChangeSettings("asking", "").data),
        Button(_("Language"), ChangeSettings("language", "").data),
        Button(_("Away…"), ChangeSettings("away", "").data),
        _switch(_("Picture turns"), "main", "pictures", profile.pictures),
        Button(_("🔔 Invitations"), OpenInvitations().data),
    ]
    return Screen(text, rows(buttons, 2))


def quiet_screen(_: Language, profile: Profile) -> Screen:
    text = paragraphs(
        quiet_line(_, profile),
        _(
            "In quiet hours your clock stops, and I write only if you have acted in the last 15 minutes. "
            "One message in the morning tells you the rest."
        ),
        _("When should they begin?"),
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
        _("Never holds at a Brisk table too."),
        _("Snap for me: in a slow game that allows snapping, I complete four of a kind for you out of turn."),
    )
    buttons = [
        choice(_(_ASKING[each][0]), ChangeSettings("main", f"asking={each}").data, each == profile.asking)
        for each in ASKING
    ]
    snap = _switch(_("Snap for me"), "asking", "snap", profile.auto_snap)
    return Screen(text, [*rows(buttons, 2), [snap], _back(_)])


def language_screen(_: Language, chosen: bool) -> Screen:
    buttons = [
        choice(
            language(code).name, ChangeSettings("main", f"language={code}").data, chosen and code == _.code
        )
        for code in LANGUAGES
    ]
    follow = [choice(_("Same as Telegram"), ChangeSettings("main", "language=").data, not chosen)]
    return Screen(_("🌐 Language: {language}", language=_.name), [*rows(buttons, 2), follow, _back(_)])


def languages_button(_: Language) -> Button:
    return Button(f"🌐 {_('Language')}", OpenLanguages().data)


def welcome_languages(_: Language) -> Screen:
    buttons = [choice(language(code).name, WelcomeIn(code).data, code == _.code) for code in LANGUAGES]
    return Screen(_("🌐 Language: {language}", language=_.name), rows(buttons, 2))
