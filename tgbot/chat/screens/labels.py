"""What a table and its players are called, for one reader."""

from html import escape

from core.computer.levels import Level
from tgbot.chat.screens.language import N_, Language, language
from tgbot.chat.screens.names import plain_name, tell_apart
from tgbot.model.group import GameName
from tgbot.views.table_view import TableView

LEVEL_NAMES: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
_TITLES: dict[GameName, str] = {
    "shithead": N_("💩 Shithead"),
    "palace": N_("🤡 Palace fool"),
    "shed": N_("🪣 Shedhead"),
    "karma": N_("🌀 Bad karma"),
}


class Labels:
    def __init__(self, table: TableView) -> None:
        self.language = _ = language(table.seat.profile.language if table.seat else table.style.language)
        self.plain_names = tell_apart(
            [
                (f"🤖 {_(LEVEL_NAMES[f.computer])}", "") if f.computer else (f.first, f.last)
                for f in table.seats
            ]
        )
        self.names = [escape(name, quote=False) for name in self.plain_names]
        group = group_name(_, table.style.title)
        if table.home.is_practice:
            self.plain_title = _("Practice")
        else:
            self.plain_title = (
                _("{group}, table {number}", group=group, number=table.number) if table.number else group
            )
        self.title = escape(self.plain_title, quote=False)

    def list_of(self, seats: list[int] | tuple[int, ...]) -> str:
        return ", ".join(self.names[seat] for seat in seats)


def group_name(_: Language, title: str) -> str:
    return plain_name(title, 32) or _("Your group")


def game_name(game: GameName) -> str:
    return game.capitalize()


def losers_title(_: Language, game: GameName) -> str:
    return _(_TITLES[game])


def table_label(_: Language, table: TableView) -> str:
    """A line to put on a group's message when the group has several tables."""
    return "<b>" + _("Table {number}", number=table.number) + "</b>" if table.number else ""
