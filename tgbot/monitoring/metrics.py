"""What the bot counts, for Prometheus."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)

UPDATES = Counter("shithead_updates", "Updates acted on, set aside or dropped", ["outcome"])
UPDATE_SECONDS = Histogram("shithead_update_seconds", "Time to act on an update", buckets=_SECONDS)
MOVES = Counter("shithead_moves", "Moves stored, by people and by the bot")
API_CALLS = Counter("shithead_bot_api_calls", "Bot API calls", ["method"])
API_ERRORS = Counter("shithead_bot_api_errors", "Bot API calls that failed", ["method", "error"])
DELIVERY_SECONDS = Histogram(
    "shithead_delivery_seconds", "Time from a commit to its message", ["priority"], buckets=_SECONDS
)
OUTBOX_DEPTH = Gauge("shithead_outbox_depth", "Chats and tables with something to send")
OUTBOX_AGE = Gauge("shithead_outbox_age_seconds", "How long the oldest of them has waited")
INBOX_DEPTH = Gauge("shithead_inbox_depth", "Updates waiting")
OPEN_TABLES = Gauge("shithead_open_tables", "Lobbies and running games")
