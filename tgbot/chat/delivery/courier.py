"""Empties the outbox: leases feeds as the pace allows, and serves each in a task of its own."""

import asyncio

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import Caller
from tgbot.chat.delivery.live_feed import serve_live
from tgbot.chat.delivery.queued import serve_queued
from tgbot.chat.delivery.table_feed import Command, TableFeed
from tgbot.chat.state.live_messages import live_id_of
from tgbot.discovery import import_all
from tgbot.model.unit_of_work import UnitOfWork, Unreadable
from tgbot.monitoring import metrics
from tgbot.monitoring.alerts import Alerts
from tgbot.service import Service
from tgbot.store.errors import is_newer, is_outage
from tgbot.store.outbox import LEASE, Claim, Feed, Outbox, Outgoing, Priority, Release
from tgbot.tasks import LOOK_EVERY, Tasks, pause

_AT_ONCE = 100
_WHILE_SENDING = 0.5  # seconds between looks, which renew the leases
_FOR_A_NEWER_WORKER = 10  # seconds for which a feed is put off
_PUT_OFF_FOR = 600  # seconds, a feed that cannot be read or shown
_LABELS = {Priority.LATER: "log", Priority.BACKGROUND: "background"}


class Courier:
    def __init__(self, outbox: Outbox, telegram: Telegram, service: Service, alerts: Alerts) -> None:
        self._outbox, self._telegram, self._service, self._alerts = outbox, telegram, service, alerts
        self._caller = Caller(telegram, service, alerts)
        import_all("tgbot.chat.delivery")
        self._held: dict[tuple[Feed, str], Claim] = {}
        self._renewed = self._yielding_until = 0.0
        self.wake = asyncio.Event()
        self.tasks = Tasks()
        service.on_commit.append(self._on_commit)

    async def step(self) -> None:
        self.wake.clear()
        wait = await self.send_due() - self._service.now()
        if len(self._held) >= _AT_ONCE:
            wait = _WHILE_SENDING
        elif 0 < self._yielding_until - self._service.now() <= 2 * _FOR_A_NEWER_WORKER and wait > 1:
            wait += 0.5  # so that a newer worker gets there first
        await pause(self.wake, min(max(wait, 0.001), _WHILE_SENDING if self._held else LOOK_EVERY))

    async def send_due(self) -> float:
        """Start all that may be sent now. Returns when more may be."""
        now = self._service.now()
        if abs(now - self._renewed) > LEASE / 3:
            self._renewed = now
            if self._held:
                await self._outbox.renew(now, self._held.values())
        claims, next_at = await self._outbox.claim(now, _AT_ONCE - len(self._held))
        for claim in claims:
            self._held[claim.feed, claim.holder] = claim
            self.tasks.start(self._serve(claim))
        return next_at

    def _on_commit(self, work: UnitOfWork) -> None:
        if work.effect(Outgoing).marks:
            self.wake.set()

    async def _serve(self, claim: Claim) -> None:
        requeued = False
        try:
            requeued = await self._catch_up(claim)
        except Exception as error:
            if is_outage(error):
                self._alerts.failing("redis")  # the lease runs out, and the feed is served again
            else:
                self._alerts.set_aside(error, claim.feed.table)
        finally:
            if requeued or len(self._held) >= _AT_ONCE:
                self.wake.set()
            del self._held[claim.feed, claim.holder]

    async def _catch_up(self, claim: Claim) -> bool:
        try:
            release, follow_up = await self._take_turn(claim)
        except Exception as error:
            if is_outage(error):
                raise
            self._alerts.set_aside(error, claim.feed.table)
            # A queued message that cannot be shown is dropped, so as not to hold up those behind it.
            keep = claim.feed.table or isinstance(error, Unreadable)
            if is_newer(error):
                self._yielding_until = self._service.now() + 2 * _FOR_A_NEWER_WORKER
            release = (
                Release("retry", called=False, wait=_FOR_A_NEWER_WORKER if is_newer(error) else _PUT_OFF_FOR)
                if keep
                else Release("more", messages_done=1)
            )
            follow_up = None
        now = self._service.now()
        if release.called and release.outcome != "retry":
            label = _LABELS.get(claim.priority, "prompt")
            metrics.DELIVERY_SECONDS.labels(label).observe(now - claim.since)
        requeued = await self._outbox.release(now, claim, release)
        if follow_up:
            await self._service.run(follow_up, known={("table", claim.feed.table): claim.table})
        return requeued

    async def _take_turn(self, claim: Claim) -> tuple[Release, Command | None]:
        service, caller, bot = self._service, self._caller, self._telegram.username
        if live_id := live_id_of(claim.feed):
            return await serve_live(service, caller, claim, live_id, bot), None
        if not claim.feed.table:
            return await serve_queued(service, caller, self._alerts, claim, self._telegram), None
        return await TableFeed(service, caller, self._alerts, claim, bot).serve()
