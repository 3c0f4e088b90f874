"""Names, places, dates and the title, as all the league's screens say them."""

from collections.abc import Iterable
from datetime import UTC, datetime
from html import escape

from babel import Locale
from babel.dates import format_date

from tgbot.model.limits import DAY
from tgbot.names import tell_apart
from tgbot.timezones.zones import tzinfo_of
from tgbot.views.league import People
from tgbot.wording.language import N_, Language
from tgbot.wording.times import day_and_month

_ORDINALS = {"one": N_("{n}st"), "two": N_("{n}nd"), "few": N_("{n}rd")}


class Names:
    def __init__(self, _: Language, people: People) -> None:
        users = sorted(people)  # so that namesakes keep their numbers when they change places
        self._names = dict(zip(users, tell_apart([people[user] for user in users]), strict=True))
        self._forgotten = _("Someone")

    def plain(self, user: int | None) -> str:
        return self._names.get(user or 0, self._forgotten)

    def of(self, user: int | None) -> str:
        return escape(self.plain(user), quote=False)

    def list_of(self, users: Iterable[int | None]) -> str:
        return ", ".join(map(self.of, users))


def ordinal(_: Language, n: int) -> str:
    return _(_ORDINALS.get(Locale.parse(_.code).ordinal_form(n), N_("{n}th")), n=n)


def day(_: Language, time: float, now: float, zone: str | None = None) -> str:
    where = tzinfo_of(zone) if zone else UTC
    then, today = datetime.fromtimestamp(time, where), datetime.fromtimestamp(now, where)
    return format_date(then, day_and_month(_) if then.year == today.year else "d MMM y", _.code)


def points(_: Language, n: int) -> str:
    return _.plural("{n} point", "{n} points", n)


def games(_: Language, n: int) -> str:
    return _.plural("{n} game", "{n} games", n)


def wins(_: Language, n: int) -> str:
    return _.plural("{n} win", "{n} wins", n)


def held_for(_: Language, since: float, now: float) -> str:
    """Empty if it is not known."""
    if not since:
        return ""
    days = int((now - since) // DAY)
    return _.plural("for {n} day", "for {n} days", days) if days > 0 else _("for under a day")


def forfeit_line(_: Language, forfeit: str) -> str:
    return _("Forfeit: {forfeit}", forfeit=escape(forfeit, quote=False)) if forfeit else ""
