"""Saying something at a table."""

from math import ceil

from msgspec.structs import replace

from tgbot.actions.play.moves import seat_at
from tgbot.actions.play.turns import announce
from tgbot.actions.refusal import Refusal
from tgbot.actions.talk.highlights import has_talk
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.table import Table
from tgbot.model.talk import Draft, Remark
from tgbot.model.unit_of_work import UnitOfWork

LONGEST_REMARK = 100  # characters
_MOST_IN_A_ROW, _WITHIN = 3, 10 * MINUTE
# Every move reads and writes the table, so it keeps no more than messages are still likely to show.
_KEPT = 32
_DRAFT_LASTS = HOUR


def speaker(work: UnitOfWork, table_id: str, user: int) -> tuple[Table, int]:
    """The table and this person's seat, if they may say something there now."""
    table, index = seat_at(work, table_id, user)
    if not has_talk(table):
        raise Refusal("nobody_to_talk_to") if table.style.table_talk else Refusal("talk_is_off")
    if not table.seats[index].in_group:
        raise Refusal("talk_from_outside")
    recent = [each.said for each in table.remarks if each.user == user and work.now - each.said < _WITHIN]
    if len(recent) >= _MOST_IN_A_ROW:
        raise Refusal("talking_too_much", n=ceil((recent[0] + _WITHIN - work.now) / MINUTE))
    return table, index


def react(work: UnitOfWork, table_id: str, user: int, place: int, reaction: str) -> None:
    """Once for each highlight, which `place` names."""
    table, index = speaker(work, table_id, user)
    highlight = table.highlight
    if highlight is None or highlight.place != place or index in highlight.reacted:
        raise Refusal("moment_passed")
    table.highlight = replace(highlight, reacted=(*highlight.reacted, index))
    _say(work, table, index, user, reaction)


def draft(work: UnitOfWork, table: Table, user: int, text: str) -> Draft:
    """It takes the place of any earlier one."""
    work.get(Draft, user)
    work.add(new := Draft(user, table.id, work.token(), text, work.now + _DRAFT_LASTS))
    return new


def take_draft(work: UnitOfWork, user: int, token: str) -> Draft | None:
    found = work.get(Draft, user)
    if found is None or found.token != token or work.now >= found.until:
        return None
    work.delete(found)
    return found


def say_draft(work: UnitOfWork, user: int, token: str) -> Draft:
    if (found := take_draft(work, user, token)) is None:
        raise Refusal("draft_gone")
    table, index = speaker(work, found.table, user)
    _say(work, table, index, user, found.text)
    return found


def _say(work: UnitOfWork, table: Table, index: int, user: int, text: str) -> None:
    """The other players get no message for it: their next one tells it."""
    table.remarks = (*table.remarks, Remark(table.journal, user, text, work.now))[-_KEPT:]
    announce(work, table, "remark", index, remark=table.journal)
    work.show_seat(table, index)


def forget_remarks(work: UnitOfWork, tables: list[Table], user: int) -> None:
    for table in tables:
        if any(each.user == user for each in table.remarks):
            table.remarks = tuple(each for each in table.remarks if each.user != user)
            if table.is_open:
                work.show_group(table)
    for unsent in work.get_many(Draft, [user]):
        work.delete(unsent)
