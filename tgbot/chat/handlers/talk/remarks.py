"""Reactions, and text that is typed in reply to a game's message."""

from typing import Literal

from tgbot.actions.refusal import Refusal
from tgbot.actions.talk import remarks
from tgbot.chat.buttons.talk import AnswerDraft, React
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.talk.remarks import REACTIONS, draft_outcome, draft_question
from tgbot.wording.names import plain_name


def offer_to_say(request: Request, table_id: str, typed: str) -> None:
    table, _seat = remarks.speaker(request.work, table_id, request.player.id)
    text = plain_name(typed, remarks.LONGEST_REMARK)
    if not text or text != plain_name(typed, 4 * remarks.LONGEST_REMARK):
        raise Refusal("remark_unfit", most=remarks.LONGEST_REMARK)
    draft = remarks.draft(request.work, table, request.player.id, text)
    request.reply(draft_question(request.view_of(table), draft))


@on_tap(AnswerDraft)
def answer_tap(request: Request, token: str, answer: Literal["yes", "no"]) -> None:
    if answer == "yes":
        remarks.say_draft(request.work, request.player.id, token)
    elif remarks.take_draft(request.work, request.player.id, token) is None:
        raise Refusal("draft_gone")
    request.replace(draft_outcome(request.language, was_said=answer == "yes"))


@on_tap(React)
def react_tap(request: Request, table_id: str, place: int, reaction: str) -> None:
    if reaction not in REACTIONS:
        raise dead_button()
    remarks.react(request.work, table_id, request.player.id, place, reaction)
