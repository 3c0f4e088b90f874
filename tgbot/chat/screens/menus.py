"""The command menus."""

from typing import TypeAlias

from tgbot.wording.language import Language

CommandMenu: TypeAlias = list[dict[str, str]]


def group_menu(_: Language) -> CommandMenu:
    return _menu(
        new=_("Open a table, or bring the lobby down"),
        join=_("Take a seat"),
        leave=_("Give up your seat"),
        deal=_("Start the game"),
        cup=_("A tournament for 4 to 48"),
        games=_("Whom each game is waiting for"),
        table=_("Show the table"),
        rules=_("The rules in force"),
        addbot=_("Add a computer player"),
        nudge=_("Remind whoever is on turn"),
        kick=_("Remove someone from the lobby"),
        cancel=_("Cancel a game (host or admin)"),
        league=_("The season's table and the title"),
        history=_("Finished games"),
        record=_("The last game as a file"),
        help=_("How this works"),
    )


def private_menu(_: Language) -> CommandMenu:
    return _menu(
        hand=_("My cards and buttons, again"),
        games=_("All my tables"),
        table=_("Show the table"),
        new=_("Play with friends, by a link"),
        solo=_("Practise against the computer"),
        rules=_("The rules in force"),
        stats=_("My wins and losses"),
        history=_("My finished games"),
        settings=_("Quiet hours, automatic moves, language"),
        timezone=_("Set my time zone"),
        away=_("Take some days off"),
        privacy=_("What is stored about me"),
        forget=_("Delete my data"),
        help=_("How this works"),
    )


def _menu(**commands: str) -> CommandMenu:
    return [{"command": command, "description": description} for command, description in commands.items()]
