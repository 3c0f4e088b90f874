"""What a table and its players are called, for one reader."""

from html import escape

from core.computer.levels import Level
from tgbot.screens.language import N_, Language, language
from tgbot.screens.names import plain_name, tell_apart
from tgbot.tables.scene import Scene
from tgbot.tables.table import GameName

LEVEL_NAMES: dict[Level, str] = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}
_TITLES: dict[GameName, str] = {
    "shithead": N_("💩 Shithead"),
    "palace": N_("🤡 Palace fool"),
    "shed": N_("🪣 Shedhead"),
    "karma": N_("🌀 Bad karma"),
}


class Cast:
    def __init__(self, scene: Scene) -> None:
        self.language = _ = language(scene.seat.profile.language if scene.seat else scene.style.language)
        self.plain_names = tell_apart(
            [
                (f"🤖 {_(LEVEL_NAMES[f.computer])}", "") if f.computer else (f.first, f.last)
                for f in scene.faces
            ]
        )
        self.names = [escape(name, quote=False) for name in self.plain_names]
        group = group_name(_, scene.style.title)
        if scene.solo:
            self.plain_title = _("Practice")
        else:
            self.plain_title = (
                _("{group}, table {number}", group=group, number=scene.number) if scene.number else group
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


def table_label(_: Language, scene: Scene) -> str:
    """A line to put on a group's message when the group has several tables."""
    return "<b>" + _("Table {number}", number=scene.number) + "</b>" if scene.number else ""
