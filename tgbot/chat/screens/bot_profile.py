"""What the bot's profile says about it."""

from tgbot.wording.language import Language


def description(_: Language) -> str:
    """Shown in the empty chat, before Start. Telegram takes 512 characters."""
    return _(
        "I deal Shithead (Palace, Shed, Karma) for friends who are not online at the same time. "
        "Your cards come to you in private, and you play when you have a moment. "
        "Invite friends by a link, add me to a group, or practise against the computer."
    )


def short_description(_: Language) -> str:
    """Shown on the profile and with a shared link. Telegram takes 120 characters."""
    return _("The card game Shithead, for friends who are not online at the same time.")
