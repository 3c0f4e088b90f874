"""The first message, in a group and in private."""

from tgbot.chat.buttons.daily import PlayDaily
from tgbot.chat.buttons.lobby import NewGame, Practise
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.chat.screens.lobby.keyboard import learn_button
from tgbot.chat.screens.people.settings import languages_button
from tgbot.model.group import GameName
from tgbot.wording.labels import game_name
from tgbot.wording.language import Language


def group_welcome(_: Language, game: GameName) -> Screen:
    text = _(
        "Hi! I deal <b>{game}</b>, the card game. Play whenever you have a moment: "
        "your cards come to you in private, and I keep a silent log here.",
        game=game_name(game),
    )
    return Screen(
        text, [[Button(_("New game"), NewGame().data, "primary")], [learn_button(_)], _daily_and_languages(_)]
    )


def private_welcome(_: Language, bot: str) -> Screen:
    text = _(
        "Hi! I deal <b>Shithead</b> (Palace, Shed, Karma) for friends who are not online at the same time. "
        "Invite them by a link, add me to a group, or learn the game here first."
    )
    return Screen(text, [*_with_friends(_, bot), [learn_button(_)], _daily_and_languages(_)])


def ways_to_start(_: Language, bot: str) -> Keyboard:
    practise = Button(_("Practise against the computer"), Practise("sevens", "easy").data)
    return [*_with_friends(_, bot), [practise]]


def _with_friends(_: Language, bot: str) -> Keyboard:
    # A link that asked for rights would hide every group in which the person is no admin.
    return [
        [Button(_("Play with friends"), NewGame().data, "primary")],
        [Button(_("Add me to a group"), url=f"https://t.me/{bot}?startgroup=new")],
    ]


def _daily_and_languages(_: Language) -> list[Button]:
    return [Button(_("Daily deal"), PlayDaily().data), languages_button(_)]
