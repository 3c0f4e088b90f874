"""Telling an outage of Redis from a fault in the work."""

from redis.exceptions import RedisError, ResponseError

# Redis is away or refusing, which is never the fault of the work in hand: it is tried again.
STORAGE_ERRORS = (RedisError, OSError)


def is_outage(error: BaseException | None) -> bool:
    """A key of the wrong type is damage to one document, and no retry will cure it."""
    is_damage = isinstance(error, ResponseError) and "WRONGTYPE" in str(error)
    return isinstance(error, STORAGE_ERRORS) and not is_damage
