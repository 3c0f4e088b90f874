"""Finished games, as a group or one of their players may see them."""

from typing import NamedTuple

from tgbot.actions.league.documents import read_items
from tgbot.model.group import Style
from tgbot.model.league.result import Result
from tgbot.model.league.standings import league_id
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.league import People, people_of

GAMES_A_PAGE = 8


class HistoryView(NamedTuple):
    total: int
    newest: int  # the number of the first game on this page
    games: list[tuple[int, Result]]  # by number, the newest first
    styles: dict[int | None, Style]  # by league
    people: People
    now: float


class RecapView(NamedTuple):
    result: Result
    style: Style | None  # its group's
    people: People
    has_record: bool
    now: float


def history_view(work: UnitOfWork, history: str, total: int, newest: int) -> HistoryView:
    newest = newest if 0 < newest <= total else total
    ids = read_items(work, history, max(newest - GAMES_A_PAGE, 0), newest)[::-1]
    results = {result.id: result for result in work.get_many(Result, ids)}
    games = [(newest - back, results[each]) for back, each in enumerate(ids) if each in results]
    groups = work.groups({result.league for result in results.values() if result.league is not None})
    named = (seat.user for each in results.values() for seat in each.seats if seat.place == 1 or seat.last)
    styles: dict[int | None, Style] = {league_id(group): group.style for group in groups}
    return HistoryView(total, newest, games, styles, people_of(work, named), work.now)


def recap_view(work: UnitOfWork, result: Result) -> RecapView:
    groups = work.groups([] if result.league is None else [result.league])
    style = groups[0].style if groups else None
    people = people_of(work, [*result.users, *result.substitutes])
    return RecapView(result, style, people, bool(work.tables([result.id])), work.now)
