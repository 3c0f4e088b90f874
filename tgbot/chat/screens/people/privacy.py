"""What is stored about a person, and deleting it."""

from tgbot.chat.buttons.people import Forget, KeepData
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, paragraphs
from tgbot.model.limits import DAY, KEPT_FOR
from tgbot.model.screen import Button, Screen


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


def forget_question(_: Language) -> Screen:
    text = _(
        "Delete your name, settings and statistics? You will leave all your games. This cannot be undone."
    )
    return Screen(
        text,
        [[Button(_("Delete my data"), Forget().data, "danger"), Button(_("Keep it all"), KeepData().data)]],
    )
