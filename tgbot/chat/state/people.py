"""What the chat keeps about its talk with a person.

Their settings, their absence and the questions about their zone share one live message, the panel. So a chat
never has a second copy to go out of date.
"""

from typing import Literal, TypeAlias, get_args

from msgspec.structs import replace

from tgbot.actions.people.away import AwayRanOut
from tgbot.chat.state.cursor import Posted, Slot
from tgbot.chat.state.live_messages import LiveMessage, forget, live_id, refresh, show
from tgbot.chat.state.tables import open_page
from tgbot.model.events import (
    PlayerForgotten,
    PlayerMoved,
    ProfileChanged,
)
from tgbot.model.player import Player
from tgbot.model.stored import Attachment, FrozenStored
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.store.outbox import Outgoing
from tgbot.timezones.absences import Absence

PANEL = "panel"
ZonePage: TypeAlias = Literal["guess", "hours", "zones"]
AwayPage: TypeAlias = Literal["away", "leave", "absence", "back", "over"]
SettingsPage: TypeAlias = Literal["main", "quiet", "from", "until", "asking", "language"]


class Page(FrozenStored, frozen=True):
    """What the panel shows."""

    name: SettingsPage | AwayPage | ZonePage
    zones: tuple[str, ...] = ()  # on offer
    absences: tuple[Absence, ...] = ()  # likewise
    hour: int = 0  # at which quiet hours are to begin
    opened: float = 0
    in_settings: bool = False  # it was reached from their first page, and leads back there


class PlayerChat(Attachment):
    front_end = "chat"

    asked_for_zone: bool = False
    typing_zone: bool = False  # that question is open, and they have made no move since
    zone_raised_at: float = 0  # when their zone was last asked for or set
    away_mentioned_at: float = 0  # when a move last brought a reminder that they are away
    offered_pictures: bool = False  # unused, but released documents have it
    leads_from: str = ""  # the table whose message has the button to their next game
    page: Page | None = None


def show_page(work: UnitOfWork, player: Player, page: Page | None, message: int | None = None) -> None:
    """In this message, which takes the panel's place, or else in a new one. None takes the panel away."""
    kept = PlayerChat.of(player)
    if page:
        in_settings = page.name == "main" or bool(message and kept.page and kept.page.in_settings)
        page = replace(page, opened=work.now, in_settings=in_settings)
    kept.page = page
    if message:
        live = work.get_or_add(LiveMessage(live_id(player.id, PANEL, "")))
        others = tuple(each for each in live.slot.messages if each.id != message)
        live.slot, live.touched = Slot(Posted(message, work.now), old=others), work.now
        live.serial = live.sent_serial = live.serial + 1
    if page or message:
        show(work, player.id, PANEL, "", anew=not message)
    else:
        refresh(work, player.id, PANEL, "")


def _close(work: UnitOfWork, player: Player, *names: str) -> None:
    if (page := PlayerChat.of(player).page) and page.name in names:
        show_page(work, player, None)


def lead_on_from(work: UnitOfWork, user: int, table_id: str) -> None:
    """Only the message of a person's latest move has the button. With "", none has."""
    for player in work.players([user]):
        kept = PlayerChat.of(player)
        former, kept.leads_from = kept.leads_from, table_id
        for table in work.tables([former] if former and former != table_id else []):
            if (index := table.seat_of(user)) is not None:
                open_page(work, table, index, "next")


@on(PlayerMoved)
def _moved(work: UnitOfWork, moved: PlayerMoved) -> None:
    PlayerChat.of(moved.player).typing_zone = False  # from here on, a typed "10" is more likely a card
    _close(work, moved.player, "back", "over")


@on(ProfileChanged)
def _profile_changed(work: UnitOfWork, changed: ProfileChanged) -> None:
    player, old = changed.player, changed.old
    kept = PlayerChat.of(player)
    if player.profile.away != old.away:
        kept.away_mentioned_at = 0
        _close(work, player, "back", "over")
    if kept.page and kept.page.name in get_args(ZonePage) and player.profile.zone != old.zone:
        kept.page = Page("main", in_settings=True) if kept.page.in_settings else None
        refresh(work, player.id, PANEL, "")
    elif kept.page:
        refresh(work, player.id, PANEL, "")


@on(AwayRanOut)
def _ran_out(work: UnitOfWork, ran_out: AwayRanOut) -> None:
    if ran_out.player.profile.reachable:
        show_page(work, ran_out.player, Page("over"))


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    forget(work, forgotten.player.id, PANEL, [""])
    marks = work.effect(Outgoing).marks
    for feed in [feed for feed in marks if feed.chat == forgotten.player.id and feed.seat is not None]:
        del marks[feed]
