"""Finished games, as a group or one of their players may see them."""

from typing import NamedTuple

from tgbot.actions.league.documents import read_items
from tgbot.model.group import Group, Style
from tgbot.model.league.career import Career
from tgbot.model.league.result import Result
from tgbot.model.league.standings import League
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.league import People, people_of

GAMES_A_PAGE = 8


class Reader(NamedTuple):
    user: int | None  # None for a group
    zone: str | None


class HistoryView(NamedTuple):
    reader: Reader
    total: int
    newest: int  # the number of the first game on this page
    games: list[tuple[int, Result]]  # by number, the newest first
    styles: dict[int | None, Style]  # by league
    people: People
    now: float


class RecapView(NamedTuple):
    reader: Reader
    result: Result
    rules_name: str
    style: Style | None  # its group's
    people: People
    has_record: bool
    now: float


def history_view(work: UnitOfWork, owner: Group | Player, newest: int) -> HistoryView:
    league = owner.first_id if isinstance(owner, Group) else None
    kept = work.get(League, league) or League(league) if league else work.get(Career, owner.id) or Career(0)
    newest = newest if 0 < newest <= kept.results else kept.results
    ids = read_items(work, kept.history, max(newest - GAMES_A_PAGE, 0), newest)[::-1]
    results = {result.id: result for result in work.get_many(Result, ids)}
    games = [(newest - back, results[each]) for back, each in enumerate(ids) if each in results]
    groups = work.groups({result.league for result in results.values() if result.league is not None})
    named = (seat.user for each in results.values() for seat in each.seats if seat.place == 1 or seat.last)
    styles: dict[int | None, Style] = {group.first_id: group.style for group in groups}
    people = people_of(work, named, league)
    return HistoryView(_reader(owner), kept.results, newest, games, styles, people, work.now)


def recap_view(work: UnitOfWork, owner: Group | Player, result: Result) -> RecapView:
    groups, tables = work.groups([] if result.league is None else [result.league]), work.tables([result.id])
    name = result.rules_name or next((table.terms.rules_name for table in tables), "")
    people = people_of(work, [*result.users, *result.substitutes], result.league)
    style = groups[0].style if groups else None
    return RecapView(_reader(owner), result, name, style, people, bool(tables), work.now)


def _reader(owner: Group | Player) -> Reader:
    return Reader(None, owner.zone) if isinstance(owner, Group) else Reader(owner.id, owner.profile.zone)
