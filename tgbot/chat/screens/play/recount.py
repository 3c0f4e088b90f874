"""Which lines of the journal a private message has room for."""

from collections.abc import Sequence
from typing import NamedTuple

from tgbot.model.journal import Entry
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.story import Narrator
from tgbot.wording.text import length, lines

_MOST_CHARACTERS = 4096
_MOST_ENTITIES = 60  # of Telegram's 100; the rest is for the hand and the notes


class Story(NamedTuple):
    entries: Sequence[Entry]  # as the reader may see them
    cut: bool = False  # there was more before them


def recount(
    table: TableView, labels: Labels, story: Story, bot: str, last: int | None, room: int = _MOST_CHARACTERS
) -> str:
    """The `last` lines, or with None all of them, and before those whatever was done for the reader."""
    narrator = Narrator(table, bot, labels)
    told = [(line, _was_for_me(entry, table)) for entry in story.entries for line in narrator.lines(entry)]
    recent = 0 if last is None else len(told) - last
    wanted = [place for place, (_line, for_me) in enumerate(told) if for_me or place >= recent]
    kept, entities = set(), 0
    for place in sorted(wanted, key=lambda place: (told[place][1], place), reverse=True):
        line = told[place][0]
        room, entities = room - length(line) - 3, entities + line.count("</") + line.count("@")
        if room < 0 or entities > _MOST_ENTITIES:
            break
        kept.add(place)
    shown = ["…"] if story.cut else []
    for place, (line, _for_me) in enumerate(told):
        if place in kept:
            shown.append(line)
        elif shown[-1:] != ["…"]:
            shown.append("…")
    return lines(*shown)


def _was_for_me(entry: Entry, table: TableView) -> bool:
    return entry.seat == table.view.me and (entry.by != "tap" or entry.announcement == "autopilot")
