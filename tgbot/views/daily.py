"""The daily deal as one reader may know it. Moves are only for those who have finished that date's."""

from collections import Counter
from datetime import date

from msgspec import Struct

from core.daily import PLAYER, RIVALS, RULES, shuffled
from core.engine import apply
from core.moves import parse_move
from tgbot.actions.actor import Actor
from tgbot.actions.daily.attempts import today_for
from tgbot.actions.daily.groups import groups_of
from tgbot.actions.refusal import Refusal
from tgbot.model.daily import (
    HARD,
    ONE_DAY,
    Attempt,
    DailyGroup,
    DailyPlayer,
    DayScore,
    Deal,
    attempt_id,
    moves_expire_at,
)
from tgbot.model.group import Group, Style
from tgbot.model.home import Home
from tgbot.model.journal import Entry
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.league import People, people_of


class DayView(Struct, frozen=True):
    """The reader's own."""

    day: date
    table: str | None  # once they have begun
    score: DayScore | None  # once they have finished
    par: DayScore | None  # what `hard` managed; likewise, and once it has played
    streak: int  # before they have finished, up to the day before
    reminds: bool


class Ranked(Struct, frozen=True):
    place: int  # equal for equal scores
    user: int
    score: DayScore


class MonthRow(Struct, frozen=True):
    user: int
    points: int


class RankingView(Struct, frozen=True):
    """What everyone in a group may know."""

    title: str
    day: date
    rows: list[Ranked]
    month: list[MonthRow]  # up to that day, the best first
    people: People


def day_view(work: UnitOfWork, player: Player, day: date | None = None) -> DayView:
    """With no date, their today."""
    day = day or today_for(work, player)
    mine = work.get(DailyPlayer, player.id) or DailyPlayer(player.id)
    attempt, deal = work.get(Attempt, attempt_id(day, player.id)), work.get(Deal, str(day))
    score = mine.scores.get(day)
    latest = score or next((kept for each, kept in mine.scores.items() if day - each == ONE_DAY), None)
    par = DayScore(*deal.par) if score and deal and deal.par else None
    streak = latest.streak if latest else 0
    return DayView(day, attempt.table if attempt else None, score, par, streak, mine.asked_at is not None)


def result_view(work: UnitOfWork, actor: Actor, day: date) -> DayView:
    """Of a date that they have finished, while its moves are kept."""
    if work.now >= moves_expire_at(day):
        raise Refusal("record_gone")
    view = day_view(work, actor.player(work), day)
    if view.score is None or not actor.in_private:
        raise Refusal("daily_play_first")
    return view


def ranking_view(work: UnitOfWork, group: Group, day: date) -> RankingView | None:
    """None unless the group has switched it on."""
    daily = work.get(DailyGroup, group.first_id)
    if daily is None or not daily.is_on:
        return None
    members, points = work.get_many(DailyPlayer, daily.members), Counter[int]()
    for number in range(1, day.day + 1):
        rows = _ranked(members, day.replace(day=number))
        sharing = Counter(row.place for row in rows)
        for row in rows:
            beaten = len(rows) - (row.place - 1) - sharing[row.place]
            points[row.user] += 0 if row.score.gave_up else 1 + beaten
    month = [MonthRow(user, n) for user, n in sorted(points.items(), key=lambda each: (-each[1], each[0]))]
    people = people_of(work, points, group.first_id)
    return RankingView(group.style.title, day, _ranked(members, day), month, people)


def my_rankings(work: UnitOfWork, player: Player, day: date) -> list[RankingView]:
    """Of the groups that rank this person."""
    return [view for group, _ in _ranking_groups(work, player) if (view := ranking_view(work, group, day))]


def friends_view(work: UnitOfWork, player: Player, day: date) -> tuple[list[Ranked], People]:
    """They and everyone in those groups, as one ranking."""
    rows = _ranked(work.get_many(DailyPlayer, _friends(work, player)), day)
    return rows, people_of(work, (row.user for row in rows))


def replay_of(work: UnitOfWork, actor: Actor, day: date, user: int) -> tuple[Table, list[Entry]]:
    """A friend's finished attempt, their own or `HARD`'s: its table and its journal."""
    view = result_view(work, actor, day)
    if user == HARD and view.par and (deal := work.get(Deal, str(day))):
        return _hards_game(deal, work.now)
    attempt = work.get(Attempt, attempt_id(day, user)) if user in _friends(work, actor.player(work)) else None
    if not (attempt and attempt.is_finished and (table := work.table(attempt.table))):
        raise Refusal("daily_no_replay")
    return table, work.journal(table)


def _hards_game(deal: Deal, now: float) -> tuple[Table, list[Entry]]:
    """At a table that is not stored."""
    table = Table("", Home("daily", day=deal.id), 1, Style(), Terms(RULES, None), now, stage="finished")
    table.seats = [TableSeat(None, Profile(), level) for level in RIVALS]
    table.seats.insert(PLAYER, TableSeat(None, Profile(), "hard"))
    table.start = table.position = shuffled(deal.seed)
    journal = []
    for index, move in (each.split(maxsplit=1) for each in deal.moves):
        table.position, events = apply(table.game, int(index), parse_move(move))
        journal.append(Entry(int(index), move, events=events))
    table.journal = len(journal)
    return table, journal


def _ranking_groups(work: UnitOfWork, player: Player) -> list[tuple[Group, DailyGroup]]:
    groups = {group.first_id: group for group in groups_of(work, player)}
    dailies = work.get_many(DailyGroup, groups)
    return [(groups[daily.id], daily) for daily in dailies if daily.is_on and player.id in daily.members]


def _friends(work: UnitOfWork, player: Player) -> set[int]:
    return {player.id, *(user for _, daily in _ranking_groups(work, player) for user in daily.members)}


def _ranked(members: list[DailyPlayer], day: date) -> list[Ranked]:
    played = sorted(
        (each.scores[day].order, each.id, each.scores[day]) for each in members if day in each.scores
    )
    places: dict[tuple[int, ...], int] = {}
    return [
        Ranked(places.setdefault(order, place), user, score)
        for place, (order, user, score) in enumerate(played, 1)
    ]
