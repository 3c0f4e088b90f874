"""Buttons for the daily deal."""

from datetime import date
from typing import Literal

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton


class PlayDaily(ButtonData, frozen=True, tag="daily"):
    """It names no date: it leads to the deal of the day on which it is tapped."""


class DailyResult(PrivateButton, frozen=True, tag="dres"):
    day: date


class DailyReplays(PrivateButton, frozen=True, tag="dlist"):
    day: date
    offset: int = 0


class DailyReplay(PrivateButton, frozen=True, tag="dplay"):
    day: date
    user: int
    page: int = 0


class RemindDaily(PrivateButton, frozen=True, tag="dbell"):
    wanted: Literal["on", "off"]
    day: date | None = None  # of the result that it is under


class StopDaily(GroupButton, frozen=True, tag="doff"):
    pass
