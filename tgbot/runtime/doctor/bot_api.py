"""The checks that only ask Telegram: the token, @BotFather's switches, the clock and the webhook."""

from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import Any

from telegram.error import InvalidToken, TelegramError

from tgbot.chat.client.http import AiohttpRequest
from tgbot.chat.client.telegram import Telegram
from tgbot.model.limits import MINUTE
from tgbot.runtime.doctor.findings import Finding, judged
from tgbot.settings import Settings

_MOST_DRIFT = 10  # seconds, a third of the shortest turn
_RECENT = 10 * MINUTE


async def check_token(telegram: Telegram) -> tuple[Finding, dict[str, Any] | None]:
    """Also returns what Telegram says of the bot."""
    try:
        me = await telegram.call("getMe")
    except InvalidToken:
        return Finding("FAIL", "Token", "Telegram rejects BOT_TOKEN. Copy it again from @BotFather."), None
    except TelegramError as error:
        remedy = "Check this host's network, and BOT_API_URL or HTTPS_PROXY if you have set them."
        return Finding("FAIL", "Token", f"Telegram cannot be asked: {error.message}. {remedy}"), None
    return Finding("ok", "Token", f"Telegram knows it as @{me['username']}."), me


async def check_bot(
    telegram: Telegram, settings: Settings, me: dict[str, Any], now: Callable[[], float]
) -> list[Finding]:
    """Call it straight after `check_token`, whose reply carried Telegram's time."""
    closed = "The bot cannot be added to groups. Send /setjoingroups to @BotFather, and choose Enable."
    groups = judged("Groups", None if me.get("can_join_groups") else closed, "The bot may join groups.")
    split = (
        "Topics in private chats are on, so a player's commands and their turns end up in different topics. "
        "Switch them off in the bot's settings at @BotFather."
    )
    topics = judged(
        "Topics", split if me.get("has_topics_enabled") else None, "Private chats have no topics."
    )
    theirs = _time_of_last_reply(telegram)
    clock = _check_clock(now(), theirs)
    try:
        info = await telegram.call("getWebhookInfo")
    except TelegramError as error:
        return [
            groups,
            topics,
            clock,
            Finding("FAIL", "Webhook", f"Telegram did not say: {error.message}. Try again."),
        ]
    return [groups, topics, clock, _check_webhook(settings, info, theirs or now())]


def _time_of_last_reply(telegram: Telegram) -> float | None:
    assert isinstance(telegram.request, AiohttpRequest)
    try:
        return parsedate_to_datetime(telegram.request.last_date).timestamp()
    except ValueError:
        return None


def _check_clock(ours: float, theirs: float | None) -> Finding:
    if theirs is None:
        return Finding("skip", "Clock", "The Bot API's reply carries no date to compare with.")
    drift = ours - theirs
    trouble = (
        f"This host is {abs(drift):.0f} s {'ahead of' if drift > 0 else 'behind'} Telegram, so the times "
        "that players see are wrong. Turn on time synchronisation: timedatectl set-ntp true"
    )
    fine = f"This host is within {_MOST_DRIFT} s of Telegram."
    return judged("Clock", trouble if abs(drift) > _MOST_DRIFT else None, fine)


def _check_webhook(settings: Settings, info: dict[str, Any], now: float) -> Finding:
    """No address is shown, since its path may be a secret."""
    registered, waiting = info.get("url") or None, info.get("pending_update_count", 0)
    trouble = None
    if registered and registered != settings.webhook_url:
        ours = "is not WEBHOOK_URL" if settings.webhook_url else "these settings do not name"
        trouble = (
            f"Telegram sends the updates to an address that {ours}. "
            "Stop any other program that uses this token, and start the bot."
        )
    elif settings.webhook_url and not registered:
        trouble = "WEBHOOK_URL is not registered with Telegram. Start the bot, which registers it."
    # Telegram never clears its last error, so one counts only while it is fresh and updates are waiting.
    elif registered and waiting and now - info.get("last_error_date", 0) < _RECENT:
        trouble = (
            f"Telegram cannot deliver to it ({info.get('last_error_message')}). "
            "Check that the bot runs, and that your proxy forwards to PORT."
        )
    fine = "Telegram has WEBHOOK_URL." if registered else "There is none, as is right for long polling."
    return judged("Webhook", trouble, f"{fine} Updates waiting at Telegram: {waiting}.")
