"""The command menus."""

from typing import TypeAlias

from tgbot.wording.language import Language

CommandMenu: TypeAlias = list[dict[str, str]]


def group_menu(_: Language) -> CommandMenu:
    return _menu(
        new=_("Open a table, or bring the lobby down"),
        games=_("Whom each game is waiting for"),
        join=_("Take a seat"),
        leave=_("Give up your seat"),
        nudge=_("Remind whoever is on turn"),
        cancel=_("Cancel a game (host or admin)"),
        league=_("The season's table and the title"),
        daily=_("Rank us by the daily deal"),
        cup=_("A tournament for 4 to 48"),
        history=_("Finished games"),
        rules=_("The rules in force"),
        learn=_("Learn in two minutes"),
        settings=_("Group settings"),
        help=_("How this works"),
    )


def private_menu(_: Language) -> CommandMenu:
    return _menu(
        hand=_("My cards and buttons, again"),
        games=_("All my tables"),
        new=_("Play with friends, by a link"),
        daily=_("Today's deal, the same for everyone"),
        cup=_("My cups"),
        solo=_("Practise against the computer"),
        learn=_("Learn in two minutes"),
        rules=_("The rules in force"),
        stats=_("My wins and losses"),
        history=_("My finished games"),
        settings=_("Quiet hours, Play for me, language"),
        away=_("Take some days off"),
        privacy=_("What is stored about me"),
        forget=_("Delete my data"),
        help=_("How this works"),
    )


def _menu(**commands: str) -> CommandMenu:
    return [{"command": command, "description": description} for command, description in commands.items()]
