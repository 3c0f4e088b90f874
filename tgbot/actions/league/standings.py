"""Counting a game in its group's league."""

from tgbot.actions.league import seasons, title
from tgbot.actions.league.documents import append_all, open_all
from tgbot.actions.league.ratings import rate
from tgbot.model.group import Group
from tgbot.model.league.ranking import Row
from tgbot.model.league.result import Finisher, Result
from tgbot.model.league.standings import FEATS, Best, League, Member, Rating, Season, league_id, member_id
from tgbot.model.league.tally import Score, Tally
from tgbot.model.unit_of_work import UnitOfWork


def open_league(work: UnitOfWork, group: Group) -> League:
    """Raises `Unreadable`."""
    league = work.get(League, league_id(group))
    if league is None:
        work.add(league := League(league_id(group)))
    carry_over(work, group)
    return league


def carry_over(work: UnitOfWork, group: Group) -> None:
    """Move the first release's standings out of the group's document, which every command there reads."""
    for league in open_all(work, [League(league_id(group))] if group.standings else []):
        since = next((table.active for table in work.tables(filter(None, [group.last_game]))), 0)
        for member in _open_members(work, league, list(group.standings)).values():
            if not member.tally.games:
                member.tally = group.standings[member.user].tally
                _enter(league, member)
            if group.standings[member.user].holds_title:
                league.holders[member.user] = since
        group.standings = {}


def count_in(tally: Tally, seat: Finisher) -> None:
    tally.count(seat.place == 1 and not seat.by_stand_in, seat.last, seat.biggest_pickup)


def count_game(work: UnitOfWork, group: Group, result: Result) -> dict[int, Score]:
    """Returns what it did for each user. A damaged league is left as it is, so that the game still ends."""
    carry_over(work, group)
    for league in open_all(work, [League(league_id(group))]):
        append_all(work, [(league.history, league.results, result.id)])
        league.results, league.posted = league.results + 1, {}
        if result.counts:
            title.pass_title(work, league, [seat.user for seat in result.seats if seat.last and seat.user])
            return _score(work, league, seasons.season_for_a_game(work, league), result)
    return {}


def _score(work: UnitOfWork, league: League, season: Season, result: Result) -> dict[int, Score]:
    members, ranking = _open_members(work, league, result.users), season.ranking
    people = [(seat, members.get(seat.user or 0)) for seat in result.seats if seat.is_person]
    ratings = rate(
        [member.rating if member else Rating() for _, member in people], [s.place for s, _ in people]
    )
    rows = {user: member.seasons.get(season.number) for user, member in members.items()}
    places_before = {user: ranking.place(row.points) for user, row in rows.items() if row}
    ratings_before = {user: member.rating.shown for user, member in members.items()}
    season.games += 1
    for (seat, member), rating in zip(people, ratings, strict=True):
        if member:
            _count_member(league, season, member, seat)
            if not (seat.by_stand_in and rating.mu > member.rating.mu):
                member.rating = rating
    return {
        member.user: Score(
            season.number,
            seat.points,
            ranking.place(member.seasons[season.number].points),
            places_before.get(member.user),
            member.rating.shown - ratings_before[member.user],
            league.holders.get(member.user),
            league.forfeit if seat.last else "",
        )
        for seat, member in people
        if member
    }


def _count_member(league: League, season: Season, member: Member, seat: Finisher) -> None:
    old = member.seasons.get(season.number, Row(member.user))
    if old.games:
        season.ranking.remove(old)
    new = Row(member.user, old.points + seat.points, old.games + 1, old.lasts + seat.last)
    member.seasons[season.number] = new
    season.ranking.add(new)
    if member.tally.games:
        league.all_time.remove(member.all_time_row)
    count_in(member.tally, seat)
    _enter(league, member)


def _enter(league: League, member: Member) -> None:
    league.all_time.add(member.all_time_row)
    for feat in FEATS:
        figure: int = getattr(member.tally, feat)
        if figure > league.bests.get(feat, Best(1, None)).figure:
            league.bests[feat] = Best(figure, member.user)


def _open_members(work: UnitOfWork, league: League, users: list[int]) -> dict[int, Member]:
    members = open_all(work, (Member(member_id(league.id, user)) for user in users))
    return {member.user: member for member in members}
