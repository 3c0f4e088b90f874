"""A lobby's live messages: each guest's private one, and the group's request that somebody press Start."""

from functools import partial

from msgspec.structs import replace

from tgbot.actions.lobby import invitations
from tgbot.actions.lobby.opening import group_of
from tgbot.actions.lobby.showing import GUEST, PRESS_START
from tgbot.actions.timing.disturbance import Permission, permission
from tgbot.chat.delivery.presenters import Showing, presents
from tgbot.chat.screens.language import language
from tgbot.chat.screens.lobby import guests as screens
from tgbot.chat.screens.lobby.lobby import private_lobby_screen
from tgbot.model.invitations import Invitee, circle_of
from tgbot.model.limits import HOUR, MINUTE
from tgbot.model.live_message import LiveMessage
from tgbot.model.lobby import Guest
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.table_view import table_view

_DELETABLE_FOR = 47 * HOUR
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
    if table.dealt and seat is not None and work.now - live.touched < _DELETABLE_FOR:
        return None  # the game's own message takes its place
    is_muted = seat is None and invitations.wanted(work, player.id, group) == "none"
    if guest is None or guest.state in ("left", "removed") or is_muted:
        return Showing(screens.last_word(_, shown, guest, is_muted), may_post=False, final=True)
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
    is_pending = live.serial != live.sent_serial
    showing = Showing(screen, allowed.ring, allowed.send, wake_at=allowed.held_until if is_pending else None)
    if guest.occasion != "invitation" or not allowed.ring:
        return showing
    if not invitations.may_ring(work, player.id, circle := circle_of(group)):
        return showing._replace(ring=False)
    return showing._replace(on_posted=partial(invitations.note_ring, user=player.id, circle=circle))


def _permission(player: Player, guest: Guest, now: float) -> Permission:
    if guest.occasion == "request":
        return Permission(ring=False)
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
