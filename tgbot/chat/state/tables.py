"""A table's messages: what is kept about them, and when a change means an edit or a new one."""

from collections.abc import Sequence
from typing import get_args

from tgbot.actions.cup.rounds import about_to_be_dealt
from tgbot.actions.timing.presence import ring_again
from tgbot.chat.screen import Above, LogTrouble, PageKind, Reason, Submenu
from tgbot.chat.state import live_messages
from tgbot.chat.state.live_messages import BOARD, board_name
from tgbot.model.events import (
    Announced,
    HandedOver,
    LobbyChanged,
    LookedAway,
    MoveMade,
    PlayAdvanced,
    PlayerNudged,
    ReachableAgain,
    SeatChanged,
    TableChanged,
    TableEnded,
    TableRestored,
    TurnAsked,
    Unseated,
)
from tgbot.model.limits import DAY
from tgbot.model.seat import TableSeat
from tgbot.model.stored import Attachment, FrozenStored
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.store.outbox import Feed, Outgoing, Priority

# Seconds. So soon after a move, a stale tap is a double tap, and the newest message is on its way.
_DOUBLE_TAP = 5
GAMES = "games"
LISTED_FOR = DAY


class TableChat(Attachment):
    front_end = "chat"

    serial: int = 0  # goes up when the lobby should be posted again
    posted: float = 0  # when it last was
    submenu: Submenu | None = None  # the choices that the lobby has open
    rule_sets: tuple[tuple[str, str], ...] = ()  # the id and name of each, while Rules is open
    mentioned: tuple[int, ...] = ()  # those who have been told in the group to press Start
    log_trouble: LogTrouble | None = None
    pictured: int = -1  # the journal's length when the group last got a picture
    seats_shown_until: float = 0  # for how long the group has the offer to latecomers


class Page(FrozenStored, frozen=True):
    """What a player has asked to look at. It lapses with the seat's next message or move."""

    kind: PageKind
    serial: int
    token: str
    chosen: int | None = None  # a card or a rank


class SeatChat(Attachment):
    front_end = "chat"

    serial: int = 0  # goes up when the player should get a new message rather than an edit
    reason: Reason = "update"  # for that message
    opened: Page | None = None
    resent: str = ""  # the token whose prompt was sent again, after the store was found to have lost moves
    listed_until: float = 0  # the game is in the answer to /games


def show_group(work: UnitOfWork, table: Table) -> None:
    if table.home.has_log and not table.home.cup:
        work.effect(Outgoing).marks[Feed(table.home.chat, table.id)] = Priority.LATER
        if table.style.pinned_board:
            live_messages.refresh(work, table.home.chat, BOARD, board_name(table.home.thread))


def show_seat(work: UnitOfWork, table: Table, index: int) -> None:
    seat = table.seats[index]
    if seat.user is not None and not seat.watched_until:
        priority = Priority.URGENT if seat.wait else Priority.LATER
        work.effect(Outgoing).marks[Feed(seat.user, table.id, index)] = priority
    _refresh_list(work, table, seat)


def list_games(work: UnitOfWork, user: int, tables: Sequence[Table]) -> None:
    for table in tables:
        SeatChat.of(table.seats[table.seat_of(user) or 0]).listed_until = work.now + LISTED_FOR
    live_messages.show(work, user, GAMES, "", anew=True)


def _refresh_list(work: UnitOfWork, table: Table, seat: TableSeat) -> None:
    """A seat or a game that is new makes the list incomplete."""
    is_new = work.now in (seat.joined, table.dealt)
    if seat.user is not None and (is_new or SeatChat.of(seat).listed_until > work.now):
        live_messages.refresh(work, seat.user, GAMES, "")


def open_page_of(seat: TableSeat) -> Page | None:
    kept = SeatChat.of(seat)
    return (
        kept.opened
        if kept.opened and (kept.opened.serial, kept.opened.token) == (kept.serial, seat.token)
        else None
    )


def send_new_message(work: UnitOfWork, table: Table, index: int, reason: Reason = "update") -> None:
    if table.seats[index].user is not None:
        kept = SeatChat.of(table.seats[index])
        kept.serial, kept.reason = kept.serial + 1, reason
        show_seat(work, table, index)


def open_page(
    work: UnitOfWork, table: Table, index: int, kind: PageKind | None, chosen: int | None = None
) -> None:
    """What goes above the game, or answers a typed word, needs the game sent again. All else is an edit."""
    if kind in (*get_args(Above), "typed"):
        send_new_message(work, table, index)
    kept = SeatChat.of(seat := table.seats[index])
    kept.opened = Page(kind, kept.serial, seat.token, chosen) if kind else None
    show_seat(work, table, index)


def answer_stale_tap(work: UnitOfWork, table: Table, index: int, token: str) -> bool:
    """Send the seat's message again, unless it is fresh. Returns whether it did."""
    issued = token.partition(".")[2]
    was_rolled_back = issued.isdecimal() and int(issued) > table.journal
    if not was_rolled_back and work.now - table.active < _DOUBLE_TAP:
        return False
    send_new_message(work, table, index)
    # The button is from a move that the store has lost, so whoever is awaited has dead buttons too.
    for other, seat in enumerate(table.seats if was_rolled_back else ()):
        if other != index and seat.wait and (kept := SeatChat.of(seat)).resent != seat.token:
            kept.resent = seat.token
            send_new_message(work, table, other, "attention")
    return True


on(TableChanged)(lambda work, event: show_group(work, event.table))
on(SeatChanged)(lambda work, event: show_seat(work, *event))
on(ReachableAgain)(lambda work, event: send_new_message(work, *event))
on(Unseated)(lambda work, event: live_messages.refresh(work, event.user, GAMES, ""))
on(PlayerNudged)(lambda work, event: send_new_message(work, *event, "nudge"))


@on(LookedAway)
def _looked_away(work: UnitOfWork, event: LookedAway) -> None:
    table, seat = event.table, event.table.seats[event.seat]
    if seat.wait and table.home.has_clock:
        send_new_message(work, *event, "attention" if ring_again(seat, work.now) else "update")
    else:
        show_seat(work, *event)


@on(HandedOver)
def _handed_over(work: UnitOfWork, event: HandedOver) -> None:
    send_new_message(work, event.table, event.seat, "handed_over" if event.may_ring else "update")


@on(LobbyChanged)
def _lobby_changed(work: UnitOfWork, changed: LobbyChanged) -> None:
    for seat in changed.table.seats:
        _refresh_list(work, changed.table, seat)


@on(MoveMade)
def _move_made(work: UnitOfWork, made: MoveMade) -> None:
    if (seat := made.table.seats[made.seat]).user is not None:
        kept = SeatChat.of(seat)
        kept.reason, kept.opened = "update", None


@on(TurnAsked)
def _turn_asked(work: UnitOfWork, asked: TurnAsked) -> None:
    table, index, can_wait = asked
    if not table.home.has_clock or work.acting_seat == (table.id, index):
        show_seat(work, table, index)
    else:
        send_new_message(work, table, index, "update" if can_wait else "attention")


@on(PlayAdvanced)
def _play_advanced(work: UnitOfWork, advanced: PlayAdvanced) -> None:
    table = advanced.table
    show_group(work, table)
    for index, seat in enumerate(table.seats):
        page = open_page_of(seat) if seat.user else None
        if table.live or table.home.is_solo or (page and page.kind == "menu"):
            show_seat(work, table, index)
        else:
            _refresh_list(work, table, seat)


@on(Announced)
def _announced(work: UnitOfWork, announced: Announced) -> None:
    table, announcement, seat = announced
    show_group(work, table)
    if announcement == "left_group" and seat is not None:
        send_new_message(work, table, seat)
    for index in table.game.still_in if announcement == "closing" else ():
        send_new_message(
            work, table, index, "attention" if table.home.has_clock and not table.live else "update"
        )


@on(TableRestored)
def _restored(work: UnitOfWork, restored: TableRestored) -> None:
    table = restored.table
    for index in table.game.still_in if table.stage == "playing" else ():
        send_new_message(work, table, index)


@on(TableEnded)
def _ended(work: UnitOfWork, ended: TableEnded) -> None:
    table = ended.table
    soon_rung = about_to_be_dealt(work, table)
    for index, seat in enumerate(table.seats if table.position else ()):
        if index in table.game.resigned or work.acting_seat == (table.id, index) or not table.home.has_clock:
            show_seat(work, table, index)
        else:
            is_news = table.stage == "finished" and not seat.watched_until and seat.user not in soon_rung
            send_new_message(work, table, index, "attention" if is_news else "update")
    show_group(work, table)
