"""Buttons that get a player around their private chat."""

from typing import Literal

from tgbot.chat.buttons.base import PrivateButton


class InMenu(PrivateButton, frozen=True, tag="menu"):
    table_id: str
    choice: Literal["back", "leave", "resign"]


class PictureTurns(PrivateButton, frozen=True, tag="pics"):
    table_id: str
    wanted: Literal["on", "off"]


class NextGame(PrivateButton, frozen=True, tag="next"):
    """It names the game that it is under, since which one is waiting may change before it is tapped."""

    table_id: str
