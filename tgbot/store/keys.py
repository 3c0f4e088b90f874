"""Every key in Redis. The Lua scripts build the same names from the same prefix."""

from tgbot.model.stored import Key

PREFIX = "sh:"
DEADLINES = PREFIX + "deadlines"
PRESSING = PREFIX + "deadlines:pressing"
TIMERS = PREFIX + "timers"
BOT = PREFIX + "bot"
COUNTS = PREFIX + "counts"
FORMAT = PREFIX + "format"
FORGETS = PREFIX + "forgets"
LOADING = PREFIX + "restore:loading"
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


def companions(key: Key) -> list[str]:
    """The keys that live and die with a document."""
    return [journal(str(key[1])), cursors(str(key[1]))] if key[0] == "table" else []
