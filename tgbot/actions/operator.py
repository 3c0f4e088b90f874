"""Whom the bot serves, and becoming its operator by a one-time link.

`configured` is OPERATOR_ID, which always wins.
"""

from hashlib import sha256

from tgbot.model.limits import HOUR
from tgbot.model.operator import THE_OPERATOR, Operator
from tgbot.model.unit_of_work import UnitOfWork

LINK_LIFE = HOUR
_MOST_LINKS = 20  # each start of each worker makes one


def operator_id(work: UnitOfWork, configured: int | None) -> int | None:
    if configured is not None:
        return configured
    return next((stored.user for stored in work.get_many(Operator, [THE_OPERATOR])), None)


def open_link(work: UnitOfWork, secret: str) -> bool:
    """False if somebody has opened an earlier link."""
    stored = _stored(work)
    if stored.user is not None:
        return False
    still_open = [(digest, until) for digest, until in stored.links.items() if work.now < until]
    stored.links = dict([*still_open, (_digest(secret), work.now + LINK_LIFE)][-_MOST_LINKS:])
    return True


def claim(work: UnitOfWork, configured: int | None, secret: str, user: int) -> bool:
    """Whether this person is the operator afterwards. The first use of any link ends them all."""
    if (current := operator_id(work, configured)) is not None:
        return current == user
    stored = work.get(Operator, THE_OPERATOR)
    if stored is None or work.now >= stored.links.get(_digest(secret), 0):
        return False
    stored.user, stored.links = user, {}
    return True


def note_version(work: UnitOfWork, version: str) -> bool:
    """Whether it is news to the operator."""
    stored = _stored(work)
    is_news, stored.told_version = stored.told_version != version, version
    return is_news


def forget_operator(work: UnitOfWork, user: int) -> None:
    for stored in work.get_many(Operator, [THE_OPERATOR]):
        if stored.user == user:
            work.delete(stored)


def _stored(work: UnitOfWork) -> Operator:
    stored = work.get(Operator, THE_OPERATOR) or Operator(THE_OPERATOR)
    work.add(stored)
    return stored


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def is_served(work: UnitOfWork, chat: int, allowed: frozenset[int], configured: int | None) -> bool:
    """A group, or a person. A bot with `allowed` groups serves only those, their players and its operator."""
    if not allowed or chat in allowed or chat == configured:
        return True
    chats = [chat]
    if chat > 0:
        player = work.player(chat)
        chats = [*player.groups, *([player.grant.chat] if player.grant else [])] if player else []
    if any({group.id, group.former_id} & allowed for group in work.groups(chats)):
        return True
    return chat > 0 and chat == operator_id(work, configured)
