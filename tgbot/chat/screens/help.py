"""/help."""

from tgbot.chat.buttons.lobby import NewGame
from tgbot.chat.buttons.rules import OpenEditor
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.lobby.welcome import ways_to_start
from tgbot.chat.screens.menus import CommandMenu, group_menu, private_menu
from tgbot.wording.language import Language
from tgbot.wording.text import lines, paragraphs


def group_help(_: Language, bot: str) -> Screen:
    text = paragraphs(
        _(
            "Tap <b>New game</b>, have your friends tap <b>Join</b>, then <b>Deal</b>. "
            "Each turn comes to its player in private, and the plays are logged here."
        ),
        _commands(group_menu(_), f"@{bot}"),
        _("To choose the rules and the clock at once: /new@{bot} fives 4h", bot=bot),
    )
    return Screen(
        text,
        [
            [
                Button(_("New game"), NewGame().data, "primary"),
                Button(_("Group settings"), OpenEditor("").data),
            ]
        ],
    )


def private_help(_: Language, bot: str) -> Screen:
    text = paragraphs(
        _(
            "When it is your turn I write to you here, with a button for each move. "
            "In your quiet hours I ring only if you have just played, and a slow game's clock stops. "
            "A live game's clock runs at night too."
        ),
        _("/new opens a table with a link for your friends. With the rules and the clock: /new fives 4h"),
        _("If your time runs out, a stand-in makes that one move. Nobody forfeits for being slow."),
        _commands(private_menu(_), ""),
    )
    return Screen(text, ways_to_start(_, bot))


def _commands(menu: CommandMenu, suffix: str) -> str:
    return lines(*(f"/{item['command']}{suffix} · {item['description']}" for item in menu[:-1]))
