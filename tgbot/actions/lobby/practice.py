"""Dealing a practice game."""

from collections.abc import Sequence

from core.computer.levels import Level
from tgbot.actions.actor import Actor, my_tables
from tgbot.actions.lobby.dealing import start_game
from tgbot.actions.lobby.opening import new_table_id
from tgbot.actions.lobby.seating import check_table_count, seat_computer
from tgbot.actions.play import ending
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, with_rules
from tgbot.model.group import Style
from tgbot.model.home import PRACTICE
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork

_LOOK_BACK = 5  # ended tables


def running_practice(work: UnitOfWork, actor: Actor) -> Table | None:
    return next((table for table in my_tables(work, actor) if table.home.is_practice), None)


def start_practice(
    work: UnitOfWork, actor: Actor, rules: ChosenRules, rivals: Sequence[Level], replacing: str = ""
) -> None:
    """It takes the place of the last one, which has to be named if it is still running."""
    player = actor.player(work)
    if (running := running_practice(work, actor)) and running.id != replacing:
        raise Refusal("other_practice_game")
    _drop_replaced(work, player)
    for table in work.tables(player.tables):
        if table.home.is_practice:
            ending.close(work, table, "cancelled")
    check_table_count(work, player)
    terms = with_rules(Terms(rules.rules, None), rules)
    table = Table(new_table_id(work), PRACTICE, 1, Style(), terms, work.now, host=player.id)
    table.seats.append(TableSeat(player.id, player.profile))
    for level in rivals:
        seat_computer(work, table, level)
    player.tables.append(table.id)
    work.add(table)
    start_game(work, table)


def _drop_replaced(work: UnitOfWork, player: Player) -> None:
    """A replaced game is kept only so that its message can say so, which it has done by the next deal."""
    latest = sorted(player.past_tables, key=player.past_tables.__getitem__)[-_LOOK_BACK:]
    kept = {table.id: table for table in work.tables(latest)}
    for table_id in latest:
        table = kept.get(table_id)
        if table and table.home.is_practice and table.stage == "closed":
            work.delete(table)
        elif table:
            continue
        del player.past_tables[table_id]
