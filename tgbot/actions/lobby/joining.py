"""The ways into a lobby: a new game, Join, and a link. An open lobby comes before a new one."""

from contextlib import suppress
from hmac import compare_digest
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tgbot.actions.actor import Actor, tables_here
from tgbot.actions.lobby import invitations, opening, seating
from tgbot.actions.lobby.choices import set_start, set_terms
from tgbot.actions.lobby.dealing import do_what_is_due, say_here
from tgbot.actions.lobby.guests import (
    call_guests,
    check_member,
    lobbies_in,
    lobby_for,
    may_set_up,
)
from tgbot.actions.play.moves import seat_at
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, default_rules, with_rules
from tgbot.model.group import Group
from tgbot.model.limits import DAY, SLOW_CLOCK
from tgbot.model.player import Profile
from tgbot.model.table import Table, Terms, is_live
from tgbot.model.unit_of_work import UnitOfWork


class Wishes(NamedTuple):
    """What was asked for along with a new table."""

    rules: ChosenRules | None = None
    clocks: tuple[int | None, ...] = ()  # the first counts; several if what was typed has several readings
    brisk: bool = False
    short: bool = False
    start: float | None = None  # a set time

    def would_suit(self, lobby: Table) -> bool:
        """A live game for now and one for later are two games. So are two at different times."""
        if self.start and lobby.lobby.deal_at not in (None, self.start):
            return False
        is_for_later = lobby.lobby.roll_call == "to_come"
        if is_for_later != bool(self.start) and (is_for_later or lobby.live):
            return False
        return all(lobby.live == is_live(clock) for clock in self.clocks)

    def applied_to(self, terms: Terms) -> Terms:
        return replace(
            with_rules(terms, self.rules) if self.rules else terms,
            clock=self.clocks[0] if self.clocks else terms.clock,
            brisk=terms.brisk or self.brisk,
            short=terms.short or self.short,
        )


class Arrival(NamedTuple):
    """Where asking for a game has led. With "playing", it is a running game of theirs that is in the way."""

    table: Table
    how: Literal["opened", "joined", "seated_already", "not_seated", "playing"]
    is_granted: bool = True  # their wishes
    unseated: tuple[Profile, ...] = ()  # by a change of pace


def new_game(work: UnitOfWork, actor: Actor, wishes: Wishes, *, must_sit: bool = False) -> Arrival:
    """Without `must_sit`, an open lobby is found even for someone who cannot sit at it."""
    check_member(work, actor, group := actor.group(work))
    if group:
        lobbies = lobbies_in(work, group, actor.thread, actor.user)
        lobbies = [each for each in lobbies if wishes.would_suit(each)]
    else:
        lobbies = [t for t in tables_here(work, actor) if t.stage == "lobby" and t.host == actor.user]
    if not lobbies:
        return _open(work, actor, group, actor.thread, wishes)
    arrival = _come_to(work, actor, table := lobbies[0], must_sit)
    terms, start = wishes.applied_to(table.terms), wishes.start or table.lobby.deal_at
    if (terms, start) == (table.terms, table.lobby.deal_at):
        return arrival
    if not may_set_up(actor, table):
        return arrival._replace(is_granted=False)
    unseated = tuple(set_terms(work, actor, table.id, terms))
    if wishes.start:
        set_start(work, table, wishes.start)
    return arrival._replace(unseated=unseated)


def any_game(work: UnitOfWork, actor: Actor) -> Arrival:
    """With no wishes. Someone who is playing here already gets no second game unasked."""
    tables = [] if actor.in_private else tables_here(work, actor)
    playing = [table for table in tables if table.stage == "playing" and table.has_player(actor.user)]
    if not playing:
        return new_game(work, actor, Wishes(), must_sit=True)
    for table in (table for table in tables if table.stage == "lobby" and Wishes().would_suit(table)):
        check_member(work, actor, actor.group(work))
        if (arrival := _come_to(work, actor, table, must_sit=False)).how != "not_seated":
            return arrival
    return Arrival(playing[0], "playing")


def game_beside(work: UnitOfWork, actor: Actor, table_id: str, *, is_alike: bool = False) -> Arrival:
    """In a group, one of the other pace, unless it `is_alike`."""
    running, _index = seat_at(work, actor, table_id)
    if (group := work.group_of(running)) is None:
        return new_game(work, actor, Wishes(), must_sit=True)
    check_member(work, actor, group)
    thread = running.home.thread
    wishes = Wishes(clocks=(group.live_clock if running.live == is_alike else group.slow_clock,))
    if table := next(filter(wishes.would_suit, lobbies_in(work, group, thread, actor.user)), None):
        return _come_to(work, actor, table, must_sit=True)
    return _open(work, actor, group, thread, wishes)


def paces_beside(work: UnitOfWork, running: Table, user: int) -> list[bool]:
    """Whether each game that they could open beside this one is live."""
    if (group := work.group_of(running)) is None:
        return [running.live]
    return [live for live in (False, True) if seating.is_free(work, group, running.home.thread, user, live)]


def join(work: UnitOfWork, actor: Actor, table_id: str) -> Table:
    table = lobby_for(work, actor, table_id)
    check_member(work, actor, work.group_of(table))
    player = actor.player(work)
    if table.seat_of(player.id) is None:
        seating.sit(work, actor, table)
    elif table.lobby.roll_call:
        say_here(work, table, player.id)
    elif player.profile.reachable:  # anyone else is led to Start again
        raise Refusal("seated_already")
    do_what_is_due(work, table)
    return table


def join_by_link(work: UnitOfWork, actor: Actor, table_id: str, secret: str) -> None:
    table, user = work.table(table_id) if table_id.isalnum() else None, actor.player(work).id
    if not (table and table.lobby.secret and compare_digest(secret.encode(), table.lobby.secret.encode())):
        raise Refusal("link_dead")
    if table.seat_of(user) is None:
        is_stranger = table.lobby.guest(user) is None
        seating.sit(work, actor, table)
        # The host has gone off to share the link, and would not see an edit.
        if is_stranger and len(table.users) == 2 and table.host and work.now - table.lobby.host_called >= DAY:
            table.lobby = replace(table.lobby, host_called=work.now)
            call_guests(work, table, [table.host], "arrival")
    call_guests(work, table, [user], "request")
    do_what_is_due(work, table)


def follow(work: UnitOfWork, actor: Actor, table_id: str) -> None:
    """See a lobby in private that one sits in, or is invited to."""
    call_guests(work, lobby_for(work, actor, table_id), [actor.player(work).id], "request")


def _open(work: UnitOfWork, actor: Actor, group: Group | None, thread: int | None, wishes: Wishes) -> Arrival:
    owner = group or actor.player(work)
    rules = wishes.rules or default_rules(work, owner)
    usual = Terms(rules.rules, group.slow_clock if group else SLOW_CLOCK, brisk=bool(group and group.brisk))
    table = opening.open_table(work, owner, thread, wishes.applied_to(with_rules(usual, rules)))
    if wishes.start:
        set_start(work, table, wishes.start)
    if actor.user:
        opening.count_opening(work, actor.user)
        seating.sit(work, actor, table)
    if group:
        invitations.invite_the_group(work, actor, group, table)
    return Arrival(table, "opened")


def _come_to(work: UnitOfWork, actor: Actor, table: Table, must_sit: bool) -> Arrival:
    if table.seat_of(actor.user) is not None:
        return Arrival(table, "seated_already")
    with suppress(*([] if must_sit else [Refusal])):
        seating.sit(work, actor, table)
        return Arrival(table, "joined")
    return Arrival(table, "not_seated")
