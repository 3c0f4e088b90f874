"""Table talk: remarks, and reactions to the moves that are worth one."""

from math import ceil

from msgspec.structs import replace

from core.events import Burned
from tgbot.actions.actor import Actor
from tgbot.actions.play.moves import seat_at
from tgbot.actions.play.turns import announce
from tgbot.actions.refusal import Refusal
from tgbot.model.events import (
    MoveMade,
    SeatChanged,
    TableChanged,
)
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.table import Table
from tgbot.model.talk import Draft, Highlight, HighlightKind, Remark
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.names import plain_name

LONGEST_REMARK = 100  # characters
_MOST_IN_A_ROW, _WITHIN = 3, 10 * MINUTE
# Every move reads and writes the table, so it keeps no more than messages are still likely to show.
_KEPT = 32
_DRAFT_LASTS = HOUR
_BIG_PICKUP = 6  # cards
# By what happened, and whether it was the reader's own move.
REACTIONS: dict[tuple[HighlightKind, bool], tuple[str, ...]] = {
    ("burn", True): ("😎", "😈", "🎉"),
    ("burn", False): ("👏", "😮", "😤"),
    ("pickup", True): ("😭", "😤", "🙃"),
    ("pickup", False): ("😂", "😈", "🫂"),
}


def speaker(work: UnitOfWork, actor: Actor, table_id: str) -> tuple[Table, int]:
    """The table and this person's seat, if they may say something there now."""
    table, index = seat_at(work, actor, table_id)
    if not has_talk(table):
        raise Refusal("nobody_to_talk_to") if table.style.table_talk else Refusal("talk_is_off")
    if not table.seats[index].in_group:
        raise Refusal("talk_from_outside")
    recent = [
        each.said for each in table.remarks if each.user == actor.user and work.now - each.said < _WITHIN
    ]
    if len(recent) >= _MOST_IN_A_ROW:
        raise Refusal("talking_too_much", n=ceil((recent[0] + _WITHIN - work.now) / MINUTE))
    return table, index


def react(work: UnitOfWork, actor: Actor, table_id: str, place: int, reaction: str) -> None:
    """Once for each highlight, which `place` names."""
    if not any(reaction in offered for offered in REACTIONS.values()):
        raise Refusal("dead_button")
    table, index = speaker(work, actor, table_id)
    highlight = table.highlight
    if highlight is None or highlight.place != place or index in highlight.reacted:
        raise Refusal("moment_passed")
    table.highlight = replace(highlight, reacted=(*highlight.reacted, index))
    _record(work, table, index, reaction)


def say(work: UnitOfWork, actor: Actor, table_id: str, typed: str) -> None:
    _record(work, *speaker(work, actor, table_id), _cleaned(typed))


def draft(work: UnitOfWork, actor: Actor, table_id: str, typed: str) -> Draft:
    """Keep a text until its writer says yes. It takes the place of any earlier one."""
    table, user = speaker(work, actor, table_id)[0], actor.player(work).id
    work.get(Draft, user)
    work.add(new := Draft(user, table.id, work.token(), _cleaned(typed), work.now + _DRAFT_LASTS))
    return new


def answer_draft(work: UnitOfWork, actor: Actor, token: str, say_it: bool) -> None:
    found = work.get(Draft, actor.player(work).id)
    if found is None or found.token != token or work.now >= found.until:
        raise Refusal("draft_gone")
    work.delete(found)
    if say_it:
        _record(work, *speaker(work, actor, found.table), found.text)


def _cleaned(typed: str) -> str:
    text = plain_name(typed, LONGEST_REMARK)
    if not text or text != plain_name(typed, 4 * LONGEST_REMARK):
        raise Refusal("remark_unfit", most=LONGEST_REMARK)
    return text


def _record(work: UnitOfWork, table: Table, index: int, text: str) -> None:
    """The other players get no message for it: their next one tells it."""
    remark = Remark(table.journal, table.seats[index].user or 0, text, work.now)
    table.remarks = (*table.remarks, remark)[-_KEPT:]
    announce(work, table, "remark", index, remark=table.journal)
    work.tell(SeatChanged(table, index))


def forget_remarks(work: UnitOfWork, tables: list[Table], user: int) -> None:
    for table in tables:
        if any(each.user == user for each in table.remarks):
            table.remarks = tuple(each for each in table.remarks if each.user != user)
            if table.is_open:
                work.tell(TableChanged(table))
    for unsent in work.get_many(Draft, [user]):
        work.delete(unsent)


def has_talk(table: Table) -> bool:
    """Whether there is anyone to talk to, and it is allowed."""
    return table.style.table_talk and (table.home.has_log or len(table.users) > 1)


@on(MoveMade)
def _note_highlight(work: UnitOfWork, made: MoveMade) -> None:
    table = made.table
    if made.picked_up >= _BIG_PICKUP:
        table.highlight = Highlight(table.journal, made.seat, "pickup")
    elif any(isinstance(event, Burned) for event in made.events):
        table.highlight = Highlight(table.journal, made.seat, "burn")


def to_react_to(table: Table, index: int) -> Highlight | None:
    """It lasts for a round of the table, so that everyone's next receipt has it."""
    highlight = table.highlight
    if (
        highlight is None
        or index in highlight.reacted
        or not (has_talk(table) and table.seats[index].in_group)
    ):
        return None
    moves_since = table.journal - 1 - highlight.place - sum(r.place > highlight.place for r in table.remarks)
    return highlight if moves_since <= len(table.game.still_in) else None
