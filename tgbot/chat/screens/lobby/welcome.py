"""The first message, in a group and in private."""

from tgbot.chat.buttons.lobby import NewGame, Practise
from tgbot.chat.screens.labels import game_name
from tgbot.chat.screens.language import Language
from tgbot.model.group import GameName
from tgbot.model.screen import Button, Keyboard, Screen


def group_welcome(_: Language, game: GameName) -> Screen:
    text = _(
        "Hi! I deal <b>{game}</b>, the card game. Play whenever you have a moment: "
        "your cards come to you in private, and I keep a silent log here.",
        game=game_name(game),
    )
    return Screen(text, [[Button(_("New game"), NewGame().data, "primary")]])


def private_welcome(_: Language, bot: str) -> Screen:
    text = _(
        "Hi! I deal <b>Shithead</b> (Palace, Shed, Karma) for friends who are not online at the same time. "
        "Add me to a group to play together, or learn the game here first."
    )
    return Screen(text, ways_to_start(_, bot))


def ways_to_start(_: Language, bot: str) -> Keyboard:
    return [
        [Button(_("Add me to a group"), url=f"https://t.me/{bot}?startgroup=new")],
        [Button(_("Practise against the computer"), Practise("sevens", "easy").data)],
    ]
