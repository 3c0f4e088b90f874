"""What an admin may do to a league. The host of the last game may set its forfeit and its member tag."""

from tgbot.actions.actor import Actor
from tgbot.actions.league import seasons
from tgbot.actions.refusal import Refusal
from tgbot.model.group import Group
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.standings import League, Member, Period, Season, member_id
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.names import plain_name

_LONGEST_FORFEIT = 60


def administered(work: UnitOfWork, actor: Actor) -> tuple[Group, League]:
    """Anyone can become the host by dealing, and so could end a season while they lead."""
    if (group := actor.group(work)) is None or not actor.runs(None):
        raise Refusal("seasons_admin_only")
    return group, work.get_or_add(League(group.first_id))


def season_to_change(work: UnitOfWork, actor: Actor, number: int) -> tuple[League, Season]:
    """A finished season stands."""
    _, league = administered(work, actor)
    season = seasons.running_season(work, league)
    if season is None or season.number != number:
        raise Refusal("season_over")
    return league, season


def set_period(work: UnitOfWork, actor: Actor, period: Period) -> None:
    _, league = administered(work, actor)
    league.period = period
    if season := seasons.running_season(work, league):
        season.ends = seasons.period_end(period, work.now, season.zone)
    work.tell(LeagueChanged(league))


def end_season(work: UnitOfWork, actor: Actor, number: int) -> None:
    league, season = season_to_change(work, actor, number)
    season.ends = work.now
    seasons.end_if_due(work, season)
    work.tell(LeagueChanged(league))


def set_listed(work: UnitOfWork, actor: Actor, number: int, user: int, is_listed: bool) -> None:
    """Off the table they cannot become champion or hold the title. Their points are kept for their return."""
    league, season = season_to_change(work, actor, number)
    for member in work.get_many(Member, [member_id(league.id, user)]):
        seasons.set_off(season, member, None if is_listed else "admin")
    if not is_listed:
        league.holders.pop(user, None)
    work.tell(LeagueChanged(league))


def set_forfeit(work: UnitOfWork, actor: Actor, text: str | None) -> str:
    """Returns it as it is kept."""
    league, forfeit = _hosted(work, actor), plain_name(text or "", 2 * _LONGEST_FORFEIT)
    if text is not None and (not forfeit or plain_name(text, _LONGEST_FORFEIT) != forfeit):
        raise Refusal("forfeit_unfit", most=_LONGEST_FORFEIT)
    league.forfeit = forfeit
    work.tell(LeagueChanged(league))
    return forfeit


def use_tags(work: UnitOfWork, actor: Actor, uses_tags: bool) -> None:
    league = _hosted(work, actor)
    league.uses_tags = uses_tags
    work.tell(LeagueChanged(league))


def _hosted(work: UnitOfWork, actor: Actor) -> League:
    if (group := actor.group(work)) is None or not actor.runs(group.host):
        raise Refusal("league_host_or_admin_only")
    return work.get_or_add(League(group.first_id))
