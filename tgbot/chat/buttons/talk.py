"""Buttons for table talk."""

from typing import Literal

from tgbot.chat.buttons.base import PrivateButton


class React(PrivateButton, frozen=True, tag="react"):
    table_id: str
    place: int  # of the move, in the journal
    reaction: str


class AnswerDraft(PrivateButton, frozen=True, tag="say"):
    token: str
    answer: Literal["yes", "no"]
