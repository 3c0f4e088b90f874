"""Taking a person out of results, leagues and other people's records."""

from msgspec.structs import replace

from tgbot.actions.league import labels, reviews, standings
from tgbot.actions.league.documents import take_pages
from tgbot.actions.timers import when_due
from tgbot.model.group import Group
from tgbot.model.league.career import Career, Erasure, Rivalry
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.result import Result
from tgbot.model.league.standings import League, Member, Season, member_id, season_id
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork

_PAGES_AT_ONCE = 4


def groups_played_in(work: UnitOfWork, player: Player) -> list[Group]:
    leagues = (league for career in work.get_many(Career, [player.id]) for league in career.leagues)
    return list(
        {group.id: group for group in work.groups({*player.groups, *leagues, *player.labels})}.values()
    )


def forget_results(work: UnitOfWork, player: Player) -> None:
    """Call it after they have left their games, since that may finish some."""
    groups = groups_played_in(work, player)
    for group in groups:
        standings.carry_over(work, group)
    ids = [group.first_id for group in groups]
    members = {member.id: member for member in work.get_many(Member, (member_id(i, player.id) for i in ids))}
    for league in work.get_many(League, ids):
        if member := members.get(member_id(league.id, player.id)):
            _leave_league(work, league, member)
    labels.take_labels(work, player, list(player.labels))
    for career in work.get_many(Career, [player.id]):
        reviews.forget_reviews(work, career)
        work.delete(career)
        work.add(erasure := Erasure(career.token, career, work.now))
        erase_some(work, erasure)


@when_due(Erasure)
def erase_some(work: UnitOfWork, erasure: Erasure) -> None:
    """The newest first. The erasure's timer comes back for the rest."""
    career = erasure.career
    ids, career.results = take_pages(work, career.history, career.results, _PAGES_AT_ONCE)
    for result in work.get_many(Result, ids):
        for seat in result.seats:
            if seat.user == career.id:
                seat.user = None
            seat.substitutes = tuple(None if user == career.id else user for user in seat.substitutes)
        if result.league is None:
            result.rules_name = ""  # which older results have, and may be that of a set of theirs
            if not result.users:  # nobody is left who may see it
                work.delete(result)
    ids, career.rivalries = take_pages(work, career.rivals, career.rivalries, _PAGES_AT_ONCE)
    for rivalry in work.get_many(Rivalry, ids):
        work.delete(rivalry)
    erasure.due = work.now
    if not career.results and not career.rivalries:
        work.delete(erasure)


def _leave_league(work: UnitOfWork, league: League, member: Member) -> None:
    user = member.user
    for season in work.get_many(Season, (season_id(league.id, number) for number in member.seasons)):
        ranking = season.ranking
        if season.off.pop(user, None):
            continue
        if season.over:  # its places stand, and nobody becomes champion after the event
            ranking.rows = [replace(row, user=None) if row.user == user else row for row in ranking.rows]
        else:
            ranking.remove(member.seasons[season.number])
    standings.withdraw(league, member)
    for feat, best in league.bests.items():
        if best.user == user:
            league.bests[feat] = replace(best, user=None)
    league.holders.pop(user, None)
    work.delete(member)
    work.tell(LeagueChanged(league))
