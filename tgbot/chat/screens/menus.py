"""The command menus."""

from typing import TypeAlias

from tgbot.chat.screens.language import Language

CommandMenu: TypeAlias = list[dict[str, str]]


def group_menu(_: Language) -> CommandMenu:
    return _menu(
        new=_("Open a table, or bring the lobby down"),
        join=_("Take a seat"),
        leave=_("Give up your seat"),
        deal=_("Start the game"),
        table=_("Show the table"),
        rules=_("The rules in force"),
        addbot=_("Add a computer player"),
        nudge=_("Remind whoever is on turn"),
        cancel=_("Cancel a game (host or admin)"),
        stats=_("Wins, losses and the title"),
        record=_("The last game as a file"),
        help=_("How this works"),
    )


def private_menu(_: Language) -> CommandMenu:
    return _menu(
        hand=_("My cards and buttons, again"),
        games=_("All my tables"),
        table=_("Show the table"),
        solo=_("Practise against the computer"),
        rules=_("The rules in force"),
        stats=_("My wins and losses"),
        settings=_("Quiet hours, automatic moves, language"),
        timezone=_("Set my time zone"),
        away=_("Take some days off"),
        privacy=_("What is stored about me"),
        forget=_("Delete my data"),
        help=_("How this works"),
    )


def _menu(**commands: str) -> CommandMenu:
    return [{"command": command, "description": description} for command, description in commands.items()]
