"""A page of a group's league, and a person's own record. Each reads a bounded number of documents."""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from tgbot.actions.league.documents import read_items
from tgbot.actions.league.labels import name_in
from tgbot.actions.league.standings import place_of
from tgbot.model.group import Group, Style
from tgbot.model.league.career import Career, Rivalry
from tgbot.model.league.ranking import Ranking, Row
from tgbot.model.league.standings import League, Member, Season, member_id, season_id
from tgbot.model.league.tally import Tally
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork

ROWS_A_PAGE = 12
RIVALS_A_PAGE = 20
_MOST_LEAGUES = 8

People: TypeAlias = dict[
    int, tuple[str, str]
]  # by user: their first and last names, or their label in a group


class Line(NamedTuple):
    place: int
    row: Row
    member: Member | None
    rating: int | None  # for a finished season, as it was at its end


class LeagueView(NamedTuple):
    style: Style
    games: int
    league: League
    season: Season | None  # None for all time, and before the first season
    ranking: Ranking
    offset: int
    lines: list[Line]
    own_line: Line | None  # the reader's, if it is not among the others
    people: People
    now: float


class RosterView(NamedTuple):
    season: int
    listed: dict[int, bool]  # a page of its players, to whether they are on its table
    offset: int
    total: int
    people: People


class Membership(NamedTuple):
    style: Style
    member: Member
    place: int  # in the running season, or 0
    title_since: float | None


class Rival(NamedTuple):
    user: int
    games: int
    ahead: int
    behind: int


class RecordView(NamedTuple):
    tally: Tally
    leagues: list[Membership]
    rivals: list[Rival]
    offset: int
    rivalries: int
    people: People
    now: float


def people_of(work: UnitOfWork, users: Iterable[int | None], league: int | None = None) -> People:
    return {each.id: name_in(each, league) for each in work.players(dict.fromkeys(filter(None, users)))}


def season_view(
    work: UnitOfWork, group: Group, number: int = 0, offset: int = 0, reader: int | None = None
) -> LeagueView:
    """With no number, the latest."""
    league = _league_of(work, group)
    season = work.get(Season, season_id(league.id, number if 0 < number < league.season else league.season))
    return _view(work, group, league, season, season.ranking if season else Ranking(), offset, reader)


def last_season_view(work: UnitOfWork, group: Group, reader: int) -> LeagueView:
    """Of the latest that is over."""
    view = season_view(work, group, reader=reader)
    if view.season and not view.season.over and view.season.number > 1:
        return season_view(work, group, view.season.number - 1, reader=reader)
    return view if view.season and view.season.over else view._replace(season=None)


def roster_view(work: UnitOfWork, group: Group, offset: int) -> RosterView:
    """Of the running season. Those who are off its table come first."""
    view = season_view(work, group)
    off = view.season.off if view.season else {}
    users = [*off, *(row.user for row in view.ranking.rows if row.user)]
    offset = offset if 0 <= offset < len(users) else 0
    listed = {user: user not in off for user in users[offset : offset + ROWS_A_PAGE]}
    return RosterView(view.league.season, listed, offset, len(users), people_of(work, listed, group.first_id))


def all_time_view(work: UnitOfWork, group: Group, offset: int = 0) -> LeagueView:
    league = _league_of(work, group)
    return _view(work, group, league, None, league.all_time, offset, None)


def _league_of(work: UnitOfWork, group: Group) -> League:
    return work.get(League, group.first_id) or League(group.first_id)


def _view(
    work: UnitOfWork,
    group: Group,
    league: League,
    season: Season | None,
    ranking: Ranking,
    offset: int,
    reader: int | None,
) -> LeagueView:
    offset = offset if 0 <= offset < len(ranking.rows) else 0
    rows = ranking.rows[offset : offset + ROWS_A_PAGE]
    users = [row.user for row in rows]
    ids = (member_id(league.id, user) for user in (*users, reader) if user)
    members = {member.user: member for member in work.get_many(Member, ids)}

    def line(row: Row) -> Line:
        member = members.get(row.user or 0)
        rating = row.rating if (season and season.over) or member is None else member.rating.shown
        return Line(ranking.place(row.points), row, member, rating)

    lines = [line(row) for row in rows]
    own_line = None
    if (
        season
        and reader in members
        and reader not in (*users, *season.off)
        and (row := members[reader].seasons.get(season.number))
    ):
        own_line = line(next((each for each in ranking.rows if each.user == reader), row))
        users.append(reader)
    named = [row.user for row in ranking.leaders] if season else [b.user for b in league.bests.values()]
    people = people_of(work, [*users, *league.holders, *named], league.id)
    return LeagueView(
        group.style, group.games, league, season, ranking, offset, lines, own_line, people, work.now
    )


def record_view(work: UnitOfWork, player: Player, offset: int) -> RecordView:
    career = work.get(Career, player.id) or Career(player.id)
    offset = offset if 0 <= offset < career.rivalries else 0
    ids = read_items(work, career.rivals, offset, min(offset + RIVALS_A_PAGE, career.rivalries))
    rivals = [
        Rival(user, rivalry.games, rivalry.ahead[player.id], behind)
        for rivalry in work.get_many(Rivalry, ids)
        for user, behind in rivalry.ahead.items()
        if user != player.id and rivalry.games
    ]
    people = people_of(work, (rival.user for rival in rivals))
    rivals = sorted((rival for rival in rivals if rival.user in people), key=lambda rival: -rival.games)
    leagues = _memberships(work, player, career)
    return RecordView(player.tally, leagues, rivals, offset, career.rivalries, people, work.now)


def _recent_groups(work: UnitOfWork, player: Player, career: Career | None) -> list[Group]:
    """Those played in last come first."""
    chats = list(dict.fromkeys(reversed([*player.groups, *(career.leagues if career else ())])))
    return list({group.id: group for group in work.groups(chats[:_MOST_LEAGUES])}.values())


def _memberships(work: UnitOfWork, player: Player, career: Career) -> list[Membership]:
    styles = {group.first_id: group.style for group in _recent_groups(work, player, career)}
    leagues = work.get_many(League, styles)
    members = {each.id: each for each in work.get_many(Member, (member_id(i, player.id) for i in styles))}
    seasons = work.get_many(Season, (season_id(league.id, league.season) for league in leagues))
    running = {season.league: season for season in seasons if not season.over}
    found = []
    for league in leagues:
        if member := members.get(member_id(league.id, player.id)):
            place = place_of(running[league.id], member) if league.id in running else 0
            found.append(Membership(styles[league.id], member, place, league.holders.get(player.id)))
    return found
