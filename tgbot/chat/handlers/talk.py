"""Reactions, and text that is typed in reply to a game's message."""

from typing import Literal

from tgbot.actions import talk
from tgbot.chat.buttons.talk import AnswerDraft, React
from tgbot.chat.handlers.registry import on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.screens.talk import draft_outcome, draft_question


def offer_to_say(request: Request, table_id: str, typed: str) -> None:
    draft = talk.draft(request.work, request.actor, table_id, typed)
    request.reply(draft_question(request.view_of(request.seat_at(table_id)[0]), draft))


@on_tap(AnswerDraft)
def answer_tap(request: Request, token: str, answer: Literal["yes", "no"]) -> None:
    talk.answer_draft(request.work, request.actor, token, say_it=answer == "yes")
    request.replace(draft_outcome(request.language, was_said=answer == "yes"))


@on_tap(React)
def react_tap(request: Request, table_id: str, place: int, reaction: str) -> None:
    talk.react(request.work, request.actor, table_id, place, reaction)
