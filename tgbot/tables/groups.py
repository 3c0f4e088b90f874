"""What happens to a group, and so to its tables."""

from msgspec.structs import replace

from tgbot.tables import ending
from tgbot.tables.change import Change
from tgbot.tables.lobby import unseat
from tgbot.tables.people import Group
from tgbot.tables.table import LogTrouble, Style, Table
from tgbot.tables.turns import announce, turn_page


def meet(change: Change, chat: int, title: str, language: str) -> Group:
    """The group that an update came from. A new one speaks the language of whoever wrote first."""
    group = change.group(chat)
    if group is None:
        change.add(group := Group(chat, Style(title, language)))
    elif group.id == chat:
        restyle(change, group, title=title)
    return group


def restyle(change: Change, group: Group, **fields: object) -> None:
    style = replace(group.style, **fields)
    if style != group.style:
        group.style = style
        for table in change.tables(group.tables):
            table.style = style
            change.show_group(table)


def migrate(change: Change, old_id: int, new_id: int) -> None:
    """The group has become a supergroup, under a new id."""
    old = change.group(old_id)
    if old is None or old.id == new_id:
        return
    new = replace(old, id=new_id, former_id=old_id)
    if early := change.group(new_id):  # someone wrote there before the news came
        new.tables = old.tables + early.tables
        new.standings = early.standings | old.standings
        new.games, new.last_game = old.games + early.games, early.last_game or old.last_game
    change.add(new)
    change.add(Group(old_id, moved_to=new_id))
    for table in _recent_tables(change, new):
        table.chat = new_id
        change.show_group(table)


def set_log_trouble(change: Change, table_id: str, trouble: LogTrouble | None) -> None:
    """The log cannot be posted, or can again. Players are told, since the group cannot be."""
    table = change.table(table_id)
    if table is None or table.log_trouble == trouble:
        return
    table.log_trouble = trouble
    if table.stage == "playing":
        for index in table.game.still_in:
            if trouble and table.seats[index].wait is None:
                turn_page(change, table, index, "silent")
            else:
                change.show_seat(table, index)


def catch_up(change: Change, group: Group) -> None:
    """The bot's rights have changed: try every log again, which also finds out if it is shut out."""
    for table in _recent_tables(change, group):
        change.show_group(table)


def topic_deleted(change: Change, table_id: str) -> None:
    if table := change.table(table_id):
        table.thread = None
        change.show_group(table)


def member_left(change: Change, group: Group, user: int) -> None:
    """They leave the lobbies. A game that has begun can go on in private."""
    if group.host == user:
        group.host = None
    for player in change.players([user]):
        if player.grant and player.grant.chat in (group.id, group.former_id):
            player.grant = None
        for table in change.tables(group.tables):
            index = table.seat_of(user)
            if index is None or not table.seats[index].in_group:
                continue
            if table.stage == "lobby":
                unseat(change, table, player)
                continue
            table.seats[index].in_group = False
            if table.host == user:
                ending.pass_on_host(table)
            if table.has_player(user):
                announce(change, table, "left_group", index)
                turn_page(change, table, index, "silent")


def member_returned(change: Change, group: Group, user: int) -> None:
    for table in change.tables(group.tables):
        if (index := table.seat_of(user)) is not None:
            table.seats[index].in_group = True


def _recent_tables(change: Change, group: Group) -> list[Table]:
    return change.tables(group.tables + ([group.last_game] if group.last_game else []))
