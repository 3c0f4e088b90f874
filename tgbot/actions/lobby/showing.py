"""Telling everyone who follows a lobby that it has changed."""

from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def refresh_lobby(work: UnitOfWork, table: Table) -> None:
    """Call it after any change to a lobby, its closing included."""
    work.show_group(table)
