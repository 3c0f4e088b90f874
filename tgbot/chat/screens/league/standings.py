"""The league's pages in a group: a season, all time, and the news of a season's end."""

from html import escape

from tgbot.chat.buttons.league import PostTab, Tab, TurnTo
from tgbot.chat.screen import Button, Keyboard, Screen, choice
from tgbot.chat.screens.league.words import Names, day, forfeit_line, games, held_for, ordinal, points, wins
from tgbot.model.league.standings import Feat, Season
from tgbot.views.league import ROWS_A_PAGE, LeagueView, Line
from tgbot.wording.labels import group_name, losers_title
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, lines, paragraphs

FEAT_NAMES: dict[Feat, str] = {
    "most_wins_in_a_row": N_("Most wins in a row"),
    "most_lasts_in_a_row": N_("Most last places in a row"),
    "biggest_pickup": N_("Biggest pickup"),
}
_TABS: dict[Tab, str] = {"seasons": N_("Seasons"), "all": N_("All time"), "history": N_("History")}
_MOST_CHAMPIONS = 8


def tabs(_: Language, here: Tab) -> list[Button]:
    return [choice(name, TurnTo(tab).data, tab == here) for tab, name in _tab_names(_).items()]


def _tab_names(_: Language) -> dict[Tab, str]:
    return {**{tab: _(name) for tab, name in _TABS.items()}, "settings": "⚙️"}


def picture_caption(_: Language, view: LeagueView, legend: str) -> Screen:
    names = Names(_, view.people)
    text = paragraphs(_heading(_, view, names), legend, _title(_, view, names))
    return Screen(text, [[Button(name, PostTab(tab).data) for tab, name in _tab_names(_).items()]])


def season_screen(_: Language, view: LeagueView) -> Screen:
    names, season = Names(_, view.people), view.season
    is_latest = season is None or season.number == view.league.season
    text = paragraphs(
        _heading(_, view, names),
        _season_table(_, view, names),
        lines(
            _("A game gives a point for every person you finish ahead of."),
            _("Ratings are in brackets.") if any(line.rating for line in view.lines) else "",
        ),
        _title(_, view, names) if is_latest else "",
    )
    number = season.number if season else 0
    others = [
        Button(pattern.format(season_name(_, other)), TurnTo("seasons", 0, other).data)
        for other, pattern in ((number - 1, "‹ {}"), (number + 1, "{} ›"))
        if 1 <= other <= view.league.season
    ]
    keyboard = [*_paging(view, "seasons", number), *([others] if others else []), tabs(_, "seasons")]
    return Screen(text, keyboard)


def season_over_screen(_: Language, view: LeagueView, season: Season, legend: str) -> Screen:
    """The caption of its picture."""
    return Screen(
        paragraphs(_season_over(_, view, season), legend), [[Button(_("Seasons"), PostTab("seasons").data)]]
    )


def my_season_screen(_: Language, view: LeagueView, season: Season, mine: Line) -> Screen:
    place = _("{place} of {n}", place=ordinal(_, mine.place), n=view.ranking.people)
    own = _("You came {place}, with {points}.", place=place, points=points(_, mine.row.points))
    group = bold(escape(group_name(_, view.style.title), quote=False))
    return Screen(paragraphs(lines(group, _season_over(_, view, season)), own))


def _season_over(_: Language, view: LeagueView, season: Season) -> str:
    return lines(
        bold(_("🏁 Season {n} is over", n=season.number)), _champions(_, view, Names(_, view.people))
    )


def all_time_screen(_: Language, view: LeagueView) -> Screen:
    if not view.games:
        return Screen(_("No game has been finished here yet."), [tabs(_, "all")])
    names, bests = Names(_, view.people), view.league.bests
    sign = losers_title(_, view.style.game).split()[0]
    table = [
        f"{bold(names.of(line.row.user))}{_streak(line)} · {wins(_, line.row.points)} · "
        f"{games(_, line.row.games)}" + (f" · {sign}{line.row.lasts}" if line.row.lasts else "")
        for line in view.lines
    ]
    text = paragraphs(
        lines(
            bold(_.plural("{n} game played here", "{n} games played here", view.games)),
            _title(_, view, names),
        ),
        lines(*table, _unlisted(_, view)),
        lines(
            *(
                f"{_(name)}: {bests[feat].figure} ({names.of(bests[feat].user)})"
                for feat, name in FEAT_NAMES.items()
                if feat in bests
            )
        ),
    )
    return Screen(text, [*_paging(view, "all", 0), tabs(_, "all")])


def season_name(_: Language, number: int) -> str:
    return _("Season {n}", n=number)


def season_lines(view: LeagueView) -> list[Line]:
    return [*view.lines, *filter(None, [view.own_line])]


def figures_of(line: Line) -> tuple[str, str, str, str]:
    """Points, games, points a game, and the rating."""
    row, rating = line.row, "–" if line.rating is None else str(line.rating)
    return str(row.points), str(row.games), f"{row.points / row.games:.1f}", rating


def last_day(_: Language, season: Season, now: float) -> str:
    return day(_, max(season.ends - 1, season.began), now, season.zone)


def _heading(_: Language, view: LeagueView, names: Names) -> str:
    season = view.season
    if season is None:
        return bold(_("The first season begins when a game between two people or more ends."))
    dates = f"{day(_, season.began, view.now, season.zone)} – {last_day(_, season, view.now)}"
    return lines(
        f"{bold(season_name(_, season.number))} · {dates} · {games(_, season.games)}",
        _champions(_, view, names) if season.over else "",
    )


def _champions(_: Language, view: LeagueView, names: Names) -> str:
    leaders = view.ranking.leaders
    if not leaders:
        return _("It ended with no champion.")
    listed = names.list_of(row.user for row in leaders[:_MOST_CHAMPIONS])
    tied = view.ranking.people_with[leaders[0].points]
    return _.plural(
        "🏆 Champion: {names}, with {points}",
        "🏆 Champions: {names}, with {points}",
        tied,
        names=bold(listed) + (f" +{tied - _MOST_CHAMPIONS}" if tied > _MOST_CHAMPIONS else ""),
        points=points(_, leaders[0].points),
    )


def _season_table(_: Language, view: LeagueView, names: Names) -> str:
    def row(line: Line) -> str:
        name = bold(names.of(line.row.user)) + (f" ({line.rating})" if line.rating is not None else "")
        return f"{line.place}. {name} · {points(_, line.row.points)} · {games(_, line.row.games)}"

    return lines(*map(row, season_lines(view)), _unlisted(_, view))


def _unlisted(_: Language, view: LeagueView) -> str:
    more = view.ranking.people - view.offset - len(season_lines(view))
    return _.plural("and {n} more", "and {n} more", more) if more > 0 else ""


def _streak(line: Line) -> str:
    streak = line.member.tally.streak if line.member else 0
    return f" 🔥{streak}" if streak > 1 else f" 🥶{-streak}" if streak < -1 else ""


def _title(_: Language, view: LeagueView, names: Names) -> str:
    holders = [
        ", ".join(filter(None, [bold(names.of(user)), held_for(_, since, view.now)]))
        for user, since in view.league.holders.items()
    ]
    return lines(
        f"{losers_title(_, view.style.game)}: {'; '.join(holders) or _('nobody here')}",
        forfeit_line(_, view.league.forfeit),
    )


def _paging(view: LeagueView, tab: Tab, season: int) -> Keyboard:
    listed = len(view.ranking.rows)
    buttons = [
        Button(f"{sign} {offset + 1}–{min(offset + ROWS_A_PAGE, listed)}", TurnTo(tab, offset, season).data)
        for offset, sign in ((view.offset - ROWS_A_PAGE, "↑"), (view.offset + ROWS_A_PAGE, "↓"))
        if 0 <= offset < listed
    ]
    return [buttons] if buttons else []
