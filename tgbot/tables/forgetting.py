"""Deleting all that is stored about a person."""

from tgbot.tables import ending, lobby, play
from tgbot.tables.change import Change
from tgbot.tables.notes import Feed
from tgbot.tables.people import Player
from tgbot.tables.profile import Profile


def forget(change: Change, player: Player) -> None:
    """They leave their games. Other people's games keep a nameless seat."""
    tables = change.tables([*player.tables, *player.past_tables])
    for table in tables:
        if table.solo:
            change.delete(table)
        elif table.stage == "lobby":
            lobby.unseat(change, table, player)
        elif table.has_player(player.id):
            play.resign(change, player.id, table.id)
        if table.host == player.id:
            ending.pass_on_host(table)
        if (index := table.seat_of(player.id)) is not None:
            table.seats[index].user, table.seats[index].profile = None, Profile()
            change.feeds.pop(Feed(player.id, table.id, index), None)
    for group in change.groups(player.groups):
        group.standings.pop(player.id, None)
        if group.host == player.id:
            group.host = None
    change.delete(player)
