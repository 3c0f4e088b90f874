"""The lesson's message, and the one that lists the cards that have been seen."""

from tgbot.chat.state import live_messages
from tgbot.chat.state.live_messages import LiveMessage, live_id
from tgbot.model.events import MoveMade, PlayerForgotten, SeatChanged, SeatTakenOver, TableEnded
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.stored import Attachment
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

LESSON, SEEN = "lesson", "seen"  # the subjects of its live messages


class Learner(Attachment):
    front_end = "lesson"

    step: int = 0


class SeenCards(Attachment):
    """A seat has it while its player has the list open."""

    front_end = "seen"


def show_step(work: UnitOfWork, player: Player, step: int, tapped: int | None = None) -> None:
    """In the message that was tapped, if that is the lesson's latest."""
    Learner.of(player).step = step
    live = work.get(LiveMessage, live_id(player.id, LESSON, ""))
    is_in_place = bool(live and live.slot.current and live.slot.current.id == tapped)
    live_messages.show(work, player.id, LESSON, "", anew=not is_in_place)


def show_seen(work: UnitOfWork, table: Table, index: int) -> None:
    if (seat := table.seats[index]).user:
        SeenCards.of(seat)
        live_messages.show(work, seat.user, SEEN, table.id, anew=True)


def hide_seen(work: UnitOfWork, table: Table, seat: TableSeat) -> None:
    _refresh_seen(work, table, seat)
    seat.attachments.pop(SeenCards.front_end, None)


def has_seen_open(seat: TableSeat) -> bool:
    return SeenCards.front_end in seat.attachments


def _refresh_seen(work: UnitOfWork, table: Table, seat: TableSeat) -> None:
    if seat.user and has_seen_open(seat):
        live_messages.refresh(work, seat.user, SEEN, table.id)


@on(MoveMade)
def _follow_the_game(work: UnitOfWork, made: MoveMade) -> None:
    """The list is kept true until its reader's seat moves, and then it goes."""
    for index, seat in enumerate(made.table.seats):
        (hide_seen if index == made.seat else _refresh_seen)(work, made.table, seat)


on(SeatChanged)(lambda work, event: _refresh_seen(work, event.table, event.table.seats[event.seat]))
on(SeatTakenOver)(lambda work, event: hide_seen(work, event.table, event.old))


@on(TableEnded)
def _ended(work: UnitOfWork, ended: TableEnded) -> None:
    for seat in ended.table.seats:
        hide_seen(work, ended.table, seat)


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    live_messages.forget(work, forgotten.player.id, LESSON, [""])
    live_messages.forget(work, forgotten.player.id, SEEN, [table.id for table in forgotten.tables])
