"""Buttons for learning the game."""

from tgbot.chat.buttons.base import ButtonData, PrivateButton


class Learn(ButtonData, frozen=True, tag="learn"):
    pass


class LessonMove(PrivateButton, frozen=True, tag="lesson"):
    step: int
    notation: str


class BackToTable(PrivateButton, frozen=True, tag="learnt"):
    """To its lobby or its game, whichever it is by then."""

    table_id: str


class Undo(PrivateButton, frozen=True, tag="undo"):
    table_id: str
    token: str


class ShowSeen(PrivateButton, frozen=True, tag="seen"):
    table_id: str


class HideSeen(PrivateButton, frozen=True, tag="unseen"):
    table_id: str
