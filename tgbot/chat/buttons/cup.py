"""Buttons for a cup."""

from typing import Literal

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton


class EnterCup(ButtonData, frozen=True, tag="cupin"):
    cup_id: str


class LeaveCup(ButtonData, frozen=True, tag="cupout"):
    cup_id: str


class AnswerCupInvitation(PrivateButton, frozen=True, tag="cupans"):
    cup_id: str
    answer: Literal["join", "leave", "stop"]


class SetRounds(GroupButton, frozen=True, tag="cuprounds"):
    cup_id: str
    rounds: int


class SetRoundLength(GroupButton, frozen=True, tag="cuptime"):
    cup_id: str
    seconds: int


class StartCup(GroupButton, frozen=True, tag="cupgo"):
    cup_id: str


class CancelCup(GroupButton, frozen=True, tag="cupoff"):
    cup_id: str
    step: Literal["ask", "yes", "no"] = "ask"


class ShowCup(PrivateButton, frozen=True, tag="cup"):
    """In a message of its own."""

    cup_id: str


class ShowCups(ButtonData, frozen=True, tag="cups"):
    """The finished ones. With a cup, its standings take the list's place."""

    offset: int = 0
    cup_id: str = ""
