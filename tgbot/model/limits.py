"""The numbers that shape play. Times are in seconds."""

from typing import TypeAlias

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR

SHORTEST_CLOCK = 30
LONGEST_CLOCK = 7 * DAY
SLOW_CLOCK = 6 * HOUR
LIVE_CLOCK = MINUTE
LIVE_BELOW = HOUR

LONGEST_QUIET = 12 * HOUR
LONGEST_AWAY = 14 * DAY
AWAY_WINDOW = 30 * DAY  # clocks stop for at most LONGEST_AWAY in any stretch this long

TIMEOUTS_TO_AUTOPILOT = 2
REMINDERS_WITHOUT_CLOCK = 3

STILL_HERE_FOR = 15 * MINUTE  # after a tap, for how long someone is taken to be at their phone

LOBBY_LIFE = 7 * DAY
LIVE_LOBBY_LIFE = HOUR  # a live game rings at any hour, so it must not start long after people have joined
ABANDONED_AFTER = 30 * DAY
CLOSING_NOTICE = 3 * DAY
KEPT_FOR = 90 * DAY
DAILY_KEPT_FOR = 7 * DAY  # the moves of a daily deal
DELETABLE_FOR = 47.9 * HOUR  # Telegram's 48, less a margin for clocks that differ

TABLES_PER_TOPIC = 5
TABLES_PER_GROUP = 50
TABLES_PER_PLAYER = 20

Span: TypeAlias = tuple[float, float]
