"""Deleting all that is stored about a person."""

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.league.forgetting import forget_results
from tgbot.actions.lobby import seating
from tgbot.actions.lobby.invitations import forget_invitations
from tgbot.actions.operator import forget_operator
from tgbot.actions.play import ending, moves
from tgbot.actions.rules.sets import find_set, forget_rule_sets
from tgbot.actions.seats.takeovers import forget_holder
from tgbot.actions.talk import forget_remarks
from tgbot.model.events import PlayerForgotten
from tgbot.model.player import Player, Profile
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def forget(work: UnitOfWork, player: Player) -> None:
    """They leave their games. Other people's games keep a nameless seat."""
    tables = work.tables([*player.tables, *player.past_tables])
    forget_remarks(work, tables, player.id)
    for table in tables:
        if table.home.is_practice:
            work.delete(table)
        elif table.stage == "lobby":
            seating.unseat(work, table, player)
        elif table.has_player(player.id):
            moves.resign(work, Actor(player.id), table.id)
        ending.forget_canceller(table, player.id)
        forget_holder(work, table, player.id)
        if table.host == player.id:
            ending.pass_on_host(table)
        if (index := table.seat_of(player.id)) is not None:
            seat = table.seats[index]
            seat.user, seat.profile, seat.label = None, Profile(), ""
        if table.terms.rules_name and not table.home.has_log:
            _unname_rules(work, table)
    for group in work.groups(player.groups):
        if group.host == player.id:
            group.host = None
        if group.zone == player.profile.zone:
            group.zone = None
    work.tell(PlayerForgotten(player, tables))
    forget_invitations(work, player)
    forget_results(work, player)
    forget_rule_sets(work, player)
    forget_operator(work, player.id)
    work.delete(player)


def _unname_rules(work: UnitOfWork, table: Table) -> None:
    """Unless the set belongs to somebody who is still there."""
    if not any(find_set(work, other, table.terms.rule_set) for other in work.players(table.users)):
        table.terms = replace(table.terms, rule_set="", rules_name="")
