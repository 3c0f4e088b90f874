"""What a starting worker has for the operator: the link to become one, or the news of a new version."""

import logging
import secrets
from functools import partial

from tgbot.actions import operator
from tgbot.chat.screen import bot_link
from tgbot.chat.screens.operator import LINK_PREFIX, new_version_screen
from tgbot.chat.state.queued import Reply, send
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.service import Service
from tgbot.version import VERSION
from tgbot.wording.language import language

log = logging.getLogger(__name__)


async def greet_operator(service: Service, configured: int | None, bot: str) -> None:
    secret = secrets.token_urlsafe(24)
    try:
        if configured is None and await service.run(partial(operator.open_link, secret=secret)):
            # The one secret that the log may hold: whoever can read the log runs the bot.
            log.info(
                "This bot has no operator. To get its alerts and /status, open this link within an hour "
                "and press Start. It works once: %s",
                bot_link(bot, LINK_PREFIX + secret),
            )
        else:
            await service.run(partial(_tell_of_new_version, configured))
    except Unreadable as error:
        log.error("Left untouched: %s", str(error))


def _tell_of_new_version(configured: int | None, work: UnitOfWork) -> None:
    """Someone who cannot be written to yet is told at a later start."""
    user = operator.operator_id(work, configured)
    for player in work.players([user] if user else []):
        if player.profile.reachable and operator.note_version(work, VERSION):
            send(work, Reply(new_version_screen(language(player.profile.language)), chat=player.id))
