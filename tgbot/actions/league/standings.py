"""Counting a game in its group's league: points, ratings, records and the loser's title."""

from collections.abc import Container, Iterable

from tgbot.actions.league import seasons
from tgbot.actions.league.documents import open_all
from tgbot.actions.league.places import rate
from tgbot.model.group import Group
from tgbot.model.invitations import Invitee
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.ranking import Row
from tgbot.model.league.result import Finisher, Result
from tgbot.model.league.standings import FEATS, Best, League, Member, Rating, Season, member_id
from tgbot.model.league.tally import Score, Tally
from tgbot.model.unit_of_work import UnitOfWork


def carry_over(work: UnitOfWork, group: Group) -> None:
    """Move the first release's standings out of the group's document, which every command there reads."""
    for league in open_all(work, [League(group.first_id)] if group.standings else []):
        since = next((table.active for table in work.tables(filter(None, [group.last_game]))), 0)
        for member in open_members(work, league, group.standings).values():
            if not member.tally.games:
                member.tally = group.standings[member.user].tally
                enter(league, member)
            if group.standings[member.user].holds_title:
                league.holders[member.user] = since
        group.standings = {}


def count_in(tally: Tally, seat: Finisher) -> None:
    tally.count(seat.place == 1 and not seat.by_stand_in, seat.last, seat.biggest_pickup)


def count_game(work: UnitOfWork, group: Group, league: League, result: Result) -> dict[int, Score]:
    """Returns what it did for each user."""
    season = seasons.season_for_a_game(work, league, group.zone)
    members = open_members(work, league, result.users)
    gone = gone_from(work, group, result.users)
    people = [(seat, members.get(seat.user or 0)) for seat in result.seats if seat.is_person]
    before = [member.rating if member else Rating() for _, member in people]
    places_before = {user: place_of(season, member) or None for user, member in members.items()}
    season.games, result.season = season.games + 1, season.number
    for (seat, member), rating in zip(people, rate(before, [s.place for s, _ in people]), strict=True):
        if member is None:
            continue
        seasons.add_to_row(season, member, Row(member.user, seat.points, 1, int(seat.last)))
        seasons.follow_membership(season, member, member.user in gone)
        withdraw(league, member)
        count_in(member.tally, seat)
        enter(league, member)
        if not (seat.by_stand_in and rating.mu > member.rating.mu):
            seat.gain, member.rating = rating.mu - member.rating.mu, rating
    pass_title(league, result, season.off, work.now)
    return {
        member.user: Score(
            season.number,
            seat.points,
            place_of(season, member),
            places_before[member.user],
            member.rating.shown - rating.shown,
            league.holders.get(member.user),
            league.forfeit if seat.last else "",
            member.seasons[season.number].points,
        )
        for (seat, member), rating in zip(people, before, strict=True)
        if member
    }


def place_of(season: Season, member: Member) -> int:
    """0 if they are not on its table."""
    row = member.seasons.get(season.number)
    return season.ranking.place(row.points) if row and member.user not in season.off else 0


def pass_title(league: League, result: Result, barred: Container[int], since: float) -> None:
    """Whoever is last again keeps their days."""
    users = [seat.user for seat in result.seats if seat.last and seat.user and seat.user not in barred]
    league.holders = {user: league.holders.get(user, since) for user in users}


def gone_from(work: UnitOfWork, group: Group, users: Iterable[int]) -> set[int]:
    """Those who have left it, as far as Telegram has said."""
    return {each.id for each in work.get_many(Invitee, users) if group.first_id in each.gone_from}


def note_membership(work: UnitOfWork, group: Group, user: int, *, is_gone: bool) -> None:
    """Someone who has left is off the running season's table until they return, and loses the title."""
    carry_over(work, group)
    for member in work.get_many(Member, [member_id(group.first_id, user)]):
        for league in work.get_many(League, [group.first_id]):
            if season := seasons.running_season(work, league):
                seasons.follow_membership(season, member, is_gone)
            if is_gone:
                league.holders.pop(user, None)
            work.tell(LeagueChanged(league))


def withdraw(league: League, member: Member) -> None:
    """From the All time page, before their tally changes."""
    if member.tally.games:
        league.all_time.remove(member.all_time_row)


def enter(league: League, member: Member) -> None:
    league.all_time.add(member.all_time_row)
    claim_records(league, member)


def claim_records(league: League, member: Member) -> None:
    for feat in FEATS:
        figure: int = getattr(member.tally, feat)
        if figure > league.bests.get(feat, Best(1, None)).figure:
            league.bests[feat] = Best(figure, member.user)


def open_members(work: UnitOfWork, league: League, users: Iterable[int]) -> dict[int, Member]:
    members = open_all(work, (Member(member_id(league.id, user)) for user in users))
    return {member.user: member for member in members}
