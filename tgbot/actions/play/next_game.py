"""Going from one of a person's games to the next that is waiting for them."""

from tgbot.actions.people.preferences import seats_of
from tgbot.model.messages.aside import Aside
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def waiting_tables(work: UnitOfWork, player: Player) -> list[Table]:
    """Where others wait for this person's move, the most pressing first."""
    waits = [
        (wait.expires or float("inf"), wait.asked, table.id, table)
        for table, index in seats_of(work, player)
        if table.home.has_clock and (wait := table.seats[index].wait) and wait.move_at is None
    ]
    return [table for *_order, table in sorted(waits)]


def lead_on_from(work: UnitOfWork, user: int, table_id: str) -> None:
    """Only the message of a person's latest move has the button. With "", none has."""
    for player in work.players([user]):
        former, player.leads_from = player.leads_from, table_id
        for table in work.tables([former] if former and former != table_id else []):
            if (index := table.seat_of(user)) is not None:
                seat = table.seats[index]
                seat.aside = Aside("next", seat.message_serial, seat.token)
                work.show_seat(table, index)
