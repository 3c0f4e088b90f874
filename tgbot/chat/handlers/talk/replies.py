"""Which game a private message belongs to. Only delivery's cursors know, and no command can read those."""

from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service


async def table_of_message(service: Service, user: int, message: int) -> str | None:
    def seats(work: UnitOfWork) -> list[tuple[str, int]]:
        tables = work.tables(each for player in work.players([user]) for each in player.tables)
        return [(table.id, index) for table in tables if (index := table.seat_of(user)) is not None]

    for table, index in await service.read(seats):
        if message in (await service.documents.cursor(table, index)).messages:
            return table
    return None
