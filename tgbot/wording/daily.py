"""A daily deal's score in words."""

from datetime import date

from babel.dates import format_date

from tgbot.model.daily import DayScore
from tgbot.wording.labels import daily_title
from tgbot.wording.language import Language

DAILY_LINK = "daily"  # the payload of /start


def score_text(_: Language, score: DayScore) -> str:
    if score.gave_up:
        # Translators: a result in the daily deal. It follows "You:" or a name, so it names no person.
        return _("gave up")
    if score.cards:
        return _.plural("{n} card left", "{n} cards left", score.cards)
    # Translators: a result in the daily deal. It follows "You:" or a name, so it names no person.
    return _.plural("won in {n} turn", "won in {n} turns", score.turns)


def par_text(_: Language, par: DayScore) -> str:
    # Translators: how the strongest computer player did in the daily deal, with the reader's cards.
    return _("🤖 Hard, in your seat: {result}", result=score_text(_, par))


def streak_text(_: Language, streak: int) -> str:
    """Nothing for a single day."""
    return _.plural("🔥 {n} day in a row", "🔥 {n} days in a row", streak) if streak > 1 else ""


def share_line(_: Language, day: date, score: DayScore) -> str:
    """Plain text, which names no card and no move."""
    result = f"🃏 {daily_title(_, day)}: {score_text(_, score)}"
    return " · ".join(filter(None, [result, streak_text(_, score.streak)]))


def month_name(_: Language, day: date) -> str:
    return format_date(day, "LLLL", _.code).capitalize()
