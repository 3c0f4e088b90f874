"""Every key in Redis. The Lua scripts build the same names from the same prefix."""

from tgbot.model.unit_of_work import Key

PREFIX = "sh:"
DEADLINES = PREFIX + "deadlines"
INBOX = PREFIX + "inbox"
SET_ASIDE = PREFIX + "aside"
HEARTBEAT = PREFIX + "heartbeat"
OUTAGES = PREFIX + "outages"
WAITING = PREFIX + "outbox:since"


def document(key: Key) -> str:
    return f"{PREFIX}{key[0]}:{key[1]}"


def journal(table: str) -> str:
    return f"{PREFIX}journal:{table}"


def cursors(table: str) -> str:
    return f"{PREFIX}cursors:{table}"
