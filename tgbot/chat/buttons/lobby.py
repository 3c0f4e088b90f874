"""Buttons for starting a game."""

from tgbot.chat.buttons.base import GroupButton, PrivateButton


class NewGame(GroupButton, frozen=True, tag="new"):
    pass


class Join(GroupButton, frozen=True, tag="join"):
    table_id: str


class LeaveLobby(GroupButton, frozen=True, tag="leave"):
    table_id: str


class Deal(GroupButton, frozen=True, tag="deal"):
    table_id: str


class OpenSubmenu(GroupButton, frozen=True, tag="drawer"):
    table_id: str
    name: str  # empty to close it


class ChoosePreset(GroupButton, frozen=True, tag="preset"):
    table_id: str
    name: str


class ChooseClock(GroupButton, frozen=True, tag="clock"):
    table_id: str
    name: str  # "slow", "live", "none" or a length


class AddComputer(GroupButton, frozen=True, tag="bot"):
    table_id: str
    name: str  # a level, or empty to remove one


class Rematch(GroupButton, frozen=True, tag="again"):
    table_id: str


class Practise(PrivateButton, frozen=True, tag="solo"):
    preset: str
    level: str
