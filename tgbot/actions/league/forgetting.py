"""Taking a person out of results, leagues and other people's records."""

from msgspec.structs import replace

from tgbot.actions.league import reviews, standings, title
from tgbot.model.league.career import Career, Erasure, Rivalry
from tgbot.model.league.list_page import PAGE_LENGTH, ListPage, page_id
from tgbot.model.league.result import Result
from tgbot.model.league.standings import League, Member, Season, league_id, member_id, season_id
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork

_PAGES_AT_ONCE = 4


def forget_results(work: UnitOfWork, player: Player) -> None:
    """Call it after they have left their games, since that may finish some."""
    careers, groups = work.get_many(Career, [player.id]), work.groups(player.groups)
    for group in groups:
        standings.carry_over(work, group)
    ids = dict.fromkeys([*map(league_id, groups), *(each for career in careers for each in career.leagues)])
    members = {member.id: member for member in work.get_many(Member, (member_id(i, player.id) for i in ids))}
    for league in work.get_many(League, ids):
        if member := members.get(member_id(league.id, player.id)):
            _leave_league(work, league, member)
    for career in careers:
        reviews.forget_reviews(work, career)
        work.delete(career)
        work.add(erasure := Erasure(career.token, career, work.now))
        erase_some(work, erasure)


def erase_some(work: UnitOfWork, erasure: Erasure) -> None:
    """The newest first. The erasure's timer comes back for the rest."""
    career = erasure.career
    ids, career.results = _take_pages(work, career.history, career.results)
    for result in work.get_many(Result, ids):
        for seat in result.seats:
            if seat.user == career.id:
                seat.user = None
            seat.substitutes = tuple(None if user == career.id else user for user in seat.substitutes)
        if result.league is None and not result.users:  # nobody is left who may see it
            work.delete(result)
    ids, career.rivalries = _take_pages(work, career.rivals, career.rivalries)
    for rivalry in work.get_many(Rivalry, ids):
        work.delete(rivalry)
    erasure.due = work.now
    if not career.results and not career.rivalries:
        work.delete(erasure)


def _take_pages(work: UnitOfWork, name: str, length: int) -> tuple[list[str], int]:
    """Delete a list's last pages. Returns their items, and the length that is left."""
    starts = range(0, length, PAGE_LENGTH)[-_PAGES_AT_ONCE:]
    pages = work.get_many(ListPage, (page_id(name, start) for start in starts))
    for page in pages:
        work.delete(page)
    return [item for page in pages for item in page.items], min(starts, default=0)


def _leave_league(work: UnitOfWork, league: League, member: Member) -> None:
    user = member.user
    for season in work.get_many(Season, (season_id(league.id, number) for number in member.seasons)):
        ranking = season.ranking
        if season.over:  # its places stand, and nobody becomes champion after the event
            ranking.rows = [replace(row, user=None) if row.user == user else row for row in ranking.rows]
        else:
            ranking.remove(member.seasons[season.number])
    league.all_time.remove(member.all_time_row)
    for feat, best in league.bests.items():
        if best.user == user:
            league.bests[feat] = replace(best, user=None)
    league.holders.pop(user, None)
    league.posted = {}
    if user in league.tagged:
        title.update_tags(work, league)
    work.delete(member)
