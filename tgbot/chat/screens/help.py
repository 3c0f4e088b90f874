"""/help. It names only the commands that a player needs first, since the menu has the rest."""

from tgbot.chat.buttons.lobby import NewGame
from tgbot.chat.buttons.rules import OpenGroupSettings
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.menus import CommandMenu, group_menu, private_menu
from tgbot.wording.language import Language
from tgbot.wording.text import lines, paragraphs


def group_help(_: Language, bot: str) -> Screen:
    text = paragraphs(
        _(
            "Tap <b>New game</b>, have your friends tap <b>Join</b>, then <b>Deal</b>. "
            "Each turn comes to its player in private, and the plays are logged here."
        ),
        _commands(group_menu(_), "games league daily cup learn leave", f"@{bot}"),
        _("To choose the rules and the clock at once: /new@{bot} fives 4h", bot=bot),
    )
    buttons = [
        Button(_("New game"), NewGame().data, "primary"),
        Button(_("Group settings"), OpenGroupSettings().data),
    ]
    return Screen(text, [buttons])


def private_help(_: Language) -> Screen:
    text = paragraphs(
        _(
            "I write to you when it is your turn. <b>Play for me</b> moves by your plan, if you like. "
            "If your time runs out, <b>the stand-in</b> moves."
        ),
        _commands(private_menu(_), "learn new games daily settings away", ""),
        _("In a group, /league keeps the score and /cup holds a tournament."),
    )
    return Screen(text, [[Button(_("Play with friends"), NewGame().data, "primary")]])


def _commands(menu: CommandMenu, names: str, suffix: str) -> str:
    told = {item["command"]: item["description"] for item in menu}
    return lines(*(f"/{name}{suffix} · {told[name]}" for name in names.split()))
