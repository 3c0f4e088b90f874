"""Which cards a date has. Choosing them and `hard`'s game are too slow for a command, so it asks for them."""

import hmac
from datetime import UTC, date, datetime

from core.daily import Outcome
from core.record import Record
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.model.daily import ONE_DAY, DailySecret, Deal, DealChosen, DealWanted, ParKnown, closes_at
from tgbot.model.limits import MINUTE
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.timezones.zones import tzinfo_of

MOST_WAITING = 20  # people, in the moment that it takes to choose a date's cards
_SECRET = "bot"
_SECRET_LENGTH = 32  # five bits a letter
_ASK_AGAIN = 10  # seconds, in case the worker that was choosing has died


def date_in(zone: str | None, now: float) -> date:
    return datetime.fromtimestamp(now, tzinfo_of(zone) if zone else UTC).date()


def open_days(now: float) -> list[date]:
    """The dates that somebody may be playing."""
    return [date_in(None, now) + days * ONE_DAY for days in (-1, 0, 1)]


def keyed_hash(work: UnitOfWork, text: str) -> str:
    kept = work.get(DailySecret, _SECRET)
    if kept is None:
        work.add(kept := DailySecret(_SECRET, work.token(_SECRET_LENGTH)))
    return hmac.new(kept.secret.encode(), text.encode(), "sha256").hexdigest()


def wait_for(work: UnitOfWork, deal: Deal, user: int) -> None:
    """For its cards or, if it has them, for its par."""
    if user not in deal.waiting:
        if not deal.seed and len(deal.waiting) >= MOST_WAITING:
            raise Refusal("daily_shuffling")
        deal.waiting.append(user)
    _ask(work, deal)


def keep_seed(work: UnitOfWork, day: date, seed: str) -> None:
    deal = work.get(Deal, str(day))
    if deal and not deal.seed:
        users, deal.waiting = deal.waiting, []
        deal.seed, deal.ask_at = seed, work.now + MINUTE  # the par is not needed before a game ends
        work.tell(DealChosen(deal, users))


def keep_par(work: UnitOfWork, day: date, seed: str, game: Record, par: Outcome) -> None:
    deal = work.get(Deal, str(day))
    if deal and deal.seed == seed:
        users, deal.waiting = deal.waiting, []
        deal.ask_at, deal.par, deal.moves = None, par, [f"{seat} {move}" for seat, move in game.moves]
        work.tell(ParKnown(day, users))


def _ask(work: UnitOfWork, deal: Deal) -> None:
    deal.ask_at = work.now + (MINUTE if deal.seed else _ASK_AGAIN)
    work.tell(DealWanted(deal.day, keyed_hash(work, deal.id), deal.seed))


@when_due(Deal)
def _ask_again(work: UnitOfWork, deal: Deal) -> None:
    if work.now >= closes_at(deal.day):
        deal.ask_at, deal.waiting = None, []
    elif is_due(deal.ask_at, work.now):
        _ask(work, deal)
