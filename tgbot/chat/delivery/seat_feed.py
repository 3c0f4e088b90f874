"""What a seat's feed needs from beyond its table: the player's night, other games and morning message."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tgbot.actions.play import next_game
from tgbot.actions.timing import briefings
from tgbot.actions.timing.disturbance import permission
from tgbot.chat.delivery.calls import NextCall
from tgbot.chat.delivery.private import PrivateChat, Reader
from tgbot.model.journal import Entry
from tgbot.model.messages.briefing import Briefing
from tgbot.model.messages.cursor import Cursor
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.store import codec

_TURNS_BEFORE_PICTURES = 2  # the offer comes one turn before that of plans, so as not to compete with it
_MOST_NEWS = 60  # journal entries


class _Person(NamedTuple):
    acted: float = 0
    has_next_game: bool = False
    may_offer_pictures: bool = False
    is_briefed: bool = False  # of this table, or is to be
    leads_from: str = ""


async def next_seat_call(
    service: Service, table: Table, index: int, cursor: Cursor, entries: Sequence[Entry], bot: str
) -> NextCall | None:
    now, seat = service.now(), table.seats[index]
    assert seat.user is not None
    chat = PrivateChat(table, index, cursor, entries, now, bot)
    allowed = partial(permission, seat.profile, now=now, live=table.live and seat.wait is not None)
    read_person = partial(_read_person, seat.user, table, chat.tapped)
    # Most messages can do without the player's own document, and are a trip to Redis quicker for it.
    person = await service.read(read_person) if chat.tapped or not allowed(0).send else None
    acted, has_next_game, may_offer, _is_briefed, leads_from = person or _Person()
    reader = Reader(allowed(acted), has_next_game, may_offer)
    call = chat.next_call(reader)
    if reader.may_offer_pictures and call and call.after.offers_pictures:
        await service.run(partial(_note_offer, seat.user))
    if chat.tapped and leads_from != (from_here := table.id if has_next_game else ""):
        await service.run(partial(next_game.lead_on_from, user=seat.user, table_id=from_here))
    if (morning := reader.allowed.held_until) and chat.has_news:
        told = [entry for entry in chat.story.entries if entry.events or entry.announcement]
        news = list(map(codec.write_entry, told[-_MOST_NEWS:]))
        await service.run(lambda work: briefings.hold(work, seat.user or 0, table.id, news, morning))
        return call
    shows = call is not None and not (call.optional or call.is_empty)
    may_be_briefed = shows and (chat.tapped or cursor.asking or cursor.held)
    if call and may_be_briefed and (person or await service.read(read_person)).is_briefed:
        seen = chat.tapped or call.posts
        settled = chat.tapped or (seat.wait is None and (cursor.asking or call.posts))
        await service.run(
            partial(briefings.caught_up, user=seat.user, table_id=table.id, seen=seen, settled=settled)
        )
    return call


def _read_person(user: int, table: Table, has_tapped: bool, work: UnitOfWork) -> _Person:
    player, briefing = work.source.read([(Player.kind, user), (Briefing.kind, user)])
    if not isinstance(player, Player):
        return _Person()
    is_briefed = isinstance(briefing, Briefing) and (table.id in briefing.held or table.id in briefing.listed)
    if not has_tapped:
        return _Person(player.acted_at, is_briefed=is_briefed)
    is_asked_again = any(seat.user == user and seat.wait for seat in table.seats)
    has_others = any(other != table.id for other in player.tables)
    waiting = next_game.waiting_tables(work, player) if has_others else []
    is_new_to_pictures = not (player.offered_pictures or player.profile.pictures or is_asked_again)
    return _Person(
        player.acted_at,
        not is_asked_again and any(other.id != table.id for other in waiting),
        is_new_to_pictures and player.profile.turns >= _TURNS_BEFORE_PICTURES and table.has_player(user),
        is_briefed,
        player.leads_from,
    )


def _note_offer(user: int, work: UnitOfWork) -> None:
    for player in work.players([user]):
        player.offered_pictures = True
