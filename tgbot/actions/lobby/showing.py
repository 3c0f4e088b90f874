"""Telling everyone who follows a lobby that it has changed."""

from msgspec.structs import replace

from tgbot.actions import live_messages
from tgbot.actions.lobby import schedule
from tgbot.model.invitations import Invitee
from tgbot.model.lobby import Guest, GuestState, Lobby, LobbyTimer, Occasion
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

# The subjects of live messages: a guest's private one, and a group's request that somebody press Start.
GUEST, PRESS_START = "guest", "start"

_MOST_NOTED = 100


def refresh_lobby(work: UnitOfWork, table: Table) -> None:
    """Call it after any change to a lobby, its deal and its closing included."""
    work.show_group(table)
    if table.home.is_practice:
        return
    for guest in table.lobby.guests:
        if table.stage == "lobby" and table.home.is_by_invitation and guest.state == "joined":
            live_messages.show(work, guest.user, GUEST, table.id)
        else:
            live_messages.refresh(work, guest.user, GUEST, table.id)
    for user in table.lobby.mentioned:
        live_messages.refresh(work, table.home.chat, PRESS_START, f"{table.id}:{user}")
    for seat in table.seats if table.stage == "lobby" else ():
        if seat.user and not seat.profile.reachable and seat.user not in table.lobby.mentioned:
            ask_to_press_start(work, table, seat.user)
    set_timer(work, table)
    if table.stage != "lobby":
        table.lobby, table.submenu = Lobby(), None


def ask_to_press_start(work: UnitOfWork, table: Table, user: int) -> None:
    if table.home.has_log:
        live_messages.show(work, table.home.chat, PRESS_START, f"{table.id}:{user}", thread=table.home.thread)
        _note(work, user, table)


def send_lobby(work: UnitOfWork, table: Table, user: int, occasion: Occasion) -> None:
    """A new message in the person's private chat. Unless they asked for it, it waits for their morning."""
    guest = table.lobby.guest(user) or Guest(user)
    state = guest.state if table.seat_of(user) is None else "joined"
    put_guest(table, replace(guest, state=state, occasion=occasion))
    live_messages.show(work, user, GUEST, table.id, anew=True)
    _note(work, user, table)
    latest, home = invitee(work, user).latest, table.home.chat
    if latest.setdefault(home, table.id) != table.id:
        live_messages.refresh(work, user, GUEST, latest[home])  # what is left of it can go now
        latest[home] = table.id


def put_guest(table: Table, guest: Guest) -> None:
    guests = {each.user: each for each in table.lobby.guests} | {guest.user: guest}
    table.lobby = replace(table.lobby, guests=tuple(guests.values()))


def set_guest_state(table: Table, user: int, state: GuestState) -> None:
    if guest := table.lobby.guest(user):
        awaited_as = None if state == "removed" else guest.awaited_as
        put_guest(table, replace(guest, state=state, awaited_as=awaited_as))


def invitee(work: UnitOfWork, user: int) -> Invitee:
    """To change. It is stored from now on."""
    if (found := work.get(Invitee, user)) is None:
        work.add(found := Invitee(user))
    return found


def set_timer(work: UnitOfWork, table: Table) -> None:
    time = schedule.deals_itself_at(table) or schedule.asks_at(table)
    old = work.get(LobbyTimer, table.id)
    if time is not None:
        work.add(LobbyTimer(table.id, time))
    elif old:
        work.delete(old)


def _note(work: UnitOfWork, user: int, table: Table) -> None:
    person = invitee(work, user)
    if table.id not in person.lobbies:
        person.lobbies = [*person.lobbies, table.id][-_MOST_NOTED:]
