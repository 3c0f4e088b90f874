"""What a person's games change in their profile: how Play for me behaves, and whether they are new."""

from tgbot.actions.actor import Actor
from tgbot.actions.people.preferences import update_profile
from tgbot.actions.play import plans
from tgbot.model.events import GameFinished
from tgbot.model.unit_of_work import UnitOfWork, on


def play_at_once(work: UnitOfWork, actor: Actor, table_id: str, at_once: bool) -> None:
    """This game's plan may be older than the setting, and so differ from it."""
    plans.set_waiting(work, actor, table_id, not at_once)
    update_profile(work, actor.player(work), plans_at_once=at_once)


def keep_plan(work: UnitOfWork, actor: Actor, keeps: bool) -> None:
    update_profile(work, actor.player(work), keeps_plan=keeps)


@on(GameFinished)
def _no_longer_new(work: UnitOfWork, finished: GameFinished) -> None:
    for player in work.players(finished.table.users if finished.table.home.has_result else ()):
        update_profile(work, player, newcomer=False)
