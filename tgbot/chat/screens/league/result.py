"""The end of a game."""

from tgbot.actions.league.places import losers, shared_places
from tgbot.chat.buttons.league import ReviewGame, ShowLeague, ShowRecap
from tgbot.chat.buttons.lobby import Rematch
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.chat.screens.league.standings import season_name
from tgbot.chat.screens.league.words import forfeit_line, held_for, ordinal, points
from tgbot.model.league.tally import Score
from tgbot.model.limits import DAY
from tgbot.views.seats import in_era
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, labels_in_era, losers_title, table_label, with_earlier_holders
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def places(labels: Labels, table: TableView) -> str:
    """Who came where, who holds the title, and what that has changed in the league."""
    _, game = labels.language, table.view
    shared, ranking = shared_places(game), []
    for seat in game.places:
        size, has_left = game.seats[seat].size, seat in game.resigned and not table.seats[seat].computer
        note = _("left") if has_left else _.plural("{n} card", "{n} cards", size) if size else ""
        name = with_earlier_holders(labels, table, seat)
        ranking.append(f"{shared[seat]}. {name}" + (f" · {note}" if note else ""))
    as_dealt = labels_in_era(labels, table, 0), in_era(table, 0)
    return paragraphs(
        lines(*ranking),
        _("A seat that was taken over counts for whoever was dealt in.") if table.takeovers else "",
        _title(*as_dealt),
        _league_changes(*as_dealt),
    )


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


def _league_changes(labels: Labels, table: TableView) -> str:
    _, season, changes = labels.language, 0, []
    for seat in table.view.places:
        figures = table.seats[seat].figures
        if figures and (score := figures.score):
            earned = f"+{points(_, score.points)}" if score.points else _("no points")
            if figures.by_stand_in:
                earned = _("no points, as the stand-in played")
            rating = _("rating {n}", n=f"{score.rating_change:+}".replace("-", "−"))
            parts = [earned, _movement(_, score), rating if score.rating_change else ""]
            changes.append(f"{labels.names[seat]}: {' · '.join(filter(None, parts))}")
            season = score.season
    return lines(f"<i>{season_name(_, season)}</i>", *changes) if changes else ""


def _movement(_: Language, score: Score) -> str:
    place = ordinal(_, score.place)
    if score.place_before is None:
        return place
    if score.place == score.place_before:
        return _("stays {place}", place=place)
    is_up = score.place < score.place_before
    return _("up to {place}", place=place) if is_up else _("down to {place}", place=place)


def result_screen(table: TableView) -> Screen:
    labels = Labels(table)
    _ = labels.language
    headline = bold(_("🏆 {name} wins!", name=labels.names[table.view.places[0]]))
    buttons = [
        Button(_("Rematch"), Rematch(table.id).data, "primary"),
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
