"""The loser's title."""

from tgbot.model.group import Group
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.standings import League
from tgbot.model.unit_of_work import UnitOfWork


def check_tags(work: UnitOfWork, group: Group) -> None:
    for league in work.get_many(League, [group.first_id]):
        work.tell(LeagueChanged(league))
