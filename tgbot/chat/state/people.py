"""What the chat keeps about its talk with a person."""

from tgbot.chat.state.tables import open_page
from tgbot.model.events import (
    PlayerForgotten,
    PlayerMoved,
    ProfileChanged,
)
from tgbot.model.stored import Attachment
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.store.outbox import Outgoing


class PlayerChat(Attachment):
    front_end = "chat"

    asked_for_zone: bool = False
    typing_zone: bool = False  # that question is open, and they have made no move since
    zone_raised_at: float = 0  # when their zone was last asked for or set
    away_mentioned_at: float = 0  # when a move last brought a reminder that they are away
    offered_pictures: bool = False
    leads_from: str = ""  # the table whose message has the button to their next game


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


@on(ProfileChanged)
def _profile_changed(work: UnitOfWork, changed: ProfileChanged) -> None:
    if changed.player.profile.away != changed.old.away:
        PlayerChat.of(changed.player).away_mentioned_at = 0


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    marks = work.effect(Outgoing).marks
    for feed in [feed for feed in marks if feed.chat == forgotten.player.id and feed.seat is not None]:
        del marks[feed]
