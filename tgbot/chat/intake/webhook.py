"""The webhook. Telegram hears 200 only once the update is in Redis, and sends it again otherwise."""

import asyncio
import hmac
import json

from aiohttp import web
from redis.exceptions import RedisError
from telegram.error import BadRequest, NetworkError

from tgbot.chat.client.telegram import Telegram
from tgbot.chat.intake.receiver import Receiver
from tgbot.chat.intake.trimming import UPDATE_KINDS, Json, has_id
from tgbot.monitoring.alerts import Alerts
from tgbot.settings import Settings, SetupError

LARGEST_BODY = 256 * 1024
_CHECK_EVERY = 5  # seconds


class Webhook:
    def __init__(
        self,
        settings: Settings,
        telegram: Telegram,
        receiver: Receiver,
        alerts: Alerts,
    ) -> None:
        self._url, self._secret = settings.webhook_url, settings.webhook_secret or ""
        self._telegram, self._receiver, self._alerts = telegram, receiver, alerts
        self._registered = False
        self._delivered = False  # since the last check
        self._pending = self._outlived_error = 0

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
        except RedisError:
            self._alerts.failing("redis")
            return web.Response(status=503, text="Storage is away")
        except SetupError:  # the next check stops the worker, and says why
            return web.Response(status=503, text="Storage is another bot's")
        self._delivered = True
        return web.Response()

    async def step(self) -> None:
        await self.check()
        await asyncio.sleep(_CHECK_EVERY)

    async def check(self) -> None:
        """Silence may be an outage, so the heartbeat asks Telegram whether it is getting through."""
        if not self._registered:
            await self._register()
        info = await self._telegram.call("getWebhookInfo")
        if info.get("url") != self._url:
            # Whoever changed it may be gone, and then nothing else would set it right.
            self._receiver.diverted()
            await self._register()
        elif self._is_stuck(info):
            raise NetworkError("Telegram cannot deliver to the webhook")
        else:
            self._alerts.working("receiving")
            await self._receiver.accept()

    def _is_stuck(self, info: Json) -> bool:
        """Telegram never clears its last error, so one counts only until something has got through."""
        pending, error = info.get("pending_update_count", 0), info.get("last_error_date", 0)
        if self._delivered or not pending or pending < self._pending:
            self._outlived_error = error
        self._delivered, self._pending = False, pending
        return bool(error != self._outlived_error)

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
