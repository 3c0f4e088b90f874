"""A league's settings."""

from tgbot.chat.buttons.league import EndSeason, SetLeague, TurnTo
from tgbot.chat.screen import Button, Screen, choice
from tgbot.chat.screens.league.standings import last_day, tabs
from tgbot.chat.screens.league.words import forfeit_line
from tgbot.model.league.standings import League, Season
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def settings_screen(_: Language, league: League, running: Season | None, now: float, bot: str) -> Screen:
    text = paragraphs(
        bold(_("League settings")),
        lines(
            _("Season {n} runs until {day} (UTC).", n=running.number, day=last_day(_, running, now))
            if running
            else _("A new season begins with the next game."),
            _("An admin can choose how long a season lasts, or end it."),
        ),
        lines(
            forfeit_line(_, league.forfeit),
            _("To give the loser a forfeit: <code>/league@{bot} forfeit buys the coffee</code>", bot=bot),
        ),
        _(
            "The loser can wear the title as a member tag, if I am an admin who may manage tags. "
            "Admins, and people who have a tag already, do not get one."
        ),
    )
    keyboard = [
        [
            choice(_("A quarter"), SetLeague("quarter").data, league.period == "quarter"),
            choice(_("A month"), SetLeague("month").data, league.period == "month"),
        ],
        [
            choice(_("Member tag"), SetLeague("tag").data, league.uses_tags),
            choice(_("No tag"), SetLeague("no_tag").data, not league.uses_tags),
        ],
        [Button(_("Remove the forfeit"), SetLeague("no_forfeit").data)] if league.forfeit else [],
        [Button(_("End the season"), EndSeason(running.number).data)] if running else [],
        tabs(_, "settings"),
    ]
    return Screen(text, [row for row in keyboard if row])


def end_question(_: Language, number: int) -> Screen:
    text = _("End season {n} now? Games that are still running will count for the next one.", n=number)
    yes = Button(_("End it now"), EndSeason(number, "yes").data, "danger")
    return Screen(text, [[yes, Button(_("Let it run"), TurnTo("settings").data)]])
