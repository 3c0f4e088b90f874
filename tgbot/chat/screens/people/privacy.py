"""What is stored about a person, and deleting it."""

from tgbot.chat.buttons.people import Forget, KeepData
from tgbot.chat.screen import Button, Screen
from tgbot.model.limits import DAY, KEPT_FOR
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def privacy(_: Language) -> Screen:
    return Screen(paragraphs(_stored(_), _passing(_), _deleted(_)))


def _stored(_: Language) -> str:
    return _section(
        _("What I store"),
        _(
            "Until you delete them: your Telegram id, name and language; your settings and absences; "
            "when you last used me; your groups, which invitations you want and when one last rang; "
            "your rule sets; and your statistics, league points, ratings and record against each person."
        ),
        _(
            "Your games, with every card, move and plan, your reviews, and who cancelled one: "
            "while they run, and for {days} days after. Once a game is over, its record can be downloaded.",
            days=KEPT_FOR // DAY,
        ),
        _(
            "With a game: your latest table talk, which its players and its group see, and any seat that you "
            "asked for or once held. Text that you have not confirmed is kept for an hour."
        ),
        _(
            "The daily deal: your moves for a week, and your recent scores, which your groups see. "
            "In a cup: your results, which its group sees."
        ),
        _("For up to 30 days: which games had news in your quiet hours, for the morning message."),
        _("If you became my operator by my link: that you are, until /forget."),
        _("For good: who played each finished game, where and when, with the places and highlights."),
        _(
            "While a game waits for you, its players and its group see since when, your deadline, "
            "and until when you are asleep or away. Your time zone may be my guess for someone who joins you."
        ),
        _(
            "A group sees its own games and league. Whoever has the link to a table sees its players' names, "
            "and whoever has the link to a rule set sees that set."
        ),
    )


def _passing(_: Language) -> str:
    return _section(
        _("What you send me"),
        _(
            "I hold a tap, or the start of a command or a private message, with your name and username, "
            "until I have acted on it. So too a location, rounded to about 11 km: only its time zone stays."
        ),
        _(
            "I store no photos, files or other talk in groups. If I fail, I keep the name of the button "
            "or command for a week. My logs hold no names, messages or cards."
        ),
    )


def _deleted(_: Language) -> str:
    return _section(
        _("What /forget does"),
        _(
            "It deletes your data and your table talk at once. Other people's games, records and results "
            "keep your moves and places, under a nameless seat. "
            "A lobby that removed you keeps your id until it closes. "
            "Messages and files already sent stay in Telegram."
        ),
        _("Until a daily deal closes, a code with no name in it keeps you from playing that deal twice."),
        _(
            "My own database rewrites its files within 15 minutes; with a hosted one, that is up to the "
            "host. The last seven daily backups are kept, and whoever runs this bot may hold other copies."
        ),
    )


def _section(heading: str, *points: str) -> str:
    return lines(bold(heading), *(f"• {point}" for point in points))


def forget_question(_: Language) -> Screen:
    text = _(
        "Delete your name, settings and statistics? You will leave all your games. This cannot be undone."
    )
    return Screen(
        text,
        [[Button(_("Delete my data"), Forget().data, "danger"), Button(_("Keep it all"), KeepData().data)]],
    )
