"""The webhook. Telegram hears 200 only once the update is in Redis, and sends it again otherwise."""

import asyncio
import hmac
import json
from collections.abc import Callable

from aiohttp import web
from telegram.error import BadRequest, NetworkError

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.intake.receiver import UPDATE_KINDS, Receiver, has_id
from tgbot.monitoring.alerts import Alerts
from tgbot.settings import Settings, SetupError
from tgbot.store.errors import STORAGE_ERRORS

LARGEST_BODY = 256 * 1024
_CHECK_EVERY = 5  # seconds


class Webhook:
    def __init__(
        self,
        settings: Settings,
        telegram: Telegram,
        receiver: Receiver,
        alerts: Alerts,
        now: Callable[[], float],
    ) -> None:
        self._url, self._secret = settings.webhook_url, settings.webhook_secret or ""
        self._telegram, self._receiver, self._alerts, self._now = telegram, receiver, alerts, now
        self._registered = False

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            return web.Response(status=403, text="Wrong secret")
        try:
            update = json.loads((await request.read()).decode(errors="replace"))
        except (ValueError, RecursionError):
            update = None
        if not has_id(update):
            return web.Response(status=400, text="Not an update")
        try:
            await self._receiver.accept([update])
        except STORAGE_ERRORS:
            self._alerts.failing("redis")
            return web.Response(status=503, text="Storage is away")
        return web.Response()

    async def step(self) -> None:
        """Silence may be an outage, so the heartbeat asks Telegram whether it is getting through."""
        if not self._registered:
            await self._register()
        info = await self._telegram.call("getWebhookInfo")
        if not info.get("url"):  # a poller has removed it, and may be gone
            self._registered = False
            raise NetworkError("The webhook has been removed")
        failed_lately = self._now() - info.get("last_error_date", 0) < 600
        if info.get("pending_update_count") and failed_lately:
            raise NetworkError("Telegram cannot deliver to the webhook")
        self._alerts.working("receiving")
        await self._receiver.accept()
        await asyncio.sleep(_CHECK_EVERY)

    async def _register(self) -> None:
        try:
            await self._telegram.call(
                "setWebhook", url=self._url, secret_token=self._secret, allowed_updates=UPDATE_KINDS
            )
        except BadRequest:
            raise SetupError(
                "Telegram refuses WEBHOOK_URL. It must be a public https address on port 443, 80, 88 or 8443."
            ) from None
        self._registered = True
