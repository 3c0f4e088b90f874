"""Buttons for the league, history and reviews."""

from typing import Literal, TypeAlias

from tgbot.chat.buttons.base import ButtonData, GroupButton, PrivateButton

Tab: TypeAlias = Literal["seasons", "all", "history", "settings"]
Setting: TypeAlias = Literal["quarter", "month", "tag", "no_tag", "no_forfeit"]


class ShowStats(GroupButton, frozen=True, tag="stats"):
    pass


class ShowLeague(GroupButton, frozen=True, tag="league"):
    pass


class PostTab(GroupButton, frozen=True, tag="lgpost"):
    """Under the picture, which cannot be turned into a text."""

    tab: Tab


class TurnTo(GroupButton, frozen=True, tag="lgtab"):
    tab: Tab
    offset: int = 0  # of the first row
    season: int = 0  # 0 for the latest


class SetLeague(GroupButton, frozen=True, tag="lgset"):
    setting: Setting


class EndSeason(GroupButton, frozen=True, tag="lgend"):
    season: int
    step: Literal["ask", "yes"] = "ask"


class ShowRoster(GroupButton, frozen=True, tag="lgwho"):
    season: int
    offset: int = 0


class SetListed(GroupButton, frozen=True, tag="lglist"):
    season: int
    user: int
    wanted: Literal["on", "off"]
    offset: int = 0


class ChooseToVoid(GroupButton, frozen=True, tag="lgvoids"):
    newest: int = 0


class VoidGame(GroupButton, frozen=True, tag="lgvoid"):
    table: str
    step: Literal["ask", "yes"] = "ask"


class ShowHistory(ButtonData, frozen=True, tag="history"):
    newest: int = 0  # the number of the first game listed; 0 for the latest


class ShowMyRecord(PrivateButton, frozen=True, tag="myrecord"):
    offset: int = 0


class ShowRecap(ButtonData, frozen=True, tag="recap"):
    table: str


class SendRecord(ButtonData, frozen=True, tag="recfile"):
    table: str


class ReviewGame(PrivateButton, frozen=True, tag="review"):
    table: str
