"""Taking back all that a game of the running season has counted for."""

from itertools import combinations

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.league import seasons, standings
from tgbot.actions.league.documents import read_items
from tgbot.actions.league.settings import administered
from tgbot.actions.refusal import Refusal
from tgbot.model.league.career import Career, Rivalry, rivalry_id
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.ranking import Row
from tgbot.model.league.result import Result
from tgbot.model.league.standings import FEATS, League, Member, Season, member_id
from tgbot.model.league.tally import Tally
from tgbot.model.unit_of_work import UnitOfWork

_LOOKS_BACK = 100  # games, for streaks, records and the title


def voidable(work: UnitOfWork, actor: Actor, results: list[Result]) -> list[Result]:
    """Those of them that count in the running season."""
    if (season := seasons.running_season(work, administered(work, actor)[1])) is None:
        return []
    return [
        result
        for result in results
        if result.counts
        and result.league == season.league
        and (result.season == season.number if result.season else result.ended >= round(season.began))
    ]


def result_to_void(work: UnitOfWork, actor: Actor, table_id: str) -> Result:
    for result in voidable(work, actor, work.get_many(Result, [table_id])):
        return result
    raise Refusal("cannot_void")


def void(work: UnitOfWork, actor: Actor, table_id: str) -> Result:
    """It stays in the history. Later games keep the ratings that they gave."""
    result, (group, league) = result_to_void(work, actor, table_id), administered(work, actor)
    season, recent = seasons.running_season(work, league), _recent(work, league)
    assert season is not None
    _take_from_league(work, league, season, result, recent)
    _take_from_careers(work, result)
    if recent and recent[-1] is result:
        if len(recent) > 1:
            gone = standings.gone_from(work, group, recent[-2].users)
            standings.pass_title(league, recent[-2], {*season.off, *gone}, recent[-2].ended)
        else:
            league.holders = {}
    result.void, season.games = True, season.games - 1
    work.tell(LeagueChanged(league))
    return result


def _take_from_league(
    work: UnitOfWork, league: League, season: Season, result: Result, recent: list[Result]
) -> None:
    seats = {seat.user: seat for seat in result.seats}
    for member in _members(work, league, result.users):
        seat = seats[member.user]
        seasons.add_to_row(season, member, Row(member.user, -seat.points, -1, -seat.last))
        member.rating = replace(member.rating, mu=member.rating.mu - seat.gain)
        standings.withdraw(league, member)
        _take_from_tally(member.tally, member.user, result, recent)
        league.bests = {
            feat: best
            for feat, best in league.bests.items()
            if best.user != member.user or best.figure == getattr(member.tally, feat)
        }
        if member.tally.games:
            standings.enter(league, member)
        else:
            work.delete(member)
    for member in _members(work, league, [row.user for row in league.all_time.rows if row.user]):
        standings.claim_records(league, member)


def _take_from_careers(work: UnitOfWork, result: Result) -> None:
    seats, careers = {seat.user: seat for seat in result.seats}, work.get_many(Career, result.users)
    for career in careers:
        for player in work.players([career.id]):
            _take_from_tally(player.tally, player.id, result, _recent(work, career))
    pairs = {rivalry_id(*pair): pair for pair in combinations(careers, 2)}
    for rivalry in work.get_many(Rivalry, pairs):
        one, other = (career.id for career in pairs[rivalry.id])
        rivalry.games -= 1
        rivalry.ahead[one] -= seats[one].beats(seats[other])
        rivalry.ahead[other] -= seats[other].beats(seats[one])


def _take_from_tally(tally: Tally, user: int, result: Result, recent: list[Result]) -> None:
    """Records cannot be subtracted, so they are counted again if `recent` has all the person's games."""
    alone, before = _tally(user, [result]), _tally(user, recent)
    after = _tally(user, [each for each in recent if each is not result])
    for figure in FEATS if tally.games == before.games else ():
        setattr(tally, figure, getattr(after, figure))
    tally.streak += after.streak - before.streak
    tally.games, tally.wins, tally.lasts = tally.games - 1, tally.wins - alone.wins, tally.lasts - alone.lasts


def _tally(user: int, results: list[Result]) -> Tally:
    tally = Tally()
    for seat in (seat for result in results for seat in result.seats if seat.user == user):
        standings.count_in(tally, seat)
    return tally


def _recent(work: UnitOfWork, owner: League | Career) -> list[Result]:
    ids = read_items(work, owner.history, max(owner.results - _LOOKS_BACK, 0), owner.results)
    return [result for result in work.get_many(Result, ids) if result.counts]


def _members(work: UnitOfWork, league: League, users: list[int]) -> list[Member]:
    return work.get_many(Member, (member_id(league.id, user) for user in users))
