"""The end of a game."""

from tgbot.actions.cup.standings import points_for
from tgbot.actions.league.places import losers, shared_places
from tgbot.chat.buttons.league import ReviewGame, ShowLeague, ShowRecap
from tgbot.chat.buttons.lobby import Rematch
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.chat.screens.league.words import forfeit_line, held_for, ordinal, points
from tgbot.model.league.tally import Score
from tgbot.model.limits import DAY
from tgbot.views.seats import in_era
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, labels_in_era, losers_title, table_label, with_earlier_holders
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, lines, paragraphs

_MOVEMENTS = {
    1: (
        N_("Season {n}: you are up to {place}, with {points}"),
        N_("Season {n}: {name} is up to {place}, with {points}"),
    ),
    0: (N_("Season {n}: you are {place}, with {points}"), N_("Season {n}: {name} is {place}, with {points}")),
    -1: (
        N_("Season {n}: you are down to {place}, with {points}"),
        N_("Season {n}: {name} is down to {place}, with {points}"),
    ),
}


def places(labels: Labels, table: TableView) -> str:
    """Who came where and what it earned, who holds the title, and one line about the league."""
    _, game = labels.language, table.view
    shared, ranking = shared_places(game), []
    for seat in game.places:
        size, has_left = game.seats[seat].size, seat in game.resigned and not table.seats[seat].computer
        note = _("left") if has_left else _.plural("{n} card", "{n} cards", size) if size else ""
        name = f"{shared[seat]}. {with_earlier_holders(labels, table, seat)}"
        ranking.append(" · ".join(filter(None, [name, note, _earned(_, table, seat)])))
    as_dealt = labels_in_era(labels, table, 0), in_era(table, 0)
    return paragraphs(
        lines(*ranking),
        _("A seat that was taken over counts for whoever was dealt in.") if table.takeovers else "",
        lines(_title(*as_dealt), "" if table.home.cup else _change(*as_dealt)),
    )


def _earned(_: Language, table: TableView, seat: int) -> str:
    """In the cup, or else in the league."""
    figures = table.seats[seat].figures
    if figures is None or figures.score is None:
        return ""
    if figures.by_stand_in:
        return _("no points, as the stand-in played")
    earned = points_for(shared_places(table.view))[seat] if table.home.cup else figures.score.points
    return f"+{points(_, earned)}" if earned else ""


def _title(labels: Labels, table: TableView) -> str:
    _ = labels.language
    people = [index for index, seat in enumerate(table.seats) if not seat.computer]
    if table.home.has_log and len(people) < 2:
        return _("A game needs two people to count, so the league and the title stay as they were.")
    last = losers(table.view, people)
    scores = [figures.score for seat in last if (figures := table.seats[seat].figures) and figures.score]
    since = scores[0].title_since if len(last) == len(scores) == 1 else None
    kept = f", {held_for(_, since, table.now)}" if since and table.now - since >= DAY else ""
    return lines(
        bold(f"{losers_title(_, table.style.game)}: {labels.list_of(last)}") + kept,
        forfeit_line(_, scores[0].forfeit) if scores else "",
    )


def _change(labels: Labels, table: TableView) -> str:
    """The reader's own place. A group hears of whoever has risen highest, or else stands highest."""
    _ = labels.language
    scores = {
        seat: figures.score
        for seat in table.view.places
        if (figures := table.seats[seat].figures) and figures.score
        if figures.score.place and figures.score.total is not None
        if table.seat is None or table.seats[seat].user == table.seat.user
    }
    if not scores:
        return ""
    risen = [seat for seat, score in scores.items() if _direction(score) > 0]
    seat = min(risen or scores, key=lambda each: scores[each].place)
    score = scores[seat]
    about_me, about_them = _MOVEMENTS[_direction(score)]
    place, total = ordinal(_, score.place), points(_, score.total or 0)
    line = _(
        about_me if table.seat else about_them,
        n=score.season,
        name=labels.names[seat],
        place=place,
        points=total,
    )
    rating = _("rating {n}", n=f"{score.rating_change:+}".replace("-", "−"))
    return f"{line} · {rating}" if table.seat and score.rating_change else line


def _direction(score: Score) -> int:
    before = score.place_before or score.place
    return (score.place < before) - (score.place > before)


def result_screen(table: TableView) -> Screen:
    labels = Labels(table)
    _ = labels.language
    headline = bold(_("🏆 {name} wins!", name=labels.names[table.view.places[0]]))
    buttons = [
        Button(_("Rematch"), Rematch(table.id).data, "primary"),
        Button(_("Replay"), app=f"replay={table.id}"),
        Button(_("League"), ShowLeague().data),
    ]
    return Screen(paragraphs(lines(table_label(_, table), headline), places(labels, table)), [buttons])


def after_game_buttons(_: Language, table: TableView) -> Keyboard:
    """For a player's own result. Each answers in a new message."""
    if table.stage != "finished":
        return []
    recap = [Button(_("Recap"), ShowRecap(table.id).data)] if table.home.has_result else []
    return [[*recap, Button(_("Review my game"), ReviewGame(table.id).data)]]


def record_caption(table: TableView) -> str:
    return Labels(table).language("The game, card by card. <code>shithead replay</code> reads this file.")
