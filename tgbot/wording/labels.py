"""What a table and its players are called, for one reader."""

from datetime import date
from html import escape

from babel.dates import format_date

from core.computer.levels import Level
from tgbot.model.group import GameName
from tgbot.names import plain_name, tell_apart
from tgbot.views.seats import in_era
from tgbot.views.table_view import TableView
from tgbot.wording.language import N_, Language, language
from tgbot.wording.times import day_and_month

LEVEL_NAMES: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
_TITLES: dict[GameName, str] = {
    "shithead": N_("💩 Shithead"),
    "palace": N_("🤡 Palace fool"),
    "shed": N_("🪣 Shedhead"),
    "karma": N_("🌀 Bad karma"),
}


class Labels:
    def __init__(self, table: TableView, speaks: Language | None = None) -> None:
        code = table.seat.profile.language if table.seat else table.style.language
        self.language = _ = speaks or language(code)
        self.plain_names = tell_apart(
            [
                (f"🤖 {_(LEVEL_NAMES[f.computer])}", "") if f.computer else (f.first, f.last)
                for f in table.seats
            ]
        )
        self.names = [escape(name, quote=False) for name in self.plain_names]
        self.plain_title = self._title(table)
        self.title = escape(self.plain_title, quote=False)

    def list_of(self, seats: list[int] | tuple[int, ...]) -> str:
        return ", ".join(self.names[seat] for seat in seats)

    def _title(self, table: TableView) -> str:
        _ = self.language
        if table.home.is_practice:
            return _("Practice")
        if table.home.is_daily:
            return daily_title(_, date.fromisoformat(table.home.day))
        if cup := table.home.cup:
            return _("{cup}, round {number}", cup=cup.name, number=cup.number)
        name = self._company(table) if table.home.is_by_invitation else group_name(_, table.style.title)
        if table.seat and table.seat.namesake:
            name += f" ({table.seat.namesake})"
        return _("{group}, table {number}", group=name, number=table.number) if table.number else name

    def _company(self, table: TableView) -> str:
        """A table with no group goes by its people, in an order that the deal does not change."""
        seats = zip(self.plain_names, table.seats, strict=True)
        names = sorted((bool(seat.computer), name) for name, seat in seats)
        people = [name for is_computer, name in names if not is_computer]
        shown = people if len(people) > 1 else [name for _is_computer, name in names]
        if len(shown) > 3:
            return f"{shown[0]}, {shown[1]} +{len(shown) - 2}"
        return " & ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def group_name(_: Language, title: str) -> str:
    return plain_name(title, 32) or _("Your group")


def daily_title(_: Language, day: date) -> str:
    return _("Daily deal, {date}", date=format_date(day, day_and_month(_), _.code))


def game_name(game: GameName) -> str:
    return game.capitalize()


def losers_title(_: Language, game: GameName) -> str:
    return _(_TITLES[game])


def table_label(_: Language, table: TableView) -> str:
    """A line to put on a group's message when the group has several tables."""
    return "<b>" + _("Table {number}", number=table.number) + "</b>" if table.number else ""


def labels_in_era(labels: Labels, table: TableView, era: int) -> Labels:
    return Labels(in_era(table, era), labels.language) if era < len(table.takeovers) else labels


def with_earlier_holders(labels: Labels, table: TableView, seat: int) -> str:
    earlier = [
        labels_in_era(labels, table, era).names[seat]
        for era, takeover in enumerate(table.takeovers)
        if takeover.seat == seat
    ]
    name = labels.names[seat]
    return labels.language("{name} (for {names})", name=name, names=", ".join(earlier)) if earlier else name
