"""A group's part in the daily deal: who is ranked, and when a date gets its message."""

from datetime import UTC, date, datetime, time

from msgspec.structs import replace

from tgbot.actions.actor import Actor
from tgbot.actions.daily.deals import date_in, open_days
from tgbot.actions.lobby.guests import check_member, has_left, note_group
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.model.daily import (
    ONE_DAY,
    AttemptFinished,
    DailyGroup,
    DailyPlayer,
    DailyRankingChanged,
    DailyRankingDue,
)
from tgbot.model.events import (
    GroupRestored,
    GroupRestyled,
    GroupsMerged,
    GroupUpgraded,
    MemberLeft,
    PlayerForgotten,
)
from tgbot.model.group import Group
from tgbot.model.limits import HOUR
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.timezones.zones import tzinfo_of

MOST_MEMBERS = 200  # those who played last
_MOST_GROUPS = 20  # of one person's, the latest
_MORNING = time(9)
_POSTS_UNPLAYED = 2 * ONE_DAY


def switch_on(work: UnitOfWork, actor: Actor) -> None:
    """Or post today's message again. Anyone may, unless it has been switched off."""
    group, daily = _here(work, actor)
    if daily.is_on is False and not actor.runs(daily.host):
        raise Refusal("daily_is_off")
    zone = None if actor.user is None else actor.player(work).profile.zone
    if not daily.is_on:
        daily.is_on, daily.host, daily.zone = True, actor.user, zone
    daily.thread, daily.zone = actor.thread, daily.zone or zone
    if actor.user is not None:
        count_in(work, actor)
    today = date_in(zone or group.zone or daily.zone, work.now)
    _keep_going(work, group, daily, today)
    _post(work, group, daily, today, was_asked_for=True)


def switch_off(work: UnitOfWork, actor: Actor) -> None:
    group, daily = _here(work, actor)
    if not actor.runs(daily.host):
        raise Refusal("daily_not_yours")
    # From now on it is for them, or an admin, to switch it on again.
    daily.is_on, daily.host, daily.post_at, daily.posted = False, actor.user, None, []
    if actor.user is not None:
        note_group(actor.player(work), group)  # so that /forget finds it
    work.tell(DailyRankingChanged(group))


def count_in(work: UnitOfWork, actor: Actor) -> None:
    """They have shown that they are in the group, so it ranks their scores."""
    (group, daily), player = _here(work, actor), actor.player(work)
    note_group(player, group)
    if player.id not in daily.members and any(
        mine.scores for mine in work.get_many(DailyPlayer, [player.id])
    ):
        _add(daily, player.id)
        work.tell(DailyRankingChanged(group))


def groups_of(work: UnitOfWork, player: Player) -> list[Group]:
    """Each once, though they may know it by two ids."""
    groups = {group.id: group for group in work.groups(player.groups)}
    return list(groups.values())


def _here(work: UnitOfWork, actor: Actor) -> tuple[Group, DailyGroup]:
    if (group := actor.group(work)) is None:
        raise Refusal("dead_button")
    check_member(work, actor, group)
    return group, work.get_or_add(DailyGroup(group.first_id))


def _add(daily: DailyGroup, user: int) -> None:
    daily.members = [*(other for other in daily.members if other != user), user][-MOST_MEMBERS:]


def _keep_going(work: UnitOfWork, group: Group, daily: DailyGroup, day: date) -> None:
    daily.active = max(day, daily.active or day)
    daily.post_at = daily.post_at or _next_morning(group.zone or daily.zone, work.now)


def _next_morning(zone: str | None, after: float) -> float:
    where, day = tzinfo_of(zone) if zone else UTC, date_in(zone, after)
    mornings = (datetime.combine(each, _MORNING, where).timestamp() for each in (day, day + ONE_DAY))
    return next(morning for morning in mornings if morning > after)


def _post(work: UnitOfWork, group: Group, daily: DailyGroup, day: date, was_asked_for: bool = False) -> None:
    if was_asked_for or day not in daily.posted:
        daily.posted = [each for each in open_days(work.now) if each in (day, *daily.posted)]
        work.tell(DailyRankingDue(group, day, daily.thread, was_asked_for))


@on(AttemptFinished)
def _rank(work: UnitOfWork, finished: AttemptFinished) -> None:
    user, day = finished
    groups = [group for player in work.players([user]) for group in groups_of(work, player)[-_MOST_GROUPS:]]
    work.get_many(DailyGroup, [group.first_id for group in groups])  # in one fetch
    for group in groups:
        if not has_left(work, user, group):
            _add(daily := work.get_or_add(DailyGroup(group.first_id)), user)
            if daily.is_on:
                _keep_going(work, group, daily, day)
                _post(work, group, daily, day)
                work.tell(DailyRankingChanged(group))


@when_due(DailyGroup)
def _morning(work: UnitOfWork, daily: DailyGroup) -> None:
    if not is_due(daily.post_at, work.now):
        return
    daily.post_at = None
    if (group := work.group(daily.id)) and daily.active:
        zone = group.zone or daily.zone
        if (today := date_in(zone, work.now)) - daily.active <= _POSTS_UNPLAYED:
            daily.post_at = _next_morning(zone, work.now + HOUR)
            _post(work, group, daily, today)


def _take_out(work: UnitOfWork, group: Group, user: int) -> None:
    for daily in work.get_many(DailyGroup, [group.first_id]):
        daily.host = None if daily.host == user else daily.host
        if user in daily.members:
            daily.members.remove(user)
            work.tell(DailyRankingChanged(group))


on(MemberLeft)(lambda work, left: _take_out(work, *left))


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    for group in groups_of(work, forgotten.player):
        _take_out(work, group, forgotten.player.id)


def _show_again(work: UnitOfWork, group: Group) -> None:
    if any(daily.is_on for daily in work.get_many(DailyGroup, [group.first_id])):
        work.tell(DailyRankingChanged(group))


on(GroupRestyled)(lambda work, event: _show_again(work, event.group))
on(GroupRestored)(lambda work, event: _show_again(work, event.group))


@on(GroupsMerged)
def _merge(work: UnitOfWork, merged: GroupsMerged) -> None:
    group = merged.group
    for early in work.get_many(DailyGroup, [group.id]):
        work.delete(early)
        old = work.get_or_add(DailyGroup(group.first_id))
        for user in early.members:
            _add(old, user)
        if early.is_on is not None:  # the later word
            work.add(replace(early, id=old.id, members=old.members))


@on(GroupUpgraded)
def _upgraded(work: UnitOfWork, upgraded: GroupUpgraded) -> None:
    """A supergroup does not take over its old group's messages."""
    for daily in work.get_many(DailyGroup, [upgraded.group.first_id]):
        for day in daily.posted:
            if day in open_days(work.now):
                work.tell(DailyRankingDue(upgraded.group, day, daily.thread, was_asked_for=False))
