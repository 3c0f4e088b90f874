"""The deal."""

from core.position import deal as deal_cards
from core.rules import MIN_SEATS
from tgbot.actions.lobby.choices import remember_clock
from tgbot.actions.lobby.order import west_to_east
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.play.turns import advance, announce, announce_away
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import note_deal
from tgbot.model.group import Group
from tgbot.model.player import Profile
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def deal(work: UnitOfWork, group: Group, table: Table, user: int) -> list[Profile]:
    """Deal to those who can be reached. Returns those who were left out."""
    if table.seat_of(user) is None:
        raise Refusal("join_to_deal")
    missing = [seat for seat in table.seats if not seat.profile.reachable]
    if len(table.seats) - len(missing) < MIN_SEATS:
        if missing:
            raise Refusal("too_few_reachable")
        raise Refusal("too_few_players")
    for player in work.players(seat.user or 0 for seat in missing):
        unseat(work, table, player)
    group.host = table.host
    note_deal(work, group, table)
    remember_clock(group, table.clock)
    start_game(work, table)
    return [seat.profile for seat in missing]


def start_game(work: UnitOfWork, table: Table) -> None:
    if table.home.has_clock and not table.live:
        west_to_east(table.seats, work.now, work.random)
    else:
        work.random.shuffle(table.seats)
    table.start = table.position = deal_cards(table.rules, len(table.seats), work.random)
    table.stage, table.dealt, table.active = "playing", work.now, work.now
    announce(work, table, "dealt")
    for index, seat in enumerate(table.seats):
        seat.token = work.token()
        announce_away(work, table, index)
    advance(work, table)
