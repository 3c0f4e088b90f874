"""The outbox: which chats are behind, who is catching each one up, and how fast it may go."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Literal, NamedTuple

from redis.asyncio import Redis

from tgbot.settings import Settings
from tgbot.store import keys
from tgbot.store.scripts import Argument, Script

LEASE = 6.0  # seconds; renewed while a call is under way
_JOURNAL_TAIL = 24  # entries that come with a claim: enough for all but a long catch-up


class Feed(NamedTuple):
    """A chat that has to be caught up with a table or a live message, or with neither, with its queue."""

    chat: int
    table: str = ""
    seat: int | None = None


class Priority(IntEnum):
    LIVE = 2  # the commit gives it to the prompts of live games
    URGENT = 1  # other prompts, and replies in private
    LATER = 0  # logs and receipts
    BACKGROUND = -1  # what nobody is waiting for: boards, crowds, and all that a slow timer causes


@dataclass
class Outgoing:
    """What one command puts in the outbox: an effect of its unit of work."""

    marks: dict[Feed, Priority] = field(default_factory=dict)
    queued: list[tuple[int, object]] = field(default_factory=list)  # by chat


class Pace(NamedTuple):
    """One message every `interval` seconds, and up to `slack` seconds' worth in advance."""

    interval: float
    slack: float

    @classmethod
    def within(cls, limit: float, seconds: float, burst: float) -> "Pace":
        """Never more than `limit` in any stretch of `seconds`."""
        extra = max(int(burst) - 1, 0)
        interval = seconds / (limit - extra)
        return cls(interval, extra * interval)


class Claim(NamedTuple):
    feed: Feed
    holder: str
    at: float
    priority: Priority
    unsure: bool  # the last holder died, perhaps in mid-call
    since: float
    table: bytes
    cursor: bytes
    tail: list[bytes]  # the end of the table's journal, or the chat's queue


class Release(NamedTuple):
    outcome: Literal["done", "more", "retry"] = "done"
    cursor: bytes = b""
    messages_done: int = 0
    called: bool = True
    wait: float = 0  # before a retry
    flooded: bool = False  # the whole chat has to wait
    unsure: bool = False  # the call may have arrived, so the next claim is `unsure`


def feed_name(feed: Feed) -> str:
    return f"{feed.chat}|{feed.table}|{'group' if feed.seat is None else feed.seat}"


class Outbox:
    def __init__(self, redis: Redis, settings: Settings) -> None:
        self._redis: Any = redis
        self._claim, self._release, self._renew = (
            Script(redis, name) for name in ("claim", "release", "renew")
        )
        # Each is a little slower than the limit, since calls do not arrive as evenly as they leave.
        overall, group = settings.sends_per_second, settings.group_sends_per_minute
        self._overall = Pace.within(overall, 1.1, overall / 10)
        self._group = Pace.within(group, 61, group / 4)
        chat = settings.chat_sends_per_second
        self._chat = Pace(1.15 / chat, 2 * 1.15 / min(chat, 1))

    async def claim(self, now: float, most: int) -> tuple[list[Claim], float]:
        """Feeds that may each make one call now, and when there may be more."""
        holder = secrets.token_hex(6)
        paces = (*self._overall, *self._chat, *self._group)
        next_at, *found = await self._claim(now, holder, most, LEASE, _JOURNAL_TAIL, *paces)
        claims = []
        for name, priority, unsure, since, *data in found:
            chat, table, seat = name.decode().split("|")
            if not chat.removeprefix("-").isdecimal():
                # From a malformed update, which an older release let in. No such chat can be written to.
                await self._release(
                    now, holder, name, "done", 0, "", 0 if table else len(data[2]), now, "", 0
                )
                continue
            feed = Feed(int(chat), table, None if seat == "group" else int(seat))
            state = Priority(priority), bool(unsure), float(since)
            claims.append(Claim(feed, holder, now, *state, *data))
        return claims, float(next_at)

    async def release(self, now: float, claim: Claim, how: Release) -> bool:
        """Returns whether the feed is back in the queue."""
        chat, retry_at = claim.feed.chat, now + how.wait
        hold = retry_at + self._chat.slack if how.flooded else ""
        refunds: list[Argument] = []
        if not how.called:
            booked = {"": self._overall, f":{chat}": self._chat, f":group:{chat}": self._group}
            for name, pace in booked.items():
                if now - claim.at < pace.interval:  # any later, and the booking has run out by itself
                    refunds += f"{keys.PREFIX}pace{name}", pace.interval
        what = (
            how.outcome,
            int(claim.priority),
            how.cursor,
            how.messages_done,
            retry_at,
            hold,
            int(how.unsure),
        )
        return bool(await self._release(now, claim.holder, feed_name(claim.feed), *what, *refunds))

    async def renew(self, now: float, claims: Collection[Claim]) -> None:
        await self._renew(
            now, LEASE, *(part for claim in claims for part in (feed_name(claim.feed), claim.holder))
        )

    async def backlog(self, now: float) -> tuple[int, float]:
        """How many feeds are behind, and for how long the oldest has been."""
        oldest = await self._redis.zrange(keys.WAITING, 0, 0, withscores=True)
        return await self._redis.zcard(keys.WAITING), max(now - oldest[0][1], 0) if oldest else 0
