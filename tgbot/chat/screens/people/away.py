"""Going away, and coming back."""

from collections.abc import Sequence

from tgbot.chat.buttons.people import AwayUntil, ChangeSettings
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Keyboard, Screen, rows
from tgbot.model.limits import DAY
from tgbot.model.player import Profile
from tgbot.timezones.absences import Absence
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.text import lines
from tgbot.wording.times import duration, moment, plain_moment


def away_line(_: Language, profile: Profile, now: float) -> str:
    if not (away := profile.away_at(now)):
        return ""
    time = moment(_, away.until, now, profile.zone)
    if away.stand_in:
        return _("🏖 Away until {time}: the stand-in plays for you.", time=time)
    return _("🏖 Away until {time}: your clocks are stopped.", time=time)


def away_screen(_: Language, profile: Profile, now: float) -> Screen:
    if line := away_line(_, profile, now):
        return Screen(line, _i_am_back(_))
    buttons = [_length_button(_, days * DAY) for days in (1, 2, 3, 5, 7, 14)]
    settings = Button(_("‹ Settings"), ChangeSettings("main", "").data)
    return Screen(_("How long will you be away?"), [*rows(buttons, 3), [settings]])


def away_choices(_: Language, absences: Sequence[Absence], profile: Profile, now: float) -> Screen:
    buttons = [
        Button(_("Until {time}", time=plain_moment(_, until, now, profile.zone)), AwayUntil(until).data)
        if until
        else _length_button(_, seconds)
        for seconds, until in absences
    ]
    return Screen(_("How long will you be away?"), rows(buttons, 1))


def away_question(_: Language, absence: Absence, profile: Profile, now: float) -> Screen:
    if absence.until:
        time = moment(_, absence.until, now, profile.zone)
        text = _("Away until {time}. What should happen at your tables?", time=time)
        wait, play = (AwayUntil(absence.until, choice).data for choice in ("wait", "play"))
    else:
        text = _("Away for {time}. What should happen at your tables?", time=duration(_, absence.seconds))
        wait, play = (
            ChangeSettings("away", f"away={absence.seconds}-{how}").data for how in ("wait", "play")
        )
    keyboard = [
        [Button(_("Stop my clocks: they wait for me"), wait)],
        [Button(_("Let the stand-in play for me"), play)],
    ]
    return Screen(text, keyboard)


def still_away_screen(_: Language, profile: Profile, now: float) -> Screen:
    hint = _("A move does not end that, and slow games do not ring while you are away.")
    return Screen(lines(away_line(_, profile, now), hint), _i_am_back(_))


def ran_out_screen(_: Language) -> Screen:
    """The turns that wait have a ring of their own."""
    return Screen(_("🏖 Your time away is over. If you need longer, send /away."))


def back_screen(_: Language, was_away: bool, waiting: Sequence[TableView]) -> Screen:
    headline = _("Welcome back! You are no longer away.") if was_away else _("You are not away.")
    if not waiting:
        return Screen(lines(headline, _("No turn was waiting for you.")))
    count = _.plural(
        "{n} turn has been waiting for you:", "{n} turns have been waiting for you:", len(waiting)
    )
    buttons = [Button(f"👉 {Labels(table).plain_title}", OpenGame(table.id).data) for table in waiting]
    return Screen(lines(headline, count, *(Labels(table).title for table in waiting)), rows(buttons, 1))


def _length_button(_: Language, seconds: int) -> Button:
    return Button(duration(_, seconds), ChangeSettings("leave", str(seconds)).data)


def _i_am_back(_: Language) -> Keyboard:
    return [[Button(_("I am back"), ChangeSettings("main", "away=").data, "success")]]
