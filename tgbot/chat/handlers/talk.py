"""Reactions, and text that is typed during a game."""

import re
from typing import Literal

from core.cards import NotationError, Rank, parse_rank
from tgbot.actions import talk
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.talk import AnswerDraft, React
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.play.keyboards import rank_keyboard
from tgbot.chat.screens.talk import draft_outcome, draft_question
from tgbot.chat.state.tables import open_page
from tgbot.model.table import Table
from tgbot.wording.language import N_
from tgbot.wording.table_text import task


def take_text(request: Request, typed: str, table_id: str | None = None) -> None:
    """A rank offers that move, and anything else is offered as a remark. Neither acts without a tap."""
    work = request.work
    seats = [request.seat_at(table_id)] if table_id else work.seats_of(request.player)
    seats = sorted((seat for seat in seats if seat[0].stage == "playing"), key=_latest_first)
    asked = [(table, index) for table, index in seats if table.game.turn == index]
    if asked and (rank := _typed_rank(typed)) is not None:
        _offer_move(request, *asked[0], rank)
        return
    if not (
        table_id := table_id or next((table.id for table, _index in seats if talk.has_talk(table)), None)
    ):
        raise Refusal("text_not_expected")
    draft = talk.draft(work, request.actor, table_id, typed)
    request.reply(draft_question(request.view_of(request.seat_at(table_id)[0]), draft))


def _latest_first(seat: tuple[Table, int]) -> float:
    table, index = seat
    return -(wait.asked if (wait := table.seats[index].wait) else table.active)


def _typed_rank(typed: str) -> Rank | None:
    """As in `4`, `10`, `q`, `4 4` or `4♥`."""
    try:
        ranks = {
            parse_rank(word) for word in re.findall(r"[^\s,♥♦♠♣\ufe0f]+", typed.upper().replace("10", "T"))
        }
    except NotationError:
        return None
    return ranks.pop() if len(ranks) == 1 else None


def _offer_move(request: Request, table: Table, index: int, rank: Rank) -> None:
    mine = request.view_of(table)
    if rank_keyboard(request.language, mine, rank):
        open_page(request.work, table, index, "typed", rank)
    else:
        request.say(N_("You cannot play that now: {task}."), task=task(request.language, mine.view))


@on_tap(AnswerDraft)
def answer_tap(request: Request, token: str, answer: Literal["yes", "no"]) -> None:
    talk.answer_draft(request.work, request.actor, token, say_it=answer == "yes")
    request.replace(draft_outcome(request.language, was_said=answer == "yes"))


@on_tap(React)
def react_tap(request: Request, table_id: str, place: int, reaction: str) -> None:
    talk.react(request.work, request.actor, table_id, place, reaction)
