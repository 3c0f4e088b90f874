"""Welcomes, help and the privacy notice."""

from tgbot.message import Button, Keyboard, Screen
from tgbot.screens.cast import game_name
from tgbot.screens.language import Language
from tgbot.screens.layout import bold, lines, paragraphs
from tgbot.screens.menus import Menu, group_menu, private_menu
from tgbot.tables.limits import DAY, KEPT_FOR
from tgbot.tables.table import GameName


def group_welcome(_: Language, game: GameName) -> Screen:
    text = _(
        "Hi! I deal <b>{game}</b>, the card game. Play whenever you have a moment: "
        "your cards come to you in private, and I keep a silent log here.",
        game=game_name(game),
    )
    return Screen(text, [[Button(_("New game"), "new", "primary")]])


def private_welcome(_: Language, bot: str) -> Screen:
    text = _(
        "Hi! I deal <b>Shithead</b> (Palace, Shed, Karma) for friends who are not online at the same time. "
        "Add me to a group to play together, or learn the game here first."
    )
    return Screen(text, ways_to_start(_, bot))


def ways_to_start(_: Language, bot: str) -> Keyboard:
    return [
        [Button(_("Add me to a group"), url=f"https://t.me/{bot}?startgroup=new")],
        [Button(_("Practise against the computer"), "solo:sevens:easy")],
    ]


def group_help(_: Language, bot: str) -> Screen:
    text = paragraphs(
        _(
            "Tap <b>New game</b>, have your friends tap <b>Join</b>, then <b>Deal</b>. "
            "Each turn comes to its player in private, and the plays are logged here."
        ),
        _commands(group_menu(_), f"@{bot}"),
        _("To choose the rules and the clock at once: /new@{bot} fives 4h", bot=bot),
    )
    return Screen(text, [[Button(_("New game"), "new", "primary"), Button(_("Group settings"), "edit:")]])


def private_help(_: Language, bot: str) -> Screen:
    text = paragraphs(
        _(
            "Games start in a group. When it is your turn I write to you here, with a button for each move. "
            "I never ring in your quiet hours, and your clock stops for them."
        ),
        _("If your time runs out, a stand-in makes that one move. Nobody forfeits for being slow."),
        _commands(private_menu(_), ""),
    )
    return Screen(text, ways_to_start(_, bot))


def _commands(menu: Menu, suffix: str) -> str:
    return lines(*(f"/{item['command']}{suffix} · {item['description']}" for item in menu[:-1]))


def privacy(_: Language) -> Screen:
    return Screen(
        paragraphs(
            bold(_("What I store")),
            _(
                "Your Telegram id, name and language; your settings, such as time zone and quiet hours; "
                "the groups where you have played; and your statistics. These stay until you delete them."
            ),
            _(
                "Your games, with every card and move: while they run, and for {days} days after. "
                "Once a game is over, its group can download the record.",
                days=KEPT_FOR // DAY,
            ),
            _("I keep no chat messages. Only a command that causes an error is kept, for about a week."),
            _(
                "/forget deletes your data at once. Whoever runs this bot may hold backups: "
                "the automatic ones are kept for a week."
            ),
        )
    )
