"""What happens to a group, and so to its tables."""

from msgspec.structs import replace

from tgbot.actions.league.standings import carry_over
from tgbot.actions.league.title import update_tags
from tgbot.actions.lobby import invitations
from tgbot.actions.lobby.namesakes import number_namesakes
from tgbot.actions.lobby.seating import unseat
from tgbot.actions.lobby.showing import refresh_lobby
from tgbot.actions.play import ending
from tgbot.actions.play.turns import announce, send_new_message
from tgbot.model.group import Group, Style
from tgbot.model.league.standings import League, league_id
from tgbot.model.table import LogTrouble, Table
from tgbot.model.unit_of_work import UnitOfWork

_MOST_UNLOGGED = 100


def meet(work: UnitOfWork, chat: int, title: str, language: str) -> Group:
    """The group that an update came from. A new one speaks the language of whoever wrote first."""
    group = work.group(chat)
    if group is None:
        work.add(group := Group(chat, Style(title, language)))
    elif group.id == chat:
        restyle(work, group, title=title)
        carry_over(work, group)
        _resume_oldest_log(work, group)  # Telegram does not report every way in which a mute ends
    return group


def restyle(work: UnitOfWork, group: Group, **fields: object) -> None:
    style = replace(group.style, **fields)
    if style != group.style:
        is_renamed, group.style = style.title != group.style.title, style
        for table in work.tables(group.tables):
            table.style = style
            work.show_group(table)
            if is_renamed:
                number_namesakes(work, table)
            if table.stage == "lobby":
                refresh_lobby(work, table)
        _update_tags(work, group)  # the title is in the group's words


def migrate(work: UnitOfWork, old_id: int, new_id: int) -> None:
    """The group has become a supergroup, under a new id."""
    old = work.group(old_id)
    if old is None or old.id == new_id:
        return
    # It counts as welcomed, since Telegram also reports the upgrade as the bot's arrival.
    new = replace(old, id=new_id, former_id=old_id, welcomed=work.now)
    if early := work.group(new_id):  # someone wrote there before the news came
        new.tables = old.tables + early.tables
        new.standings = early.standings | old.standings
        new.games, new.last_game = old.games + early.games, early.last_game or old.last_game
    work.add(new)
    work.add(Group(old_id, moved_to=new_id))
    for table in _recent_tables(work, new):
        table.home = replace(table.home, chat=new_id)
        work.show_group(table)


def set_log_trouble(work: UnitOfWork, table_id: str, trouble: LogTrouble | None) -> None:
    """The log cannot be posted, or can again. Players are told, since the group cannot be."""
    table = work.table(table_id)
    if table is None or table.log_trouble == trouble:
        return
    table.log_trouble = trouble
    for group in work.groups([table.home.chat]):
        if trouble and table.id not in group.unlogged:
            group.unlogged = [*group.unlogged, table.id][-_MOST_UNLOGGED:]
        elif not trouble and table.id in group.unlogged:
            group.unlogged.remove(table.id)
            _resume_oldest_log(work, group)
    if table.stage == "playing":
        for index in table.game.still_in:
            if trouble and table.seats[index].wait is None:
                send_new_message(work, table, index, "update")
            else:
                work.show_seat(table, index)


def catch_up(work: UnitOfWork, group: Group) -> None:
    """The bot's rights have changed: try every log again, which also finds out if it is shut out."""
    for table in _recent_tables(work, group):
        if table.is_open or table.id not in group.unlogged:
            work.show_group(table)
    _resume_oldest_log(work, group)
    _update_tags(work, group)


def _update_tags(work: UnitOfWork, group: Group) -> None:
    for league in work.get_many(League, [league_id(group)]):
        update_tags(work, league)


def _resume_oldest_log(work: UnitOfWork, group: Group) -> None:
    """Games that ended unseen are told one after another, so that their logs do not mix."""
    tables = work.tables(group.unlogged)
    group.unlogged = [table.id for table in tables]
    for table in [table for table in tables if not table.is_open][:1]:
        work.show_group(table)


def topic_deleted(work: UnitOfWork, table_id: str) -> None:
    if table := work.table(table_id):
        table.home = replace(table.home, thread=None)
        work.show_group(table)


def member_left(work: UnitOfWork, group: Group, user: int) -> None:
    """They leave the lobbies. A game that has begun can go on in private."""
    if group.host == user:
        group.host = None
    invitations.member_left(work, group, user)
    for player in work.players([user]):
        if player.grant and player.grant.chat in (group.id, group.former_id):
            player.grant = None
        for table in work.tables(group.tables):
            index = table.seat_of(user)
            if index is None or not table.seats[index].in_group:
                continue
            if table.stage == "lobby":
                unseat(work, table, player)
                continue
            table.seats[index].in_group = False
            if table.host == user:
                ending.pass_on_host(table)
            if table.has_player(user):
                announce(work, table, "left_group", index)
                send_new_message(work, table, index, "update")


def member_returned(work: UnitOfWork, group: Group, user: int) -> None:
    invitations.member_returned(work, group, user)
    for table in work.tables(group.tables):
        if (index := table.seat_of(user)) is not None:
            table.seats[index].in_group = True


def _recent_tables(work: UnitOfWork, group: Group) -> list[Table]:
    return work.tables(dict.fromkeys([*group.unlogged, *group.tables, *filter(None, [group.last_game])]))
