"""When seasons begin and end, and who is on their tables."""

from datetime import datetime

from msgspec.structs import replace

from tgbot.actions.league.documents import open_all
from tgbot.actions.timers import when_due
from tgbot.model.league.events import SeasonEnded
from tgbot.model.league.ranking import Row
from tgbot.model.league.standings import League, Member, Off, Period, Season, member_id, season_id
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.zones import tzinfo_of


def period_end(period: Period, now: float, zone: str | None) -> float:
    today, months = datetime.fromtimestamp(now, tzinfo_of(zone or "UTC")), 3 if period == "quarter" else 1
    years, month = divmod(((today.month - 1) // months + 1) * months, 12)
    return datetime(today.year + years, month + 1, 1, tzinfo=today.tzinfo).timestamp()


def running_season(work: UnitOfWork, league: League) -> Season | None:
    for season in work.get_many(Season, [season_id(league.id, league.season)] if league.season else []):
        end_if_due(work, season)
        if not season.over:
            return season
    return None


def season_for_a_game(work: UnitOfWork, league: League, zone: str | None) -> Season:
    season = running_season(work, league)
    while season is None:  # a number is taken already if the league's own document was lost
        league.season += 1
        ends = period_end(league.period, work.now, zone)
        open_all(work, [Season(season_id(league.id, league.season), work.now, ends, zone=zone)])
        season = running_season(work, league)
    return season


@when_due(Season)
def end_if_due(work: UnitOfWork, season: Season) -> None:
    if season.over or work.now < season.ends:
        return
    season.over, rows = True, season.ranking.rows
    members = work.get_many(Member, (member_id(season.league, row.user) for row in rows if row.user))
    ratings = {member.user: member.rating.shown for member in members}
    season.ranking.rows = [replace(row, rating=ratings.get(row.user or 0)) for row in rows]
    work.tell(SeasonEnded(season))


def add_to_row(season: Season, member: Member, more: Row) -> None:
    """The figures may be negative. Someone who is left with no games has no row."""
    old, is_listed = member.seasons.pop(season.number, Row(member.user)), member.user not in season.off
    new = Row(
        member.user, old.points + more.points, old.games + more.games, old.lasts + more.lasts, more.rating
    )
    if old.games and is_listed:
        season.ranking.remove(old)
    if new.games <= 0:
        season.off.pop(member.user, None)
        return
    member.seasons[season.number] = replace(new, rating=None)
    if is_listed:
        season.ranking.add(new)


def set_off(season: Season, member: Member, why: Off | None) -> None:
    """Take them off its table, or with None put them back."""
    if (row := member.seasons.get(season.number)) is None:
        return
    was_listed = season.off.pop(member.user, None) is None
    if why:
        season.off[member.user] = why
    if why and was_listed:
        season.ranking.remove(row)
    elif not why and not was_listed:
        season.ranking.add(row)


def follow_membership(season: Season, member: Member, is_gone: bool) -> None:
    """An admin's decision stands, whether they come or go."""
    if season.off.get(member.user) != "admin":
        set_off(season, member, "left" if is_gone else None)
