"""Which finished games somebody may look at."""

from tgbot.actions.actor import Actor
from tgbot.actions.league.documents import read_items
from tgbot.actions.league.forgetting import groups_played_in
from tgbot.actions.league.reviews import offer_again
from tgbot.actions.league.standings import carry_over
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.model.league.career import Career
from tgbot.model.league.result import Result
from tgbot.model.league.review import Review
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

_LOOKED_THROUGH = 20  # of a person's latest tables, for one that was finished

when_due(Review)(offer_again)


def result_for(work: UnitOfWork, actor: Actor, table_id: str) -> Result:
    """A game that does not exist is refused in the same words as another's."""
    result, group = work.get(Result, table_id), actor.group(work)
    if result is None or not (
        result.league in group.ids if group else actor.user in (*result.users, *result.substitutes)
    ):
        raise Refusal("not_your_game")
    return result


def recorded_game(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    if (table := work.table(result_for(work, actor, table_id).id)) is None:
        raise Refusal("record_gone")
    return table


def last_game(work: UnitOfWork, actor: Actor) -> Table:
    """The group's, or their own. A practice game is not the one that is meant, if there is another."""
    if group := actor.group(work):
        if last := work.table(group.last_game) if group.last_game else None:
            return last
        raise Refusal("no_recent_game")
    player = actor.player(work)
    career = work.get(Career, player.id) or Career(player.id)
    newest = read_items(work, career.history, max(career.results - 1, 0), career.results)
    for table in work.tables([*newest, *list(player.past_tables)[::-1][:_LOOKED_THROUGH]]):
        if table.stage == "finished" and player.id in (*table.users, *table.former_users):
            return table
    raise Refusal("no_recent_game_of_mine")


def open_record(work: UnitOfWork, actor: Actor) -> None:
    """Their groups may not have been heard from since the first release."""
    for group in groups_played_in(work, actor.player(work)):
        carry_over(work, group)
