"""Buttons for a running game."""

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton


class MakeMove(PrivateButton, frozen=True, tag="m"):
    table_id: str
    token: str
    notation: str


class BestCardsUp(PrivateButton, frozen=True, tag="b"):
    table_id: str
    token: str


class PlanNextTurn(PrivateButton, frozen=True, tag="p"):
    """A plan for one turn. No screen has it any more, but old messages do."""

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


class KeepGame(ButtonData, frozen=True, tag="keep"):
    table_id: str


class CallTime(ButtonData, frozen=True, tag="time"):
    table_id: str


class Nudge(ButtonData, frozen=True, tag="nudge"):
    table_id: str
