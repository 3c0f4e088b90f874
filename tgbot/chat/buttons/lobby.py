"""Buttons for starting a game."""

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton
from tgbot.model.group import GameName


class NewGame(ButtonData, frozen=True, tag="new"):
    pass


class NewGameAnyway(GroupButton, frozen=True, tag="newlobby"):
    """Rather than a seat in a running game."""


class NewGameWith(ButtonData, frozen=True, tag="newwith"):
    """The answer to a question about a typed clock or time."""

    rules_key: str  # a preset, a set's id, or empty
    seconds: int  # 0 for no clock
    brisk: bool = False
    short: bool = False
    start: int = 0  # a set time


class NewGameBeside(PrivateButton, frozen=True, tag="beside"):
    table_id: str  # the game that the person is playing
    is_alike: bool = False  # of the same pace


class ShowLobby(PrivateButton, frozen=True, tag="lobby"):
    table_id: str


class Join(ButtonData, frozen=True, tag="join"):
    table_id: str


class LeaveLobby(ButtonData, frozen=True, tag="leave"):
    table_id: str


class Deal(ButtonData, frozen=True, tag="deal"):
    table_id: str


class DealWithout(ButtonData, frozen=True, tag="without"):
    """Deal, though some have not pressed Start, or not answered."""

    table_id: str


class RemoveFromLobby(ButtonData, frozen=True, tag="kick"):
    table_id: str
    user: int


class OpenSubmenu(ButtonData, frozen=True, tag="drawer"):
    table_id: str
    name: str  # empty to close it


class ChooseRules(ButtonData, frozen=True, tag="preset"):
    table_id: str
    rules_key: str  # a preset, or a set's id


class ChooseClock(ButtonData, frozen=True, tag="clock"):
    table_id: str
    name: str  # "slow", "live", "none" or a length


class ChooseBrisk(ButtonData, frozen=True, tag="brisk"):
    table_id: str
    on: bool


class ChooseShort(ButtonData, frozen=True, tag="short"):
    table_id: str
    on: bool


class ChooseSelfDeal(ButtonData, frozen=True, tag="selfdeal"):
    """With neither, somebody has to tap Deal."""

    table_id: str
    players: int = 0
    seconds: int = 0


class ChooseStart(ButtonData, frozen=True, tag="startat"):
    table_id: str
    time: int


class ChooseName(PrivateButton, frozen=True, tag="gamename"):
    table_id: str
    game: GameName


class CancelLobby(ButtonData, frozen=True, tag="unlobby"):
    table_id: str


class AddComputer(ButtonData, frozen=True, tag="bot"):
    table_id: str
    name: str  # a level, or empty to remove one


class Rematch(ButtonData, frozen=True, tag="again"):
    table_id: str


class Decline(PrivateButton, frozen=True, tag="notnow"):
    table_id: str


class StopInvitations(PrivateButton, frozen=True, tag="uninvite"):
    table_id: str


class Subscribe(GroupButton, frozen=True, tag="notify"):
    pass


class OpenInvitations(PrivateButton, frozen=True, tag="invites"):
    pass


class ChooseInvitations(PrivateButton, frozen=True, tag="invite"):
    chat: int  # a group, or 0 for tables by invitation
    wanted: str  # see `Wanted`


class HowToPlay(ButtonData, frozen=True, tag="how"):
    table_id: str = ""


class WelcomeIn(ButtonData, frozen=True, tag="hello"):
    code: str  # of a language


class Practise(PrivateButton, frozen=True, tag="solo"):
    rules_key: str  # a preset, or a set's id
    levels: str  # a level, or an initial for each of several opponents


class ReplacePractice(PrivateButton, frozen=True, tag="resolo"):
    table_id: str  # the game that it ends
    rules_key: str
    levels: str


class KeepPractice(PrivateButton, frozen=True, tag="keepsolo"):
    table_id: str
