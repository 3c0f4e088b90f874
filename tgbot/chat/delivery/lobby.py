"""A lobby's live messages: each guest's private one, and the group's request that somebody press Start."""

from functools import partial

from msgspec.structs import asdict

from tgbot.actions.lobby import invitations
from tgbot.actions.lobby.dealing import not_here
from tgbot.actions.timing.presence import Permission, permission
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Showing
from tgbot.chat.screen import Screen
from tgbot.chat.screens.lobby import guests as screens
from tgbot.chat.screens.lobby.keyboard import LobbyPage
from tgbot.chat.screens.lobby.lobby import private_lobby_screen
from tgbot.chat.state.briefings import Briefing
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.lobbies import GUEST, PRESS_START, InviteeChat, invitee_chat
from tgbot.chat.state.tables import TableChat
from tgbot.model.invitations import Invitee, circle_of
from tgbot.model.limits import DAY, HOUR, MINUTE, STILL_HERE_FOR
from tgbot.model.lobby import Occasion
from tgbot.model.player import Player
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.estimates import are_close_together
from tgbot.views.table_view import table_view
from tgbot.wording.language import language

_DELETABLE_FOR = 47 * HOUR
_LEFT_FOR = 46 * HOUR
_ONE_RING_FOR = 5 * MINUTE
# Join opens the private chat, where most people press Start at once.
_TIME_TO_PRESS_START = 30


def lobby_page(table: Table, seat: int | None, now: float) -> LobbyPage:
    kept, lobby = TableChat.of(table), table.lobby
    missed = (guest for guest in lobby.not_invited if table.seat_of(guest.user) is None)
    return LobbyPage(
        **asdict(table_view(table, seat, now)),
        submenu=kept.submenu,
        rule_sets=kept.rule_sets,
        secret="" if seat is None else lobby.secret,
        roll_call=lobby.roll_call,
        not_here=tuple(not_here(table, now if kept.submenu == "deal" else lobby.deal_at or now)),
        not_invited=tuple(guest.awaited_as for guest in missed if guest.awaited_as),
        hosts_zone=next((each.profile.zone for each in table.seats if each.user == table.host), None),
        is_close_together=are_close_together([each.profile.zone for each in table.seats], now),
    )


@presents(GUEST)
def guest_message(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    table, player = work.table(live.about), work.player(live.chat)
    if table is None or player is None:
        return None
    _, seat, guest = language(player.profile.language), table.seat_of(player.id), table.lobby.guest(player.id)
    shown, group = lobby_page(table, seat, work.now), work.group_of(table)
    if table.stage != "lobby":
        return _leftover(work, live, table, player)
    is_muted = seat is None and invitations.wanted(work, player.id, group) == "none"
    if guest is None or guest.state in ("left", "removed") or is_muted:
        return Showing(screens.parting_screen(_, shown, guest), may_post=False, final=True)
    if seat is None:
        screen = screens.invitation_screen(_, shown, guest, player.profile)
    else:
        screen = private_lobby_screen(shown, guest, bot)
    if guest.occasion == "invitation" and guest.state != "invited":
        # It has been answered, perhaps in the group before it was ever sent.
        if not (table.home.is_by_invitation and seat is not None):
            return Showing(screen, may_post=False) if live.slot.current else None
        return Showing(screen)
    if guest.occasion == "invitation":
        return as_an_invitation(work, live, player, circle_of(group), screen)
    return _when_allowed(screen, live, _permission(player, guest.occasion, work.now))


def _when_allowed(screen: Screen, live: LiveMessage, allowed: Permission) -> Showing:
    # A little after the morning message, so as to know whether there was one.
    wake_at = allowed.held_until + MINUTE if allowed.held_until and live.is_pending else None
    return Showing(screen, allowed.ring, allowed.send, wake_at=wake_at)


def as_an_invitation(
    work: UnitOfWork, live: LiveMessage, player: Player, circle: int, screen: Screen
) -> Showing:
    """It waits for the morning and for the end of an absence. Each circle's ring once a day."""
    showing = _when_allowed(screen, live, _permission(player, "invitation", work.now))
    if not showing.ring or player.timed_out:  # whoever has let a turn lapse has been rung enough
        return showing._replace(ring=False)
    if _has_just_rung(work, player) or work.now - invitee_chat(work, player.id).rung.get(circle, 0) < DAY:
        return showing._replace(ring=False)
    return showing._replace(on_posted=partial(_note_ring, player.id, circle))


def _note_ring(user: int, circle: int, work: UnitOfWork) -> None:
    for kept in map(InviteeChat.of, work.get_many(Invitee, [user])):
        kept.rung = {other: at for other, at in kept.rung.items() if work.now - at < DAY} | {circle: work.now}


def _leftover(work: UnitOfWork, live: LiveMessage, table: Table, player: Player) -> Showing | None:
    """A line that stays until the next lobby comes, or for as long as Telegram will still delete it."""
    if live.slot.current is None:
        return None
    seat, known = table.seat_of(player.id), work.get(Invitee, player.id)
    group = work.group_of(table)
    hears = group is not None and invitations.hears_of_new_games(work, player.id, group)
    screen = screens.closed_screen(
        language(player.profile.language), table_view(table, seat, work.now), hears
    )
    # A crowded lobby may have dealt them in at another table.
    plays = any((each.home, each.dealt) == (table.home, table.dealt) for each in work.tables(player.tables))
    plays = table.dealt is not None and (plays or seat is not None)
    age = work.now - live.touched
    if age >= _DELETABLE_FOR:
        dealt = Screen(language(player.profile.language)("The cards have been dealt already."))
        return Showing(dealt if plays else screen, may_post=False, final=True)
    if (
        plays
        or age >= _LEFT_FOR
        or not known
        or InviteeChat.of(known).latest.get(table.home.chat) != table.id
    ):
        return None
    return Showing(screen, may_post=False, wake_at=live.touched + _LEFT_FOR + 1)


def _has_just_rung(work: UnitOfWork, player: Player) -> bool:
    """With a result, or with the morning message."""
    since = work.now - _ONE_RING_FOR
    # `past_tables` also lists games that they only cancelled, asked to join, or lost their seat in.
    tables = work.tables(each for each, time in player.past_tables.items() if since < time <= work.now)
    results = (table for table in tables if table.stage == "finished" and table.home.has_clock)
    return any(player.id in table.users for table in results) or any(
        each.given > since for each in work.get_many(Briefing, [player.id])
    )


def _permission(player: Player, occasion: Occasion, now: float) -> Permission:
    if occasion == "roll_call":  # they have asked for this game, away or not
        return permission(player.profile, player.acted_at, now, live=True)
    if occasion == "request":
        return permission(player.profile, player.acted_at, now)._replace(ring=False)
    away = player.profile.away_at(now)
    if away and now - player.acted_at > STILL_HERE_FOR:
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
    if known and InviteeChat.of(known).left_out == table.id:
        return Showing(screens.left_out_screen(_, player.id, player.profile, bot), final=True)
    if table.stage != "lobby" or (seat := table.seat_of(player.id)) is None:
        return None
    screen = screens.press_start_screen(_, player.id, player.profile, bot)
    if player.id in TableChat.of(table).mentioned:
        return Showing(screen, may_post=False)
    due = table.seats[seat].joined + _TIME_TO_PRESS_START
    if work.now + 0.001 < due and TableChat.of(table).submenu != "deal":
        return Showing(screen, may_post=False, wake_at=due)
    return Showing(screen, on_posted=partial(_note_mention, table_id, player.id))


def _note_mention(table_id: str, user: int, work: UnitOfWork) -> None:
    for table in work.get_many(Table, [table_id]):
        if table.stage == "lobby":
            TableChat.of(table).mentioned += (user,)
