"""A person's settings."""

from tgbot.chat.buttons.lobby import OpenInvitations, WelcomeIn
from tgbot.chat.buttons.people import ChangeSettings, OpenLanguages
from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.chat.screens.people.away import away_lines
from tgbot.chat.screens.people.zone import quiet_line
from tgbot.model.limits import HOUR, LONGEST_QUIET
from tgbot.model.player import DEFAULT_QUIET, Away, Level, Profile
from tgbot.wording.language import LANGUAGES, N_, Language, language
from tgbot.wording.text import bold, lines, paragraphs
from tgbot.wording.times import time_of_day

_LEVELS: dict[Level, tuple[str, str]] = {
    "ask": (N_("Off"), N_("I ask you for every move.")),
    "forced": (N_("Forced moves"), N_("I move when you have no choice. Your last flip is always yours.")),
    "routine": (
        N_("Routine moves"),
        N_("I also play your lowest ordinary cards that fit, until the next player's hand is empty."),
    ),
    "plan": (N_("My plan"), N_("I also follow a plan in every slow game after your first.")),
    "autopilot": (N_("Stand-in"), N_("The stand-in plays all your moves.")),
}


def _to(label: str, page: str) -> Button:
    return Button(label, ChangeSettings(page, "").data)


def _back(_: Language) -> list[Button]:
    return [_to(_("‹ Settings"), "main")]


def _switch(label: str, page: str, name: str, is_on: bool) -> Button:
    return choice(label, ChangeSettings(page, f"{name}={'off' if is_on else 'on'}").data, is_on)


def settings_screen(_: Language, profile: Profile, coming: Away | None, now: float) -> Screen:
    text = lines(
        bold(_("Settings")),
        quiet_line(_, profile),
        f"⏩ {_('Play for me')}: {_(_LEVELS[profile.level][0])}",
        away_lines(_, profile, coming, now),
    )
    buttons = [
        _to(_("Quiet hours"), "quiet") if profile.zone else _to(_("Time zone"), "zone"),
        _to(_("Play for me"), "asking"),
        _to(_("Away…"), "away"),
        _switch(_("Picture turns"), "main", "pictures", profile.pictures),
        Button(_("🔔 Invitations"), OpenInvitations().data),
        _to(f"🌐 {_('Language')}", "language"),
    ]
    return Screen(text, rows(buttons, 2))


def quiet_screen(_: Language, profile: Profile) -> Screen:
    text = paragraphs(
        quiet_line(_, profile),
        _(
            "In quiet hours your clock stops, and I write only if you have acted in the last 15 minutes. "
            "One message in the morning tells you the rest."
        ),
    )
    usual = ChangeSettings("main", "quiet={}-{}".format(*DEFAULT_QUIET)).data
    buttons = [
        choice("–".join(map(time_of_day, DEFAULT_QUIET)), usual, profile.quiet == DEFAULT_QUIET),
        choice(_("Off"), ChangeSettings("main", "quiet=off").data, profile.quiet is None),
        _to(_("Other hours…"), "from"),
        _to(_("Time zone"), "zone"),
    ]
    return Screen(text, [*rows(buttons, 2), _back(_)])


def quiet_start_screen(_: Language) -> Screen:
    hours = [
        Button(f"{hour:02}", ChangeSettings("until", str(hour)).data) for hour in (*range(18, 24), *range(18))
    ]
    return Screen(_("Quiet from which hour?"), [*rows(hours, 6), _back(_)])


def quiet_end_screen(_: Language, hour: int) -> Screen:
    ends = [(hour + length) % 24 for length in range(1, LONGEST_QUIET // HOUR + 1)]
    buttons = [
        Button(time_of_day(end * 60), ChangeSettings("main", f"quiet={hour * 60}-{end * 60}").data)
        for end in ends
    ]
    return Screen(
        _("Quiet from {start} until when?", start=time_of_day(hour * 60)), [*rows(buttons, 4), _back(_)]
    )


def level_screen(_: Language, profile: Profile) -> Screen:
    """A plan does all that routine moves do, so those are offered only to whoever has chosen them."""
    levels = {
        level: words for level, words in _LEVELS.items() if level != "routine" or profile.level == level
    }
    text = paragraphs(
        bold(_("Play for me")),
        lines(*(f"{bold(_(name))}: {_(meaning)}" for name, meaning in levels.values())),
        lines(
            f"{bold(_('Play at once'))}: {_('By day a plan does not wait an hour for you.')}",
            f"{bold(_('Snaps'))}: {_('Where the rules allow it, I complete four of a kind out of turn.')}",
        ),
    )
    buttons = [
        choice(_(name), ChangeSettings("asking", f"asking={level}").data, level == profile.level)
        for level, (name, _meaning) in levels.items()
    ]
    switches = [
        _switch(_("Play at once"), "asking", "at_once", profile.plans_at_once),
        _switch(_("Snaps"), "asking", "snap", profile.auto_snap),
    ]
    return Screen(text, [*rows(buttons, 2), switches, _back(_)])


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
