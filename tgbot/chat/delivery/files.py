"""The pictures and records that are sent as files. Making one is slow, and is left to a thread."""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from html import escape

from core.record import Record, replay, write_record
from tgbot.chat.delivery.calls import Call, Upload
from tgbot.chat.screen import Screen
from tgbot.model.journal import Entry
from tgbot.model.journal import record_of as journal_record
from tgbot.model.table import Table
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.labels import Labels
from tgbot.wording.table_text import fits_a_caption, table_text
from tgbot.wording.text import paragraphs


def table_picture_call(shown: TableView) -> Call:
    """The table's picture, with all that it shows as its caption."""
    text = table_text(shown)
    caption = paragraphs(text, legend_of(shown))
    if not fits_a_caption(caption):
        return Call(Screen(text))
    return Call(Screen(caption), upload=Upload("table.png", partial(picture_of, shown), Screen(text)))


def legend_of(shown: TableView) -> str:
    """Which mark in a picture stands for which name that could not be drawn."""
    from tgbot.chat.screens.pictures.name_labels import legend

    return escape(legend(Labels(shown).plain_names), quote=False)


def picture_of(shown: TableView) -> bytes:
    from tgbot.chat.screens.pictures.table import draw_table

    labels = Labels(shown)
    return draw_table(shown.view, labels.plain_names, labels.plain_title, labels.language)


def own_cards_picture(shown: TableView) -> bytes:
    from tgbot.chat.screens.pictures.table import draw_own_cards

    labels = Labels(shown)
    return draw_own_cards(shown.view, labels.plain_title, labels.language)


def chart_of(table: Table, journal: Sequence[Entry]) -> bytes:
    from tgbot.chat.screens.pictures.chart import draw_chart

    record, labels = game_record(table, journal), Labels(table_view(table, None, table.active))
    sizes, events = [[seat.size for seat in record.start.seats]], []
    playing = False
    for position, happened in replay(record):
        if playing:
            sizes.append([seat.size for seat in position.seats])
            events.append(happened)
        playing = position.phase != "swap"
    return draw_chart(sizes, events, labels.plain_names, labels.plain_title, labels.language)


def record_of(table: Table, journal: Sequence[Entry]) -> bytes:
    return write_record(game_record(table, journal)).encode()


def record_name(table: Table) -> str:
    return f"{table.style.game}-{datetime.fromtimestamp(table.active, UTC):%Y-%m-%d}-{table.id[:4]}.json"


def game_record(table: Table, journal: Sequence[Entry]) -> Record:
    assert table.start is not None
    moves = journal_record(table.start, journal).moves
    times = {"dealt": table.dealt or 0, "ended": table.active}
    extras = {
        name: datetime.fromtimestamp(time, UTC).isoformat(timespec="seconds") for name, time in times.items()
    }
    return Record(
        table.start, moves, {"players": Labels(table_view(table, None, table.active)).plain_names, **extras}
    )
