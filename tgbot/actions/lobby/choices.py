"""What the host of a lobby chooses: its terms, and when it is dealt."""

from msgspec.structs import replace

from core.rules import MIN_SEATS
from tgbot.actions.actor import Actor
from tgbot.actions.lobby.guests import (
    call_guests,
    hosted_lobby,
    lobby_changed,
    set_guest_state,
)
from tgbot.actions.lobby.seating import is_free, unseat
from tgbot.actions.play import ending
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import rules_by_key, with_rules
from tgbot.model.group import GameName
from tgbot.model.invitations import Invitee
from tgbot.model.limits import DAY, LIVE_LOBBY_LIFE, LOBBY_LIFE, LONGEST_CLOCK, SHORTEST_CLOCK, STILL_HERE_FOR
from tgbot.model.player import Profile
from tgbot.model.table import Table, Terms, is_live
from tgbot.model.unit_of_work import UnitOfWork


def set_rules(work: UnitOfWork, actor: Actor, table_id: str, key: str) -> None:
    table = hosted_lobby(work, actor, table_id)
    set_terms(work, actor, table_id, with_rules(table.terms, rules_by_key(work, actor, key)))


def set_clock(work: UnitOfWork, actor: Actor, table_id: str, clock: int | None) -> list[Profile]:
    return set_terms(work, actor, table_id, replace(hosted_lobby(work, actor, table_id).terms, clock=clock))


def set_switches(work: UnitOfWork, actor: Actor, table_id: str, **switches: bool) -> None:
    """`brisk` and `short`."""
    table = hosted_lobby(work, actor, table_id)
    table.terms = replace(table.terms, **switches)
    lobby_changed(work, table)


def set_terms(work: UnitOfWork, actor: Actor, table_id: str, terms: Terms) -> list[Profile]:
    """Returns those who have to join again."""
    table, live = hosted_lobby(work, actor, table_id), is_live(terms.clock)
    if terms.clock is not None and not SHORTEST_CLOCK <= terms.clock <= LONGEST_CLOCK:
        raise Refusal("bad_clock")
    gone = _unseat_those_of_long_ago(work, actor, table) if live and not table.live else []
    if live != table.live:
        group = work.group_of(table)
        if group and not all(is_free(work, group, table.home.thread, each, live) for each in table.users):
            raise Refusal("someone_busy")
        table.lobby = replace(table.lobby, deal_at=None, roll_call="")  # it was chosen for the other pace
    table.terms = terms
    lobby_changed(work, table, "settings")
    return gone


def set_name(work: UnitOfWork, actor: Actor, table_id: str, game: GameName) -> None:
    """For a table by invitation, and the host's later ones. A group has a setting of its own."""
    table = hosted_lobby(work, actor, table_id)
    if not table.home.is_by_invitation:
        raise Refusal("dead_button")
    table.style = replace(table.style, game=game)
    work.get_or_add(Invitee(actor.player(work).id)).game = game
    lobby_changed(work, table)


def set_self_deal(work: UnitOfWork, actor: Actor, table_id: str, players: int, seconds: int) -> list[Profile]:
    """With neither, somebody has to deal. Returns those who have to join again."""
    if (players and not MIN_SEATS <= players < 100) or not 0 <= seconds <= DAY:
        raise Refusal("dead_button")
    table, deal_at = hosted_lobby(work, actor, table_id), work.now + seconds if seconds else None
    if deal_at and seconds > STILL_HERE_FOR:
        set_start(work, table, deal_at)
        return []
    gone = _unseat_those_of_long_ago(work, actor, table) if table.lobby.roll_call else []
    table.lobby = replace(table.lobby, deal_with=players or None, deal_at=deal_at, roll_call="")
    lobby_changed(work, table, "settings")
    return gone


def choose_start(work: UnitOfWork, actor: Actor, table_id: str, time: float) -> None:
    set_start(work, hosted_lobby(work, actor, table_id), time)


def set_start(work: UnitOfWork, table: Table, time: float) -> None:
    if not work.now < time <= work.now + LOBBY_LIFE:
        raise Refusal("bad_start")
    table.lobby = replace(
        table.lobby, deal_with=None, deal_at=time, roll_call="to_come" if table.live else ""
    )
    lobby_changed(work, table, "settings")


def cancel(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """Never a game that has been dealt since."""
    ending.cancel(work, actor, hosted_lobby(work, actor, table_id).id)


def _unseat_those_of_long_ago(work: UnitOfWork, actor: Actor, table: Table) -> list[Profile]:
    """They did not sit down to a live game that starts now, and may be asleep."""
    long_ago = work.now - LIVE_LOBBY_LIFE
    gone = work.players(
        s.user for s in table.seats if s.user and s.user != actor.user and s.joined < long_ago
    )
    for player in gone:
        unseat(work, table, player, keep_open=True)
        if table.home.is_by_invitation:
            set_guest_state(table, player.id, "invited")
            call_guests(work, table, [player.id], "invitation")
    return [player.profile for player in gone]
