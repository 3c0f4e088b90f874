"""How a table ends, and what is remembered of it."""

from core.view import View, view
from tgbot.tables.change import Change
from tgbot.tables.journal import Entry, Notice
from tgbot.tables.limits import KEPT_FOR
from tgbot.tables.people import Group, Player
from tgbot.tables.table import Stage, Table
from tgbot.tables.tally import Standing, Tally


def losers(game: View) -> list[int]:
    """Who takes the title: whoever left the game first, or else all those left with the most cards."""
    if game.resigned:
        return [game.places[-1]]
    most = max(seat.size for seat in game.seats)
    return [seat for seat in game.places[1:] if game.seats[seat].size == most]


def finish(change: Change, table: Table) -> None:
    """Runs in the commit of the last move, so a game is counted exactly once."""
    _end(change, table, "finished")
    if table.solo:
        return
    game = view(table.game)
    last = losers(game)
    groups = change.groups([table.chat])
    for group in groups:
        group.games, group.last_game = group.games + 1, table.id
        for standing in group.standings.values():
            standing.holds_title = False
    players = {player.id: player for player in change.players(table.users)}
    for index, seat in enumerate(table.seats):
        if seat.user in players:
            player = players[seat.user]
            for tally in (player.tally, *(_standing(group, player, index in last).tally for group in groups)):
                tally.count(index == game.places[0], index in last, seat.biggest_pickup)


def _standing(group: Group, player: Player, holds_title: bool) -> Standing:
    tally = group.standings[player.id].tally if player.id in group.standings else Tally()
    group.standings[player.id] = Standing(player.profile.first, player.profile.last, tally, holds_title)
    return group.standings[player.id]


def close(change: Change, table: Table, why: Notice) -> None:
    """End a lobby or a game without a result."""
    change.record(table, Entry(notice=why))
    _end(change, table, "closed")


def pass_on_host(table: Table) -> None:
    heirs = (seat.user for seat in table.seats if seat.in_group and seat.user != table.host)
    table.host = next((user for user in heirs if table.has_player(user)), None)


def _end(change: Change, table: Table, stage: Stage) -> None:
    table.stage, table.active, table.paused, table.resume_at = stage, change.now, False, None
    for index, seat in enumerate(table.seats if table.position else ()):
        seat.wait = None
        if index not in table.game.resigned and change.at_the_table != (table.id, index) and not table.solo:
            seat.page, seat.call = seat.page + 1, "ring" if stage == "finished" else "silent"
        change.show_seat(table, index)
    for player in change.players(table.users):
        player.tables = [other for other in player.tables if other != table.id]
        kept = {other: ended for other, ended in player.past_tables.items() if change.now - ended < KEPT_FOR}
        player.past_tables = kept | {table.id: change.now}
    for group in change.groups([] if table.solo else [table.chat]):
        group.tables = [other for other in group.tables if other != table.id]
    change.show_group(table)
