"""Joining the league that a group began after its upgrade to the one that it had before."""

from msgspec.structs import replace

from tgbot.actions.league import seasons, standings
from tgbot.actions.league.documents import append_all, open_all, take_pages
from tgbot.model.group import Group
from tgbot.model.league.events import LeagueChanged, LeaguesMerged
from tgbot.model.league.ranking import Row
from tgbot.model.league.result import Result
from tgbot.model.league.standings import League, Member, Rating, Season, member_id, season_id
from tgbot.model.unit_of_work import UnitOfWork


def merge_leagues(work: UnitOfWork, group: Group) -> list[int]:
    """Returns who has played in the newer one. A league that is damaged is left as it is."""
    for newer in work.get_many(League, [group.id]):
        for league in open_all(work, [League(group.first_id)]):
            return _merge(work, league, newer)
    return []


def _merge(work: UnitOfWork, league: League, newer: League) -> list[int]:
    ids, _ = take_pages(work, newer.history, newer.results)
    append_all(work, [(league.history, league.results + n, each) for n, each in enumerate(ids)])
    results = work.get_many(Result, ids)
    played = (user for result in results for user in (*result.users, *result.substitutes))
    users = list(dict.fromkeys([*played, *(row.user for row in newer.all_time.rows if row.user)]))
    arrivals = work.get_many(Member, (member_id(newer.id, user) for user in users))
    members = standings.open_members(work, league, (each.user for each in arrivals))
    pairs = [(members[each.user], each) for each in arrivals if each.user in members]
    shift = _merge_seasons(work, league, newer, pairs)
    for result in results:
        result.league, result.season = league.id, result.season and result.season + shift
    for feat, best in newer.bests.items():
        league.bests[feat] = max(league.bests.get(feat, best), best, key=lambda each: each.figure)
    for member, arrival in pairs:
        standings.withdraw(league, member)
        member.tally.add(arrival.tally)
        standings.enter(league, member)
        mine, later = member.rating, arrival.rating
        member.rating = Rating(mine.mu + later.mu - Rating().mu, min(mine.sigma, later.sigma))
        work.delete(arrival)
    league.results += len(ids)
    league.holders = newer.holders if newer.season else league.holders
    league.period = league.period if newer.period == League(0).period else newer.period
    league.forfeit, league.uses_tags = newer.forfeit or league.forfeit, newer.uses_tags or league.uses_tags
    work.tell(LeaguesMerged(league, newer))
    work.delete(newer)
    work.tell(LeagueChanged(league))
    return users


def _merge_seasons(
    work: UnitOfWork, league: League, newer: League, pairs: list[tuple[Member, Member]]
) -> int:
    """The newer follow the older, and two that overlap become one. Returns their numbers' rise."""
    later = work.get_many(Season, (season_id(newer.id, n + 1) for n in range(newer.season)))
    if not later:
        return 0
    seasons.running_season(work, league)  # which ends one that is overdue
    last = next(iter(work.get_many(Season, [season_id(league.id, league.season)])), None)
    joins = last is not None and last.ends > later[0].began and (later[0].over or not last.over)
    shift = league.season - joins
    work.get_many(Season, (season_id(league.id, season.number + shift) for season in later))  # in one fetch
    for season in later:
        moved = replace(season, id=season_id(league.id, season.number + shift))
        rows = [
            (member, each.seasons[season.number]) for member, each in pairs if season.number in each.seasons
        ]
        if last and moved.id == last.id:
            _join(last, season, rows)
        else:
            work.add(moved)
            for member, row in rows:
                member.seasons[moved.number] = row
        work.delete(season)
    league.season = newer.season + shift
    return shift


def _join(season: Season, later: Season, rows: list[tuple[Member, Row]]) -> None:
    ratings = {row.user: row.rating for row in later.ranking.rows}
    for member, row in rows:
        if why := later.off.get(member.user):
            seasons.add_to_row(season, member, row)
            seasons.set_off(season, member, why)
        else:
            seasons.follow_membership(season, member, is_gone=False)
            seasons.add_to_row(season, member, replace(row, rating=ratings.get(member.user)))
    for row in later.ranking.rows:
        if row.user is None:
            season.ranking.add(row)
    season.games += later.games
    season.ends, season.over, season.zone = later.ends, later.over, later.zone
