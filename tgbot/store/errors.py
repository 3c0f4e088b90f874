"""Telling an outage of Redis, which a retry cures, from a fault in the work, which none will."""

import re

from redis import exceptions

from tgbot.model.unit_of_work import Unreadable

# Inside a script these arrive as plain errors, and only their words say what they are.
_REFUSING = re.compile(
    r"\b(OOM|READONLY|MISCONF|NOREPLICAS|MASTERDOWN|LOADING|BUSY|NOPERM)\b|can't (run|access)|ACL failure"
)
_FAULTY = re.compile(r"WRONGTYPE|user_script|Error (running|compiling) script")


def is_outage(error: BaseException | None) -> bool:
    """A refusal that we do not know, such as a host's quota, counts as an outage, so that nothing is lost."""
    if not isinstance(error, exceptions.RedisError) or isinstance(error, exceptions.DataError):
        return False
    if type(error) is not exceptions.ResponseError:
        return True
    return bool(_REFUSING.search(str(error))) or not _FAULTY.search(str(error))


def is_newer(error: BaseException | None) -> bool:
    """Work that meets a document from a newer release is left for a worker of that release."""
    return isinstance(error, Unreadable) and error.newer


def is_demoted(error: object) -> bool:
    """Whether the server has become a replica, as the old primary does in a failover."""
    return isinstance(error, exceptions.ReadOnlyError | exceptions.MasterDownError) or (
        isinstance(error, exceptions.ResponseError) and "READONLY" in str(error)
    )
