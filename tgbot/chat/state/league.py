"""The league's messages: a season's end, a review, and the member tags."""

from tgbot.chat.state import live_messages
from tgbot.chat.state.queued import TagUpdate, send
from tgbot.model.events import PlayerForgotten
from tgbot.model.league.career import Career
from tgbot.model.league.events import ReviewChanged, SeasonEnded, TagsBehind
from tgbot.model.limits import HOUR
from tgbot.model.unit_of_work import UnitOfWork, on

SEASON, REVIEW = "season", "review"  # the subjects of its live messages

on(TagsBehind)(lambda work, event: send(work, TagUpdate(chat=event.group.id)))


@on(SeasonEnded)
def _announce(work: UnitOfWork, ended: SeasonEnded) -> None:
    for group in work.groups([ended.season.league]):
        news = live_messages.show(work, group.id, SEASON, ended.season.id)
        news.wake_at = work.now + HOUR  # a backup holds timers, but not the outbox


@on(ReviewChanged)
def _show_review(work: UnitOfWork, changed: ReviewChanged) -> None:
    live_messages.show(work, changed.user, REVIEW, changed.review.id, anew=changed.is_news)


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    for career in work.get_many(Career, [forgotten.player.id]):
        live_messages.forget(work, career.id, REVIEW, {each for each, _asked in career.reviews})
