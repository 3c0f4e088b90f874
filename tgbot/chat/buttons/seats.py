"""Buttons for taking over a seat."""

from typing import Literal

from tgbot.chat.buttons.base import ButtonData, GroupButton


class TakeSeat(GroupButton, frozen=True, tag="take"):
    table_id: str
    seat: int
    times_taken: int  # so that it stands for one holder of the seat


class AnswerSeatRequest(ButtonData, frozen=True, tag="grant"):
    table_id: str
    seat: int
    user: int  # who asked
    answer: Literal["yes", "no"]
