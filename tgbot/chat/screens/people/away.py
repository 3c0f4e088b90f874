"""Going away, and coming back."""

from collections.abc import Sequence
from typing import Literal

from tgbot.chat.buttons.people import AwayUntil, ChangeSettings
from tgbot.chat.buttons.play import OpenGame
from tgbot.chat.screen import Button, Screen, rows
from tgbot.model.limits import DAY
from tgbot.model.player import Away, Profile
from tgbot.timezones.absences import Absence
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.text import lines
from tgbot.wording.times import dated, duration, moment


def away_lines(_: Language, profile: Profile, coming: Away | None, now: float) -> str:
    def line(away: Away) -> str:
        when = _when(_, away.since if away is coming else None, away.until, profile, now)
        return f"🏖 {when} " + (
            _("The stand-in plays for you.") if away.stand_in else _("Your slow games wait.")
        )

    return lines(*map(line, filter(None, [profile.away_at(now), coming])))


def absence_screen(_: Language, profile: Profile, coming: Away | None, now: float) -> Screen | None:
    buttons, told = [], away_lines(_, profile, coming, now)
    if profile.away_at(now):
        told = lines(told, _("Slow games do not ring until then, even if you make a move."))
        buttons.append(Button(_("I am back"), ChangeSettings("main", "away=").data, "success"))
    if coming:
        buttons.append(Button(_("Do not go away"), ChangeSettings("main", "coming=").data))
    return Screen(told, [buttons]) if buttons else None


def length_question(_: Language) -> Screen:
    buttons = [_length_button(_, days * DAY) for days in (1, 2, 3, 5, 7, 14)]
    text = lines(_("How long will you be away?"), _("Or say when: /away this weekend"))
    return Screen(text, [*rows(buttons, 3), [Button(_("‹ Settings"), ChangeSettings("main", "").data)]])


def away_question(_: Language, absences: Sequence[Absence], profile: Profile, now: float) -> Screen:
    """Which of these they mean. With only one, what is to happen meanwhile."""
    if len(absences) > 1:
        return Screen(_("Which do you mean?"), [[_choice(_, each, profile)] for each in absences])
    seconds, until, since = absences[0]

    def data(choice: Literal["wait", "play"]) -> str:
        if until:
            return AwayUntil(until, choice, since or 0).data
        return ChangeSettings("away", f"away={seconds}-{choice}").data

    when = _when(_, since, until, profile, now) if until else _("Away for {time}.", time=duration(_, seconds))
    keyboard = [
        [Button(_("Stop my clocks: they wait for me"), data("wait"))],
        [Button(_("Let the stand-in play for me"), data("play"))],
    ]
    return Screen(f"{when} {_('What should happen at your tables?')}", keyboard)


def ran_out_screen(_: Language) -> Screen:
    """The turns that wait have a ring of their own."""
    return Screen(_("🏖 Your time away is over. If you need longer, send /away."))


def back_screen(_: Language, waiting: Sequence[TableView]) -> Screen:
    buttons = [Button(f"👉 {Labels(table).plain_title}", OpenGame(table.id).data) for table in waiting]
    count = _.plural(
        "{n} turn has been waiting for you:", "{n} turns have been waiting for you:", len(waiting)
    )
    return Screen(
        lines(_("Welcome back!"), count if waiting else _("No turn was waiting for you.")), rows(buttons, 1)
    )


def _when(_: Language, since: float | None, until: float, profile: Profile, now: float) -> str:
    if since:
        return _(
            "Away from {start} until {end}.",
            start=dated(_, since, profile.zone),
            end=dated(_, until, profile.zone),
        )
    return _(
        "Away until {time}.", time=dated(_, until, profile.zone) if profile.zone else moment(_, until, now)
    )


def _choice(_: Language, absence: Absence, profile: Profile) -> Button:
    seconds, until, since = absence
    if not until:
        return _length_button(_, seconds)
    if since:
        label = " – ".join(dated(_, each, profile.zone, with_hour=False) for each in (since, until))
    else:
        label = _("Until {time}", time=dated(_, until, profile.zone))
    return Button(label, AwayUntil(until, "", since or 0).data)


def _length_button(_: Language, seconds: int) -> Button:
    return Button(duration(_, seconds), ChangeSettings("leave", str(seconds)).data)
