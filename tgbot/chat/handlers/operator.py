"""The link that makes someone the operator. It is served ahead of the gate, which would turn them away."""

from tgbot.actions import operator
from tgbot.chat.handlers.request import Origin, open_request, turn_away
from tgbot.chat.screens.operator import LINK_DEAD, LINK_PREFIX, appointed_screen
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.version import VERSION


def secret_in(origin: Origin, text: str) -> str | None:
    start = f"/start {LINK_PREFIX}"
    return text.removeprefix(start).strip() if origin.in_private and text.startswith(start) else None


def follow_link(origin: Origin, secret: str, configured: int | None, bot: str, work: UnitOfWork) -> None:
    if not operator.claim(work, configured, secret, origin.chat):
        turn_away(origin, LINK_DEAD, work)
        return
    operator.note_version(work, VERSION)
    request = open_request(work, origin, bot)
    request.store_sender()
    request.reply(appointed_screen(request.language))
