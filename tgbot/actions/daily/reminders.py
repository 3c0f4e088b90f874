"""One reminder a day for those who ask, at the time of day at which they asked."""

from tgbot.actions.actor import Actor
from tgbot.actions.daily.attempts import today_for, todays_attempt
from tgbot.actions.daily.deals import date_in
from tgbot.actions.timers import when_due
from tgbot.actions.timing import awake
from tgbot.actions.timing.clock import is_due
from tgbot.model.daily import ONE_DAY, AttemptFinished, DailyPlayer, DailyReminderChanged
from tgbot.model.limits import DAY, MINUTE
from tgbot.model.unit_of_work import UnitOfWork, on

_GIVES_UP_AFTER = 7 * ONE_DAY  # without a game. The next one starts the reminders again


def set_reminder(work: UnitOfWork, actor: Actor, wanted: bool) -> None:
    player = actor.player(work)
    mine = work.get_or_add(DailyPlayer(player.id))
    mine.asked_at = (awake.night_until(player.profile, work.now) or work.now) if wanted else None
    _schedule(work, mine)
    work.tell(DailyReminderChanged(mine.id, is_due=False))


def _schedule(work: UnitOfWork, mine: DailyPlayer) -> None:
    soonest = work.now + MINUTE
    mine.remind_at = None if mine.asked_at is None else soonest + (mine.asked_at - soonest) % DAY


@on(AttemptFinished)
def _resume(work: UnitOfWork, finished: AttemptFinished) -> None:
    for mine in work.get_many(DailyPlayer, [finished.user]):
        if mine.remind_at is None:
            _schedule(work, mine)


@when_due(DailyPlayer)
def _remind(work: UnitOfWork, mine: DailyPlayer) -> None:
    if not is_due(mine.remind_at, work.now):
        return
    player = work.player(mine.id)
    if player is None or mine.asked_at is None:
        mine.remind_at = None
        return
    profile, today = player.profile, today_for(work, player)
    if today - max([date_in(profile.zone, mine.asked_at), *mine.scores]) > _GIVES_UP_AFTER:
        mine.remind_at = None
    elif morning := awake.night_until(profile, work.now):
        mine.remind_at = morning
    else:
        _schedule(work, mine)
        is_there = profile.reachable and awake.may_ring(profile, work.now)
        if is_there and mine.reminded != today and not todays_attempt(work, player):
            mine.reminded = today
            work.tell(DailyReminderChanged(mine.id, is_due=True))
