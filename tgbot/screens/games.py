"""Lists of a player's tables."""

from collections.abc import Sequence

from tgbot.message import Button, Keyboard, Screen
from tgbot.screens.board import waiting_line
from tgbot.screens.cast import Cast
from tgbot.screens.help import ways_to_start
from tgbot.screens.language import Language
from tgbot.screens.layout import bold, lines, paragraphs
from tgbot.screens.private import task
from tgbot.screens.times import moment
from tgbot.tables.scene import Scene

_MOST_LISTED = 12


def games_screen(_: Language, scenes: Sequence[Scene], bot: str) -> Screen:
    if not scenes:
        return Screen(_("You are not in any game."), ways_to_start(_, bot))
    ordered = sorted(
        scenes, key=lambda scene: (scene.me.wait is None, scene.stage == "lobby", scene.until or 1e12)
    )
    return _listing(_("Your games"), ordered)


def morning_screen(scenes: Sequence[Scene]) -> Screen:
    _ = Cast(scenes[0]).language
    headline = _.plural("☀️ {n} game is waiting for you", "☀️ {n} games are waiting for you", len(scenes))
    return _listing(headline, scenes)


def _listing(headline: str, scenes: Sequence[Scene]) -> Screen:
    """Each game has its button, but only so many fit in the text."""
    rest = "…" if len(scenes) > _MOST_LISTED else ""
    return Screen(paragraphs(bold(headline), *map(_state, scenes[:_MOST_LISTED]), rest), _buttons(scenes))


def _state(scene: Scene) -> str:
    cast = Cast(scene)
    _ = cast.language
    if scene.stage == "lobby":
        return lines(cast.title, _("Waiting for the deal"))
    if scene.me.wait is None:
        return lines(cast.title, waiting_line(cast, scene) or _("The game is paused until someone is back."))
    until = (
        _("⏱ Until {time}", time=moment(_, scene.until, scene.now, scene.me.profile.zone))
        if scene.until
        else ""
    )
    return lines(f"👉 {bold(cast.title)}", _("Your turn: {task}", task=task(_, scene)), until)


def _buttons(scenes: Sequence[Scene]) -> Keyboard:
    return [
        [Button(("👉 " if scene.me.wait else "") + Cast(scene).plain_title, f"open:{scene.id}")]
        for scene in scenes
        if scene.stage == "playing"
    ]
