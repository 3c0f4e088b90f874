"""What the chat keeps about a group: its welcome, its board, and the logs that could not be posted there."""

from msgspec import field

from tgbot.actions.people.groups import move_home, restyle, topic_deleted
from tgbot.chat.screen import LogTrouble
from tgbot.chat.state import live_messages
from tgbot.chat.state.league import check_tags
from tgbot.chat.state.live_messages import BOARD, LiveMessage, board_name, live_id
from tgbot.chat.state.lobbies import show_afresh
from tgbot.chat.state.tables import TableChat, send_new_message, show_group, show_seat
from tgbot.model.events import GroupUpgraded, TableOpened, TableRestored
from tgbot.model.group import Group
from tgbot.model.limits import MINUTE
from tgbot.model.stored import Attachment, Document
from tgbot.model.unit_of_work import UnitOfWork, on

SNAPSHOT = "snapshot"  # the subject of a copy of a pinned board
_MOST_UNLOGGED = 100
_BOARD_FRESH_FOR = 20  # seconds in which asking again only brings the board up to date


class GroupChat(Attachment):
    front_end = "chat"

    welcomed: float = 0
    unlogged: list[str] = field(default_factory=list)  # tables whose log could not be posted, oldest first
    no_topics: bool = False  # as its latest update showed


class NewGroup(Document):
    """It may be a known group after its upgrade, which Telegram can report a moment later."""

    kind = "new_group"

    id: int
    title: str
    language: str
    is_allowed: bool
    may_pin: bool
    greet_at: float
    is_added: bool = True  # otherwise only the bot's rights there have been reported

    def due_at(self) -> float:
        return self.greet_at


def hold_news(work: UnitOfWork, new: NewGroup) -> None:
    """Later news of the bot's rights replaces earlier."""
    held = work.get_or_add(new)
    held.may_pin = new.may_pin
    if new.is_added and not held.is_added:
        work.add(new)


def is_due_a_welcome(work: UnitOfWork, group: Group) -> bool:
    """Once, though adding a bot may be reported up to three times over."""
    kept = GroupChat.of(group)
    if is_due := work.now - kept.welcomed > MINUTE:
        kept.welcomed = work.now
    return is_due


@on(GroupUpgraded)
def _upgraded(work: UnitOfWork, upgraded: GroupUpgraded) -> None:
    kept = GroupChat.of(upgraded.group)
    kept.welcomed = work.now  # Telegram also reports the upgrade as the bot's arrival
    move_home(work, upgraded.group, kept.unlogged)
    for new in work.get_many(NewGroup, [upgraded.group.id]):
        set_may_pin(work, upgraded.group, new.may_pin)


@on(TableRestored)
def _restored(work: UnitOfWork, restored: TableRestored) -> None:
    if (home := restored.table.home).has_log:
        show_afresh(work, home.chat, BOARD, board_name(home.thread))


def set_log_trouble(work: UnitOfWork, table_id: str, trouble: LogTrouble | None) -> None:
    """The log cannot be posted, or can again. Players are told, since the group cannot be."""
    table = work.table(table_id)
    if table is None or TableChat.of(table).log_trouble == trouble:
        return
    TableChat.of(table).log_trouble = trouble
    for group in work.groups([table.home.chat]):
        kept = GroupChat.of(group)
        if trouble and table.id not in kept.unlogged:
            kept.unlogged = [*kept.unlogged, table.id][-_MOST_UNLOGGED:]
        elif not trouble and table.id in kept.unlogged:
            kept.unlogged.remove(table.id)
            resume_oldest_log(work, group)
    for index in table.game.still_in if table.stage == "playing" else ():
        (send_new_message if trouble and table.seats[index].wait is None else show_seat)(work, table, index)


def catch_up(work: UnitOfWork, group: Group) -> None:
    """The bot's rights have changed: try every log again, which also finds out if it is shut out."""
    for table in work.tables([*group.tables, *filter(None, [group.last_game])]):
        if table.is_open or table.id not in GroupChat.of(group).unlogged:
            show_group(work, table)
    resume_oldest_log(work, group)
    check_tags(work, group)


def resume_oldest_log(work: UnitOfWork, group: Group) -> None:
    """Games that ended unseen are told one after another, so that their logs do not mix."""
    kept = GroupChat.of(group)
    tables = work.tables(kept.unlogged)
    kept.unlogged = [table.id for table in tables]
    for table in [table for table in tables if not table.is_open][:1]:
        show_group(work, table)


def bring_board_down(work: UnitOfWork, group: Group, thread: int | None) -> None:
    """A pinned board stays where it is, since each pin leaves a line in the chat. A copy comes instead."""
    about = board_name(thread)
    board = work.get(LiveMessage, live_id(group.id, BOARD, about))
    subject = SNAPSHOT if board and board.slot.current and board.slot.current.pinned else BOARD
    live_messages.refresh(work, group.id, BOARD, about)
    live = live_messages.show(work, group.id, subject, about, thread=thread)
    if work.now - live.touched > _BOARD_FRESH_FOR:
        live_messages.show(work, group.id, subject, about, anew=True)


def set_may_pin(work: UnitOfWork, group: Group, may_pin: bool) -> None:
    if may_pin != group.style.pinned_board:
        restyle(work, group, pinned_board=may_pin)
        for thread in {None, *(table.home.thread for table in work.tables(group.tables))}:
            live_messages.refresh(work, group.id, BOARD, board_name(thread))


def note_topics(work: UnitOfWork, group: Group, is_forum: bool) -> None:
    """Telegram does not say when Topics are switched off. The tables then join the one conversation."""
    kept = GroupChat.of(group)
    were_on, kept.no_topics = not kept.no_topics, not is_forum
    if is_forum or not were_on:
        return
    for table in work.tables([*group.tables, *filter(None, [group.last_game])]):
        if table.home.thread:
            live_messages.refresh(work, group.id, BOARD, board_name(table.home.thread))
            topic_deleted(work, table.id)


@on(TableOpened)
def _opened(work: UnitOfWork, opened: TableOpened) -> None:
    """A rematch may be of a game from the time of the topics."""
    table = opened.table
    if table.home.thread and (group := work.group_of(table)) and GroupChat.of(group).no_topics:
        topic_deleted(work, table.id)
