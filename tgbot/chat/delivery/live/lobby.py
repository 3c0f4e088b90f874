"""A lobby's live messages: each guest's private one, and the group's request that somebody press Start."""

from functools import partial

from msgspec.structs import replace

from tgbot.actions.lobby import invitations
from tgbot.actions.lobby.opening import group_of
from tgbot.actions.lobby.showing import GUEST, PRESS_START
from tgbot.actions.timing.disturbance import Permission, permission
from tgbot.chat.delivery.live.presenters import Showing, presents
from tgbot.chat.screens.lobby import guests as screens
from tgbot.chat.screens.lobby.lobby import private_lobby_screen
from tgbot.model.invitations import Invitee, circle_of
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.lobby import Guest
from tgbot.model.messages.briefing import Briefing
from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.player import Player
from tgbot.model.screen import Screen
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.table_view import table_view
from tgbot.wording.language import language

_DELETABLE_FOR = 47 * HOUR
_LEFT_FOR = 46 * HOUR
_ONE_RING_FOR = 5 * MINUTE
_STILL_HERE_FOR = 15 * MINUTE
# Join opens the private chat, where most people press Start at once.
_TIME_TO_PRESS_START = 30


@presents(GUEST)
def guest_message(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    table, player = work.table(live.about), work.player(live.chat)
    if table is None or player is None:
        return None
    _, seat, guest = language(player.profile.language), table.seat_of(player.id), table.lobby.guest(player.id)
    shown, group = table_view(table, seat, work.now), group_of(work, table)
    if table.stage != "lobby":
        return _leftover(work, live, table, player)
    is_muted = seat is None and invitations.wanted(work, player.id, group) == "none"
    if guest is None or guest.state in ("left", "removed") or is_muted:
        return Showing(screens.parting_screen(_, shown, guest), may_post=False, final=True)
    if seat is None:
        screen = screens.invitation_screen(_, shown, guest)
    else:
        screen = private_lobby_screen(shown, guest, bot)
    if guest.occasion == "invitation" and guest.state != "invited":
        # It has been answered, perhaps in the group before it was ever sent.
        if not (table.home.is_by_invitation and seat is not None):
            return Showing(screen, may_post=False) if live.message else None
        return Showing(screen)
    allowed = _permission(player, guest, work.now)
    # A little after the morning message, so as to know whether there was one.
    wake_at = allowed.held_until + MINUTE if allowed.held_until and live.serial != live.sent_serial else None
    showing = Showing(screen, allowed.ring, allowed.send, wake_at=wake_at)
    if guest.occasion != "invitation" or not allowed.ring:
        return showing
    circle = circle_of(group)
    if _has_just_rung(work, player) or not invitations.may_ring(work, player.id, circle):
        return showing._replace(ring=False)
    return showing._replace(on_posted=partial(invitations.note_ring, user=player.id, circle=circle))


def _leftover(work: UnitOfWork, live: LiveMessage, table: Table, player: Player) -> Showing | None:
    """A line that stays until the next lobby comes, or for as long as Telegram will still delete it."""
    if live.message is None:
        return None
    seat, known = table.seat_of(player.id), work.get(Invitee, player.id)
    wanted = invitations.wanted(work, player.id, group_of(work, table))
    screen = screens.closed_screen(
        language(player.profile.language), table_view(table, seat, work.now), wanted
    )
    # A crowded lobby may have dealt them in at another table.
    plays = any((each.home, each.dealt) == (table.home, table.dealt) for each in work.tables(player.tables))
    plays = table.dealt is not None and (plays or seat is not None)
    age = work.now - live.touched
    if age >= _DELETABLE_FOR:
        dealt = Screen(language(player.profile.language)("The cards have been dealt already."))
        return Showing(dealt if plays else screen, may_post=False, final=True)
    if plays or age >= _LEFT_FOR or not known or known.latest.get(table.home.chat) != table.id:
        return None
    return Showing(screen, may_post=False, wake_at=live.touched + _LEFT_FOR + 1)


def _has_just_rung(work: UnitOfWork, player: Player) -> bool:
    """With a result, or with the morning message."""
    times = [*player.past_tables.values(), *(each.given for each in work.get_many(Briefing, [player.id]))]
    return work.now - max(times, default=0) < _ONE_RING_FOR


def _permission(player: Player, guest: Guest, now: float) -> Permission:
    if guest.occasion == "request":
        return permission(player.profile, player.acted_at, now)._replace(ring=False)
    away = player.profile.away_at(now)
    if away and now - player.acted_at > _STILL_HERE_FOR:
        return Permission(False, away.until)
    return permission(player.profile, player.acted_at, now)


@presents(PRESS_START)
def press_start_message(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """A message of its own, since a mention in an edit notifies nobody."""
    table_id, _colon, user = live.about.partition(":")
    table, player = work.table(table_id), work.player(int(user))
    if table is None or player is None or player.profile.reachable or table.home.chat != live.chat:
        return None
    _, known = language(table.style.language), work.get(Invitee, player.id)
    if known and known.left_out == table.id:
        return Showing(screens.left_out_screen(_, player.id, player.profile, bot), final=True)
    if table.stage != "lobby" or (seat := table.seat_of(player.id)) is None:
        return None
    screen = screens.press_start_screen(_, player.id, player.profile, bot)
    if player.id in table.lobby.mentioned:
        return Showing(screen, may_post=False)
    due = table.seats[seat].joined + _TIME_TO_PRESS_START
    if work.now + 0.001 < due and table.submenu != "deal":
        return Showing(screen, may_post=False, wake_at=due)
    return Showing(screen, on_posted=partial(_note_mention, table_id, player.id))


def _note_mention(table_id: str, user: int, work: UnitOfWork) -> None:
    for table in work.get_many(Table, [table_id]):
        if table.stage == "lobby":
            table.lobby = replace(table.lobby, mentioned=(*table.lobby.mentioned, user))
