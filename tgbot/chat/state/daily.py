"""The daily deal's messages: a person's result and reminder, and a group's ranking for each date."""

from datetime import date

from tgbot.actions.daily.deals import open_days
from tgbot.chat.state import live_messages
from tgbot.chat.state.groups import GroupChat
from tgbot.model.daily import (
    AttemptBegun,
    AttemptFinished,
    DailyRankingChanged,
    DailyRankingDue,
    DailyReminderChanged,
    ParKnown,
    closes_at,
)
from tgbot.model.events import PlayerForgotten
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.store.outbox import Outgoing, Priority

RESULT, REMINDER, RANKING = "daily_result", "daily_reminder", "daily_ranking"  # subjects of live messages


def show_result(work: UnitOfWork, user: int, day: date) -> None:
    live = live_messages.show(work, user, RESULT, str(day), anew=True)
    work.effect(Outgoing).marks[live.feed] = Priority.LATER  # not ahead of the game's last moves


on(AttemptFinished)(lambda work, finished: show_result(work, *finished))
on(AttemptBegun)(lambda work, begun: live_messages.refresh(work, begun.user, REMINDER, ""))


@on(ParKnown)
def _add_par(work: UnitOfWork, known: ParKnown) -> None:
    for user in known.users:
        live_messages.refresh(work, user, RESULT, str(known.day))


@on(DailyReminderChanged)
def _remind(work: UnitOfWork, changed: DailyReminderChanged) -> None:
    if changed.is_due:
        live_messages.show(work, changed.user, REMINDER, "", anew=True)
    else:
        live_messages.refresh(work, changed.user, REMINDER, "")


@on(DailyRankingDue)
def _post_ranking(work: UnitOfWork, due: DailyRankingDue) -> None:
    live = live_messages.show(work, due.group.id, RANKING, str(due.day), anew=due.was_asked_for)
    live.thread = None if GroupChat.of(due.group).no_topics else due.thread
    live.wake_at = closes_at(due.day)


@on(DailyRankingChanged)
def _refresh_rankings(work: UnitOfWork, changed: DailyRankingChanged) -> None:
    for day in open_days(work.now):
        live_messages.refresh(work, changed.group.id, RANKING, str(day))


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    live_messages.forget(work, forgotten.player.id, RESULT, map(str, open_days(work.now)))
    live_messages.forget(work, forgotten.player.id, REMINDER, [""])
