"""Buttons for a running game."""

from typing import Literal, TypeAlias

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton

MenuChoice: TypeAlias = Literal["back", "leave", "resign", "story", "cancel"]


class MakeMove(PrivateButton, frozen=True, tag="m"):
    table_id: str
    token: str
    notation: str


class BestCardsUp(PrivateButton, frozen=True, tag="b"):
    table_id: str
    token: str


class ChooseSwap(PrivateButton, frozen=True, tag="change"):
    table_id: str
    token: str
    card: int = -1  # from the hand


class PlayForMe(PrivateButton, frozen=True, tag="forme"):
    table_id: str
    choice: Literal["on", "order", "undo", "once", "wait", "keep", "drop"]


class PutNext(PrivateButton, frozen=True, tag="first"):
    table_id: str
    letter: str


class PlanNextTurn(PrivateButton, frozen=True, tag="p"):
    """Only old messages have this and the next two. Their plans play at once."""

    table_id: str
    token: str
    letters: str  # ranks


class TakePlan(PrivateButton, frozen=True, tag="plan"):
    table_id: str
    token: str
    letters: str


class AmendPlan(PrivateButton, frozen=True, tag="amend"):
    table_id: str
    token: str
    letters: str = ""  # the rank to try next


class ClearPlan(PrivateButton, frozen=True, tag="unplan"):
    table_id: str


class Snap(PrivateButton, frozen=True, tag="snap"):
    table_id: str
    token: str
    letters: str  # one for each card


class Hint(PrivateButton, frozen=True, tag="hint"):
    table_id: str
    token: str


class ShowTable(ButtonData, frozen=True, tag="table"):
    table_id: str


class PeekAtHand(GroupButton, frozen=True, tag="peek"):
    table_id: str


class More(PrivateButton, frozen=True, tag="more"):
    table_id: str


class OpenGame(PrivateButton, frozen=True, tag="open"):
    table_id: str


class ComeBack(PrivateButton, frozen=True, tag="back"):
    table_id: str


class AskToLeave(PrivateButton, frozen=True, tag="quit"):
    table_id: str


class LeaveGame(ButtonData, frozen=True, tag="resign"):
    table_id: str
    user: int  # who was asked


class Stay(ButtonData, frozen=True, tag="stay"):
    user: int  # who was asked
    table_id: str = ""


class CancelGame(ButtonData, frozen=True, tag="cancel"):
    table_id: str
    state: str = ""  # that was asked about


class KeepGame(ButtonData, frozen=True, tag="keep"):
    table_id: str


class CallTime(ButtonData, frozen=True, tag="time"):
    table_id: str


class Nudge(ButtonData, frozen=True, tag="nudge"):
    table_id: str


class InMenu(PrivateButton, frozen=True, tag="menu"):
    table_id: str
    choice: MenuChoice


class PictureTurns(PrivateButton, frozen=True, tag="pics"):
    table_id: str
    wanted: Literal["on", "off"]


class NextGame(PrivateButton, frozen=True, tag="next"):
    """It names the game that it is under, since which one is waiting may change before it is tapped."""

    table_id: str
