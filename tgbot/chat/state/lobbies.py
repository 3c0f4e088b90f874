"""A lobby's messages: the group's, each guest's, and the request that somebody press Start."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import replace

from tgbot.actions.lobby.guests import call_guests, lobby_changed, note_lobby
from tgbot.actions.rules.sets import ChosenRules
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.chat.screen import Submenu
from tgbot.chat.state import live_messages
from tgbot.chat.state.live_messages import LiveMessage, live_id
from tgbot.chat.state.tables import TableChat, show_group
from tgbot.model.events import (
    GuestsCalled,
    LeftOut,
    LobbyChanged,
    PlayerForgotten,
    ProfileChanged,
    RuleSetsChanged,
    TableOpened,
    TableRestored,
)
from tgbot.model.invitations import Invitee
from tgbot.model.limits import MINUTE
from tgbot.model.stored import Attachment, Document
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork, on

GUEST, PRESS_START = "guest", "start"  # the subjects of its live messages
_SUBMENU_LASTS = 10 * MINUTE
_MOST_HELD = 30  # invitations that are looked at again when somebody's hours change


class InviteeChat(Attachment):
    front_end = "chat"

    rung: dict[int, float] = field(default_factory=dict)  # when each circle's invitations last rang
    latest: dict[int, str] = field(default_factory=dict)  # the lobby that each home sent them last
    left_out: str | None = None  # a table that was dealt before they pressed Start
    asked: tuple[str, float] = ("", 0)  # beside which table they were last offered a second game, and when


class SubmenuTimer(Document):
    """Everyone sees a group's lobby, so choices that are left open close by themselves."""

    kind = "submenu_timer"

    id: str  # the table's
    at: float

    def due_at(self) -> float:
        return self.at


def invitee_chat(work: UnitOfWork, user: int) -> InviteeChat:
    """To change. It is stored from now on."""
    return InviteeChat.of(work.get_or_add(Invitee(user)))


def open_submenu(
    work: UnitOfWork, table: Table, submenu: Submenu | None, sets: Sequence[ChosenRules] = ()
) -> None:
    kept = TableChat.of(table)
    kept.submenu, kept.rule_sets = submenu, tuple((each.set_id, each.name) for each in sets)
    if submenu:
        work.get_or_add(SubmenuTimer(table.id, 0)).at = work.now + _SUBMENU_LASTS
    lobby_changed(work, table)


@when_due(SubmenuTimer)
def _close_submenu(work: UnitOfWork, timer: SubmenuTimer) -> None:
    if is_due(timer.at, work.now):
        work.delete(timer)
        for table in work.tables([timer.id]):
            if TableChat.of(table).submenu:
                TableChat.of(table).submenu = None
                work.tell(LobbyChanged(table))


def is_to_ask_about_another(work: UnitOfWork, user: int, running: Table) -> bool:
    """Once, however often they tap."""
    known = invitee_chat(work, user)
    if is_new := known.asked[0] != running.id or work.now - known.asked[1] > MINUTE:
        known.asked = running.id, work.now
    return is_new


def take_missed_deal(work: UnitOfWork, user: int) -> Table | None:
    """The table that was dealt before they pressed Start. They are told of it once."""
    for known in map(InviteeChat.of, work.get_many(Invitee, [user])):
        missed, known.left_out = known.left_out, None
        return next(iter(work.tables(filter(None, [missed]))), None)
    return None


def note_posting(work: UnitOfWork, table: Table, *, in_group: bool) -> None:
    """`in_group` brings the group's lobby down to the bottom of its chat."""
    kept = TableChat.of(table)
    kept.serial, kept.posted = kept.serial + in_group, work.now
    lobby_changed(work, table)


@on(TableOpened)
def _opened(work: UnitOfWork, opened: TableOpened) -> None:
    TableChat.of(opened.table).posted = work.now
    show_group(work, opened.table)


@on(LobbyChanged)
def _show_lobby(work: UnitOfWork, changed: LobbyChanged) -> None:
    table, change = changed
    kept, is_open = TableChat.of(table), table.stage == "lobby"
    # A question was about other people than are there now.
    if change == "settings" or (change == "joined" and kept.submenu in ("deal", "cancel")):
        kept.submenu = None
    show_group(work, table)
    for guest in table.lobby.guests:
        is_shown = is_open and table.home.is_by_invitation and guest.state == "joined"
        (live_messages.show if is_shown else live_messages.refresh)(work, guest.user, GUEST, table.id)
    for user in kept.mentioned:
        live_messages.refresh(work, table.home.chat, PRESS_START, f"{table.id}:{user}")
    for seat in table.seats if is_open else ():
        if seat.user and not seat.profile.reachable and seat.user not in kept.mentioned:
            _ask_to_press_start(work, table, seat.user)
    if not is_open:
        kept.posted, kept.submenu, kept.rule_sets, kept.mentioned = 0, None, (), ()


@on(RuleSetsChanged)
def _close_lists(work: UnitOfWork, changed: RuleSetsChanged) -> None:
    """A lobby that is listing the sets would go on showing them as they were."""
    for table in changed.lobbies:
        if TableChat.of(table).submenu == "rules":
            open_submenu(work, table, None)


@on(GuestsCalled)
def _send_lobby(work: UnitOfWork, called: GuestsCalled) -> None:
    table, users = called
    work.get_many(LiveMessage, [live_id(user, GUEST, table.id) for user in users])  # in one fetch
    for user in users:
        live_messages.show(work, user, GUEST, table.id, anew=True)
        latest, home = invitee_chat(work, user).latest, table.home.chat
        if latest.setdefault(home, table.id) != table.id:
            live_messages.refresh(work, user, GUEST, latest[home])  # what is left of it can go now
            latest[home] = table.id


@on(LeftOut)
def _left_out(work: UnitOfWork, event: LeftOut) -> None:
    invitee_chat(work, event.user).left_out = event.table.id
    _ask_to_press_start(work, *event)


def _ask_to_press_start(work: UnitOfWork, table: Table, user: int) -> None:
    if table.home.has_log:
        live_messages.show(work, table.home.chat, PRESS_START, f"{table.id}:{user}", thread=table.home.thread)
        note_lobby(work, user, table)


@on(TableRestored)
def _restored(work: UnitOfWork, restored: TableRestored) -> None:
    if (table := restored.table).stage == "lobby":
        kept = TableChat.of(table)
        kept.serial, kept.submenu = kept.serial + 1, None
        show_group(work, table)
        following = [guest.user for guest in table.lobby.guests if guest.state == "joined"]
        call_guests(work, table, following if table.home.is_by_invitation else [], "request")
        for guest in table.lobby.guests:
            show_afresh(work, guest.user, GUEST, table.id)


def show_afresh(work: UnitOfWork, chat: int, subject: str, about: str) -> None:
    """After a restore, a message may show something later than the backup knows of."""
    for live in work.get_many(LiveMessage, [live_id(chat, subject, about)]):
        if current := live.slot.current:
            live.slot = replace(live.slot, current=replace(current, shown=0))
    live_messages.refresh(work, chat, subject, about)


@on(ProfileChanged)
def _look_at_held_messages(work: UnitOfWork, changed: ProfileChanged) -> None:
    old, new, user = changed.old, changed.player.profile, changed.player.id
    if (old.away, old.quiet, old.zone) != (new.away, new.quiet, new.zone):
        for known in work.get_many(Invitee, [user]):
            for table in work.tables(known.lobbies[-_MOST_HELD:]):
                if table.lobby.guest(user):
                    live_messages.refresh(work, user, GUEST, table.id)


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    user = forgotten.player.id
    for known in work.get_many(Invitee, [user]):
        for table in work.tables(known.lobbies):
            kept = TableChat.of(table)
            kept.mentioned = tuple(each for each in kept.mentioned if each != user)
            # One that has been posted is taken out of the group by its own delivery.
            request = work.get(LiveMessage, live_id(table.home.chat, PRESS_START, f"{table.id}:{user}"))
            if request and request.slot.current is None:
                work.delete(request)
            for group in work.groups([table.home.chat] if table.home.has_log else []):
                for chat in group.ids[:-1]:  # nothing can be taken out of the chat from before an upgrade
                    live_messages.forget(work, chat, PRESS_START, [f"{table.id}:{user}"])
        live_messages.forget(work, user, GUEST, known.lobbies)
