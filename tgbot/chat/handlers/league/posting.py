"""Posting a page in a group once, however many tap for it."""

from tgbot.actions.league.standings import open_league
from tgbot.actions.refusal import Refusal
from tgbot.chat.handlers.request import Request
from tgbot.model.limits import MINUTE

_FRESH_FOR = 5 * MINUTE


def post_once(request: Request, page: str) -> None:
    """Refuses a tap for what the chat has just been sent. A typed command is always answered."""
    if request.origin.in_private:
        return
    league, now = open_league(request.work, request.group), request.work.now
    fresh = {name: time for name, time in league.posted.items() if 0 <= now - time < _FRESH_FOR}
    name = f"{page}:{request.origin.thread or ''}"
    if name in fresh and request.origin.tapped is not None:
        raise Refusal("just_posted")
    league.posted = fresh | {name: now}
