"""When seasons begin and end. Quarters and months are those of UTC, since a group has no time zone."""

from datetime import UTC, datetime

from tgbot.actions.league.documents import open_all
from tgbot.model.league.events import SeasonEnded
from tgbot.model.league.standings import League, Period, Season, season_id
from tgbot.model.unit_of_work import UnitOfWork


def period_end(period: Period, now: float) -> float:
    today, months = datetime.fromtimestamp(now, UTC), 3 if period == "quarter" else 1
    years, month = divmod(((today.month - 1) // months + 1) * months, 12)
    return datetime(today.year + years, month + 1, 1, tzinfo=UTC).timestamp()


def running_season(work: UnitOfWork, league: League) -> Season | None:
    for season in work.get_many(Season, [season_id(league.id, league.season)] if league.season else []):
        end_if_due(work, season)
        if not season.over:
            return season
    return None


def season_for_a_game(work: UnitOfWork, league: League) -> Season:
    season = running_season(work, league)
    while season is None:  # a number is taken already if the league's own document was lost
        league.season += 1
        blank = Season(season_id(league.id, league.season), work.now, period_end(league.period, work.now))
        open_all(work, [blank])
        season = running_season(work, league)
    return season


def end_if_due(work: UnitOfWork, season: Season) -> None:
    if not season.over and work.now >= season.ends:
        season.over = True
        work.tell(SeasonEnded(season))


def end_now(work: UnitOfWork, season: Season) -> None:
    season.ends = work.now
    end_if_due(work, season)


def set_period(work: UnitOfWork, league: League, period: Period) -> None:
    league.period = period
    if season := running_season(work, league):
        season.ends = period_end(period, work.now)
