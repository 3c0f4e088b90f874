"""A league's settings, and what its admins can put right."""

from tgbot.chat.buttons.league import (
    ChooseToVoid,
    EndSeason,
    SetLeague,
    SetListed,
    ShowRoster,
    TurnTo,
    VoidGame,
)
from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.chat.screens.league import history
from tgbot.chat.screens.league.standings import last_day, tabs
from tgbot.chat.screens.league.words import Names, forfeit_line
from tgbot.model.league.result import Result
from tgbot.views.history import HistoryView, RecapView
from tgbot.views.league import ROWS_A_PAGE, LeagueView, RosterView
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def settings_screen(_: Language, view: LeagueView, bot: str) -> Screen:
    league, running = view.league, view.season if view.season and not view.season.over else None
    text = paragraphs(
        bold(_("League settings")),
        lines(
            _("Season {n} runs until {day}.", n=running.number, day=last_day(_, running, view.now))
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
        [choice(_("Member tag"), SetLeague("no_tag" if league.uses_tags else "tag").data, league.uses_tags)],
    ]
    if league.forfeit:
        keyboard.append([Button(_("Remove the forfeit"), SetLeague("no_forfeit").data)])
    if running:
        keyboard += [
            [
                Button(_("Who counts"), ShowRoster(running.number).data),
                Button(_("Void a game"), ChooseToVoid().data),
            ],
            [Button(_("End the season"), EndSeason(running.number).data)],
        ]
    return Screen(text, [*keyboard, tabs(_, "settings")])


def end_question(_: Language, number: int) -> Screen:
    text = _("End season {n} now? Games that are still running will count for the next one.", n=number)
    yes = Button(_("End it now"), EndSeason(number, "yes").data, "danger")
    return Screen(text, [[yes, Button(_("Let it run"), TurnTo("settings").data)]])


def roster_screen(_: Language, view: RosterView) -> Screen:
    names = Names(_, view.people)
    text = _(
        "Tap a name to take that person off this season's table, or to put them back with their points. "
        "Someone who is off it cannot hold the title or become champion."
    )
    people = [
        choice(
            names.plain(user),
            SetListed(view.season, user, "off" if listed else "on", view.offset).data,
            listed,
        )
        for user, listed in view.listed.items()
    ]
    pages = [
        Button(sign, ShowRoster(view.season, offset).data)
        for offset, sign in ((view.offset - ROWS_A_PAGE, "↑"), (view.offset + ROWS_A_PAGE, "↓"))
        if 0 <= offset < view.total
    ]
    return Screen(text, [*rows(people, 2), [_back(_), *pages]])


def void_list(_: Language, view: HistoryView, voidable: list[Result]) -> Screen:
    games = [(number, result) for number, result in view.games if result in voidable]
    text = paragraphs(
        _("Which game of this season should not count?"),
        lines(*(history.game_line(_, view, number, result) for number, result in games)),
    )
    numbers = rows([Button(str(number), VoidGame(result.id).data) for number, result in games], 4)
    has_older = not any(result.counts and result not in voidable for _number, result in view.games)
    return Screen(text, [*numbers, *history.paging(_, view, ChooseToVoid, has_older), [_back(_)]])


def void_screen(_: Language, view: RecapView) -> Screen:
    """The question, and then what has come of it."""
    game = lines(bold(history.recap_heading(_, view)), history.recap_places(_, view))
    if view.result.void:
        return Screen(paragraphs(game, history.void_line(_)))
    question = _("Void this game? Its points, ratings and title are taken back, and that cannot be undone.")
    yes = Button(_("Void it"), VoidGame(view.result.id, "yes").data, "danger")
    return Screen(paragraphs(game, question), [[yes, _back(_)]])


def _back(_: Language) -> Button:
    return Button(_("‹ Back"), TurnTo("settings").data)
