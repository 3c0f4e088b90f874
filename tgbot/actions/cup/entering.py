"""What people do with a cup: open it, enter, drop out, start it and call it off."""

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.cup import rounds
from tgbot.actions.league.labels import give_labels
from tgbot.actions.lobby import invitations
from tgbot.actions.lobby.guests import check_member, note_group
from tgbot.actions.lobby.joining import Wishes
from tgbot.actions.lobby.seating import check_table_count
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import default_rules, with_rules
from tgbot.model.cup import (
    CUPS_PER_PLAYER,
    FEWEST_ENTRANTS,
    MOST_ENTRANTS,
    MOST_ROUNDS,
    Cup,
    CupChanged,
    CupList,
    Entrant,
    EntrantForgotten,
    InvitationsChanged,
)
from tgbot.model.events import (
    GroupRestored,
    GroupRestyled,
    GroupsMerged,
    GroupUpgraded,
    MemberLeft,
    PlayerForgotten,
    ProfileChanged,
)
from tgbot.model.group import Group
from tgbot.model.limits import DAY, HOUR, LIVE_LOBBY_LIFE, MINUTE, SLOW_CLOCK
from tgbot.model.player import Profile
from tgbot.model.table import Terms, is_live
from tgbot.model.unit_of_work import UnitOfWork, on

_LIVE_ROUNDS = (15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 4 * HOUR)
_SLOW_ROUNDS = (DAY, 2 * DAY, 4 * DAY, 7 * DAY, 14 * DAY)


def round_lengths(terms: Terms) -> list[int]:
    """Those that the host may choose from: each has room for a few turns that run to the clock's end."""
    lengths = _LIVE_ROUNDS if is_live(terms.clock) else _SLOW_ROUNDS
    return [each for each in lengths if each >= min(4 * (terms.clock or SLOW_CLOCK), lengths[-1])]


def _usual_round_length(terms: Terms) -> int:
    """For slow games, about what the pace model gives four players far apart."""
    if terms.clock and is_live(terms.clock):
        wanted = 30 * terms.clock
    else:
        wanted = 4 * DAY if terms.rules.ending == "first_out" else 7 * DAY
    return next((each for each in round_lengths(terms) if each >= wanted), round_lengths(terms)[-1])


def open_cups(work: UnitOfWork, owner: int) -> list[Cup]:
    """Of a person, or of a group by its first id."""
    ids = [each for cups in work.get_many(CupList, [owner]) for each in cups.unfinished]
    return [cup for cup in work.get_many(Cup, ids) if cup.is_open]


def cup_in(work: UnitOfWork, group: Group) -> Cup | None:
    """A group has one at a time."""
    return next(iter(open_cups(work, group.first_id)), None)


def cup_for(work: UnitOfWork, actor: Actor, cup_id: str) -> Cup:
    """From a group, one of its own. In private, one of a group that they have to do with."""
    cup, here = work.get(Cup, cup_id), actor.group(work)
    group = work.group(cup.group) if cup else None
    if cup is None or group is None:
        raise Refusal("cup_over")
    if group is not here if here else set(group.ids).isdisjoint(actor.player(work).groups):
        raise Refusal("dead_button")
    return cup


def open_cup(work: UnitOfWork, actor: Actor, wishes: Wishes, name: str) -> Cup:
    if (group := actor.group(work)) is None:
        raise Refusal("group_command")
    if cup_in(work, group):
        raise Refusal("cup_running")
    rules = default_rules(work, group)
    terms = wishes.applied_to(with_rules(Terms(rules.rules, group.slow_clock, brisk=group.brisk), rules))
    work.add(cup := Cup(work.token(10), group.first_id, name, terms, _usual_round_length(terms), work.now))
    work.get_or_add(CupList(group.first_id)).unfinished = [cup.id]
    if actor.user:
        enter(work, actor, cup.id)
    cup.invited = invitations.call_the_group(work, actor, group, but=cup.users)
    work.tell(InvitationsChanged(cup, cup.invited, are_new=True))
    work.tell(CupChanged(cup, is_news=True))
    return cup


def enter(work: UnitOfWork, actor: Actor, cup_id: str) -> Cup:
    """After the start, it is for the next round."""
    cup, player = cup_for(work, actor, cup_id), actor.player(work)
    if not cup.has_rounds_to_deal:
        raise Refusal("cup_last_round" if cup.is_open else "cup_over")
    check_member(work, actor, group := work.group(cup.group))
    if player.id in cup.staying:
        raise Refusal("cup_entered_already")
    check_table_count(work, player)
    if entrant := cup.entrant(player.id):
        entrant.is_out = False
    elif len(cup.entrants) >= MOST_ENTRANTS:
        raise Refusal("cup_full", n=MOST_ENTRANTS)
    elif len(open_cups(work, player.id)) >= CUPS_PER_PLAYER:
        raise Refusal("too_many_cups", n=CUPS_PER_PLAYER)
    else:
        cup.entrants.append(Entrant(player.id, work.now))
        mine = work.get_or_add(CupList(player.id))
        mine.unfinished = [*(each.id for each in work.get_many(Cup, mine.unfinished)), cup.id]
    if group:
        note_group(player, group)
        give_labels(work, group, [player])
    if cup.stage == "signup":
        cup.host = cup.host or player.id
    _changed(work, cup, player.id)
    return cup


def drop_out(work: UnitOfWork, actor: Actor, cup_id: str) -> Cup:
    """Of the rounds still to be dealt. Their points stay, and so does a game that has begun."""
    cup, user = cup_for(work, actor, cup_id), actor.player(work).id
    if not cup.has_rounds_to_deal:
        raise Refusal("cup_last_round" if cup.is_open else "cup_over")
    if user not in cup.staying:
        raise Refusal("cup_not_entered")
    _take_out(work, cup, user)
    return cup


def stop_invitations(work: UnitOfWork, actor: Actor, cup_id: str) -> None:
    """To all new games of its group."""
    cup = cup_for(work, actor, cup_id)
    invitations.choose(work, actor, cup.group, "none")
    _uninvite(work, cup, actor.player(work).id)


def _take_out(work: UnitOfWork, cup: Cup, user: int) -> None:
    if entrant := cup.entrant(user):
        entrant.is_out = True
        if not cup.rounds:
            cup.entrants.remove(entrant)
            rounds.unlist(work, cup, user)
    if cup.host == user:
        cup.host = next(iter(cup.staying), None)
    if cup.entrants:
        _changed(work, cup, user)
    else:
        rounds.call_off(work, cup)


def _changed(work: UnitOfWork, cup: Cup, *users: int) -> None:
    """`users` are those whose invitation, if they have one, shows the change."""
    if cup.stage == "signup":
        cup.active = work.now
        work.tell(InvitationsChanged(cup, [user for user in users if user in cup.invited]))
    work.tell(CupChanged(cup))


def _hosted_signup(work: UnitOfWork, actor: Actor, cup_id: str) -> Cup:
    cup = cup_for(work, actor, cup_id)
    if cup.stage != "signup":
        raise Refusal("cup_begun" if cup.is_open else "cup_over")
    if not actor.runs(cup.host):
        raise actor.not_the_host()
    check_member(work, actor, work.group(cup.group))
    return cup


def set_terms(work: UnitOfWork, actor: Actor, cup_id: str, wishes: Wishes, name: str) -> list[Profile]:
    """Returns those who have to join again: they entered a slow cup, and may be asleep by now."""
    cup = _hosted_signup(work, actor, cup_id)
    terms, was_live = wishes.applied_to(cup.terms), cup.live
    if cup.round_length == _usual_round_length(cup.terms) or cup.round_length not in round_lengths(terms):
        cup.round_length = _usual_round_length(terms)
    cup.terms, cup.name = terms, name or cup.name
    long_ago = work.now - LIVE_LOBBY_LIFE if cup.live and not was_live else 0
    gone = work.players(
        each.user for each in cup.entrants if each.user and each.user != actor.user and each.joined < long_ago
    )
    for player in gone:
        _take_out(work, cup, player.id)
    _changed(work, cup, *cup.invited)
    return [player.profile for player in gone]


def set_length(work: UnitOfWork, actor: Actor, cup_id: str, length: int) -> None:
    cup = _hosted_signup(work, actor, cup_id)
    if not 1 <= length <= MOST_ROUNDS:
        raise Refusal("cup_bad_rounds", n=MOST_ROUNDS)
    cup.length = length
    _changed(work, cup)


def set_round_length(work: UnitOfWork, actor: Actor, cup_id: str, seconds: int) -> None:
    cup = _hosted_signup(work, actor, cup_id)
    if seconds not in round_lengths(cup.terms):
        raise Refusal("dead_button")
    cup.round_length = seconds
    _changed(work, cup)


def start(work: UnitOfWork, actor: Actor, cup_id: str) -> None:
    """The cup's timer deals the first round, like every other."""
    cup = _hosted_signup(work, actor, cup_id)
    if len(rounds.ready_players(work, cup)) < FEWEST_ENTRANTS:
        raise Refusal("cup_too_few", n=FEWEST_ENTRANTS)
    rounds.start(work, cup)


def cancellable(work: UnitOfWork, actor: Actor, cup_id: str) -> Cup:
    """Once there are results, a host who is behind cannot wipe them out."""
    cup = cup_for(work, actor, cup_id)
    if not cup.is_open:
        raise Refusal("cup_over")
    if any(match.points for match in cup.matches):
        if not actor.runs(None):
            raise Refusal("cup_admin_only")
    elif not actor.runs(cup.host):
        raise actor.not_the_host()
    return cup


def cancel(work: UnitOfWork, actor: Actor, cup_id: str) -> None:
    rounds.call_off(work, cancellable(work, actor, cup_id))


@on(MemberLeft)
def _member_left(work: UnitOfWork, left: MemberLeft) -> None:
    if cup := cup_in(work, left.group):
        _uninvite(work, cup, left.user)
        if left.user in cup.staying:
            _take_out(work, cup, left.user)


def _uninvite(work: UnitOfWork, cup: Cup, user: int) -> None:
    if user in cup.invited:
        cup.invited.remove(user)
        work.tell(InvitationsChanged(cup, [user]))


@on(ProfileChanged)
def _profile_changed(work: UnitOfWork, changed: ProfileChanged) -> None:
    old, new = changed.old, changed.player.profile
    if changed.player.groups and (old.first, old.last, old.reachable) != (new.first, new.last, new.reachable):
        for cup in open_cups(work, changed.player.id):
            work.tell(CupChanged(cup))


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    user = forgotten.player.id
    for group in work.groups(forgotten.player.groups):
        if running := cup_in(work, group):
            _uninvite(work, running, user)
    for mine in work.get_many(CupList, [user]):
        ids = [*mine.unfinished, *mine.finished]
        for cup in work.get_many(Cup, ids):
            if cup.is_open:
                _wipe_points(cup, user)
                _take_out(work, cup, user)
            if entrant := cup.entrant(user):
                entrant.user = None
        work.delete(mine)
        work.tell(EntrantForgotten(user, ids))


def _wipe_points(cup: Cup, user: int) -> None:
    """A cup must not be won by somebody with no name."""
    for match in cup.matches:
        for seat, index in enumerate(match.entrants):
            if match.points and cup.entrants[index].user == user:
                match.points[seat] = 0


@on(GroupRestored)
def _restored(work: UnitOfWork, event: GroupRestored) -> None:
    if cup := cup_in(work, event.group):
        rounds.restored(work, cup)


@on(GroupsMerged)
def _merge(work: UnitOfWork, merged: GroupsMerged) -> None:
    """If both halves have a cup open, both go on, and the group's commands mean the newer."""
    for newer in work.get_many(CupList, [merged.group.id]):
        cups = work.get_or_add(CupList(merged.group.first_id))
        cups.unfinished, cups.finished = newer.unfinished + cups.unfinished, cups.finished + newer.finished
        for cup in work.get_many(Cup, [*newer.unfinished, *newer.finished]):
            cup.group = cups.id
        work.delete(newer)


def _follow_group(work: UnitOfWork, event: GroupRestyled | GroupUpgraded) -> None:
    group = event.group
    for cup in open_cups(work, group.first_id):
        for table in work.tables(cup.running_tables):
            table.style, table.home = group.style, replace(table.home, chat=group.id)
        work.tell(CupChanged(cup))


on(GroupRestyled)(_follow_group)
on(GroupUpgraded)(_follow_group)
