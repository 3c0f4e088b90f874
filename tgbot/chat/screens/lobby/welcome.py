"""The first message, in a group and in private."""

from tgbot.chat.buttons.lobby import HowToPlay, NewGame, Practise, WelcomeIn
from tgbot.chat.screen import Button, Keyboard, Screen, rows
from tgbot.model.group import GameName
from tgbot.wording.labels import game_name
from tgbot.wording.language import LANGUAGES, Language, language


def group_welcome(_: Language, game: GameName) -> Screen:
    text = _(
        "Hi! I deal <b>{game}</b>, the card game. Play whenever you have a moment: "
        "your cards come to you in private, and I keep a silent log here.",
        game=game_name(game),
    )
    return Screen(text, [[Button(_("New game"), NewGame().data, "primary")], *_first_things(_)])


def private_welcome(_: Language, bot: str) -> Screen:
    text = _(
        "Hi! I deal <b>Shithead</b> (Palace, Shed, Karma) for friends who are not online at the same time. "
        "Invite them by a link, add me to a group, or learn the game here first."
    )
    return Screen(text, ways_to_start(_, bot) + _first_things(_))


def ways_to_start(_: Language, bot: str) -> Keyboard:
    return [
        [Button(_("Play with friends"), NewGame().data, "primary")],
        [
            Button(
                _("Add me to a group"),
                url=f"https://t.me/{bot}?startgroup=new&admin=pin_messages+manage_tags",
            )
        ],
        [Button(_("Practise against the computer"), Practise("sevens", "easy").data)],
    ]


def _first_things(_: Language) -> Keyboard:
    others = [Button(language(code).name, WelcomeIn(code).data) for code in LANGUAGES if code != _.code]
    return rows([Button(_("How to play"), HowToPlay().data), *others], 3)
