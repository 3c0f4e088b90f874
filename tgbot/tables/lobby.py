"""A table before the deal."""

from itertools import count

from core.computer.levels import Level
from core.position import deal as deal_cards
from core.rules import MAX_SEATS, MIN_SEATS, Rules
from tgbot.tables import ending
from tgbot.tables.change import Change
from tgbot.tables.limits import LIVE_LOBBY_LIFE, TABLES_PER_GROUP, TABLES_PER_PLAYER, TABLES_PER_TOPIC
from tgbot.tables.people import Group, Player
from tgbot.tables.profile import Profile
from tgbot.tables.refusal import Refusal
from tgbot.tables.table import Drawer, Seat, Style, Table, is_live
from tgbot.tables.turns import advance, announce, announce_away


def tables_in(change: Change, group: Group, thread: int | None) -> list[Table]:
    return [table for table in change.tables(group.tables) if table.thread == thread]


def lobbies_in(change: Change, group: Group, thread: int | None, user: int | None) -> list[Table]:
    """The person's own first, then those with room."""
    lobbies = [table for table in tables_in(change, group, thread) if table.stage == "lobby"]
    return sorted(lobbies, key=lambda table: (table.seat_of(user) is None, len(table.seats) >= MAX_SEATS))


def open_table(change: Change, group: Group, thread: int | None, rules: Rules, clock: int | None) -> Table:
    others = change.tables(group.tables)
    if sum(table.thread == thread for table in others) >= TABLES_PER_TOPIC or len(others) >= TABLES_PER_GROUP:
        raise Refusal("There is no room for another table here. Finish one, or /cancel@{bot} it.")
    number = next(number for number in count(1) if all(table.number != number for table in others))
    table = Table(_new_id(change), group.id, thread, number, group.style, rules, clock, change.now)
    for each in (table, *others):
        each.has_company = bool(others)
    group.tables.append(table.id)
    change.add(table)
    change.show_group(table)
    return table


def _new_id(change: Change) -> str:
    # Random, and long enough that no two tables ever share one: old buttons must stay dead.
    return change.token(10)


def bring_down(change: Change, table: Table) -> None:
    table.page += 1
    _changed(change, table)


def join(change: Change, group: Group, table: Table, player: Player) -> Table:
    """Seat the player here, or if it is full, at the next table. Returns where they sat."""
    if table.seat_of(player.id) is not None:
        raise Refusal("You are already seated.")
    check_free(change, group, table.thread, player.id, table.live)
    _check_table_count(change, player)
    if len(table.seats) >= MAX_SEATS:
        lobbies = lobbies_in(change, group, table.thread, player.id)
        roomy = (other for other in lobbies if other.live == table.live and len(other.seats) < MAX_SEATS)
        table = next(roomy, None) or open_table(change, group, table.thread, table.rules, table.clock)
    table.seats.append(Seat(player.id, player.profile, joined=change.now))
    table.host = table.host or player.id
    player.tables.append(table.id)
    if group.id not in player.groups:
        player.groups.append(group.id)
    _changed(change, table)
    return table


def is_free(change: Change, group: Group, thread: int | None, user: int, live: bool) -> bool:
    return not any(
        table.live == live and table.has_player(user) for table in tables_in(change, group, thread)
    )


def check_free(change: Change, group: Group, thread: int | None, user: int, live: bool) -> None:
    if is_free(change, group, thread, user, live):
        return
    if live:
        raise Refusal("You are already at a live table here. Finish that game, or /leave@{bot} it.")
    raise Refusal("You are already at a table here. For a live game beside it: /new@{bot} 60s")


def _check_table_count(change: Change, player: Player) -> None:
    if sum(table.has_player(player.id) for table in change.tables(player.tables)) >= TABLES_PER_PLAYER:
        raise Refusal("You can sit at {n} tables at most. Finish one first.", n=TABLES_PER_PLAYER)


def unseat(change: Change, table: Table, player: Player, keep_open: bool = False) -> None:
    if (index := table.seat_of(player.id)) is None:
        raise Refusal("You are not seated at this table.")
    del table.seats[index]
    player.tables = [other for other in player.tables if other != table.id]
    if table.host == player.id:
        ending.pass_on_host(table)
    _changed(change, table)
    if not table.users and not keep_open:
        ending.close(change, table, "cancelled")


def add_computer(change: Change, table: Table, level: Level) -> None:
    if len(table.seats) >= MAX_SEATS:
        raise Refusal("This table is full.")
    table.seats.append(Seat(None, Profile(reachable=True), computer=level))
    _changed(change, table)


def remove_computer(change: Change, table: Table) -> None:
    computers = [index for index, seat in enumerate(table.seats) if seat.computer]
    if not computers:
        raise Refusal("There is no computer player at this table.")
    del table.seats[computers[-1]]
    _changed(change, table)


def set_drawer(change: Change, table: Table, drawer: Drawer | None) -> None:
    table.drawer = drawer
    _changed(change, table)


def set_rules(change: Change, table: Table, rules: Rules) -> None:
    table.rules, table.drawer = rules, None
    _changed(change, table)


def set_clock(
    change: Change, group: Group, table: Table, clock: int | None, user: int | None
) -> list[Profile]:
    """Returns those who have to join again: they sat down to a slow game, and may be asleep by now."""
    live = is_live(clock)
    long_ago = change.now - LIVE_LOBBY_LIFE if live and not table.live else 0
    gone = change.players(s.user for s in table.seats if s.user and s.user != user and s.joined < long_ago)
    for player in gone:
        unseat(change, table, player, keep_open=True)
    if live != table.live and not all(
        is_free(change, group, table.thread, each, live) for each in table.users
    ):
        raise Refusal("Someone here is already at another table of that pace.")
    table.clock, table.drawer = clock, None
    _changed(change, table)
    return [player.profile for player in gone]


def remember_clock(group: Group, clock: int | None) -> None:
    if clock and is_live(clock):
        group.live_clock = clock
    else:
        group.slow_clock = clock


def deal(change: Change, group: Group, table: Table, user: int) -> list[Profile]:
    """Deal to those who can be reached. Returns those who were left out."""
    if table.seat_of(user) is None:
        raise Refusal("Join the table first: any seated player may deal.")
    missing = [seat for seat in table.seats if not seat.profile.reachable]
    if len(table.seats) - len(missing) < MIN_SEATS:
        if missing:
            raise Refusal("It takes two players whom I can message. The lobby shows who has to press Start.")
        raise Refusal("It takes two to play. Wait for a friend, or add a computer player.")
    for player in change.players(seat.user or 0 for seat in missing):
        unseat(change, table, player)
    group.rules, group.host = table.rules, table.host
    remember_clock(group, table.clock)
    _start(change, table)
    return [seat.profile for seat in missing]


def play_solo(change: Change, player: Player, rules: Rules, rivals: list[Level]) -> None:
    """A practice game in the private chat. It takes the place of the last one."""
    for table in change.tables(player.tables):
        if table.solo:
            ending.close(change, table, "cancelled")
    _check_table_count(change, player)
    table = Table(_new_id(change), player.id, None, 1, Style(), rules, None, change.now, host=player.id)
    table.seats.append(Seat(player.id, player.profile))
    for level in rivals:
        add_computer(change, table, level)
    player.tables.append(table.id)
    change.add(table)
    _start(change, table)


def _start(change: Change, table: Table) -> None:
    change.random.shuffle(table.seats)
    table.start = table.position = deal_cards(table.rules, len(table.seats), change.random)
    table.stage, table.dealt, table.active = "playing", change.now, change.now
    announce(change, table, "dealt")
    for index, seat in enumerate(table.seats):
        seat.token = change.token()
        announce_away(change, table, index)
    advance(change, table)


def _changed(change: Change, table: Table) -> None:
    table.active = change.now
    change.show_group(table)
