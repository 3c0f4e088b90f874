"""The journal in a private message: the last round, or the whole story."""

from collections.abc import Sequence
from typing import NamedTuple

from tgbot.model.journal import Entry
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.story import Narrator
from tgbot.wording.text import bold, length, lines

_MOST_CHARACTERS = 4000  # of Telegram's 4,096
_MOST_ENTITIES = 90  # of its 100
_EARLIER_NEWS = 2  # remarks and announcements that are shown though their round is not


class Story(NamedTuple):
    entries: Sequence[Entry]  # as the reader may see them
    cut: bool = False  # there was more before them


class Recounted(NamedTuple):
    text: str
    is_whole: bool


def last_round(table: TableView, labels: Labels, story: Story, bot: str, most: int) -> Recounted:
    """At most so many lines, from the reader's last turn on, and one line for the moves before them."""
    narrator, me = Narrator(table, bot, labels), table.view.me
    told = [(entry, said) for entry in story.entries if (said := narrator.lines(entry))]
    first = next(at for at in range(len(told) + 1) if sum(len(said) for _entry, said in told[at:]) <= most)
    mine = [entry.seat == me and bool(entry.events) for entry, _said in told]
    if first:
        first = max([first, *(at for at in range(1, len(told)) if mine[at] and not mine[at - 1])])
    earlier = [entry for entry, _said in told[:first] if entry.events]
    news = [said[0] for entry, said in told[:first] if entry.announcement][-min(_EARLIER_NEWS, most) :]
    summary = "…" if story.cut else _summary(labels, earlier, me)
    recent = [line for _entry, said in told[first:] for line in said]
    return Recounted(lines(summary, *(news if most else []), *recent), not (first or story.cut))


def _summary(labels: Labels, earlier: Sequence[Entry], me: int | None) -> str:
    _ = labels.language
    if not earlier:
        return ""
    text = _.plural("{n} earlier move", "{n} earlier moves", len(earlier))
    if for_me := sum(entry.seat == me and entry.by != "tap" for entry in earlier):
        text = _.plural("{moves}, {n} made for you", "{moves}, {n} made for you", for_me, moves=text)
    return f"<i>{text}</i>"


def whole_story(table: TableView, story: Story, bot: str) -> str:
    """As far back as one message holds."""
    labels = Labels(table)
    narrator, heading = Narrator(table, bot, labels), bold(labels.title)
    told = [line for entry in story.entries for line in narrator.lines(entry)]
    room, entities, kept = _MOST_CHARACTERS - length(heading), _MOST_ENTITIES, 0
    for line in reversed(told):
        room, entities = room - length(line) - 1, entities - line.count("</") - line.count("@")
        if room < 0 or entities < 0:
            break
        kept += 1
    if not told:
        return lines(heading, labels.language("The cards are dealt."))
    return lines(heading, "…" if story.cut or kept < len(told) else "", *told[len(told) - kept :])
