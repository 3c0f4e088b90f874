"""The loser's title, and the member tag that may go with it."""

from tgbot.model.events import (
    GroupRestyled,
)
from tgbot.model.group import Group
from tgbot.model.league.events import TagsBehind
from tgbot.model.league.standings import League, league_id
from tgbot.model.limits import MINUTE
from tgbot.model.unit_of_work import UnitOfWork, on

_TRY_AGAIN_AFTER = 10 * MINUTE


def pass_title(work: UnitOfWork, league: League, users: list[int]) -> None:
    """Whoever is last again keeps their days."""
    league.holders = {user: league.holders.get(user, work.now) for user in users}
    update_tags(work, league)


def update_tags(work: UnitOfWork, league: League) -> None:
    """Delivery does it, and clears `tags_due` once Telegram has answered."""
    league.tags_due = None
    if league.tagged or (league.uses_tags and league.holders):
        for group in work.groups([league.id]):
            league.tags_due = work.now + _TRY_AGAIN_AFTER
            work.tell(TagsBehind(group))


@on(GroupRestyled)
def _reword_tags(work: UnitOfWork, restyled: GroupRestyled) -> None:
    """The title is in the group's words."""
    check_tags(work, restyled.group)


def check_tags(work: UnitOfWork, group: Group) -> None:
    for league in work.get_many(League, [league_id(group)]):
        update_tags(work, league)
