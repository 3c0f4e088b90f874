"""The two ways for updates to reach the bot: getUpdates, or POSTs to a webhook on this machine."""

import asyncio
import re

import aiohttp
import msgspec
from yarl import URL

from ..model.updates import Waiting
from ..model.world import World
from ..protocol.wire import ApiError, Json, Params, bad_request, is_loopback, present

# Retries run on real time, and much faster than Telegram's, to keep tests short.
_FIRST_RETRY_SECONDS = 0.05
_LAST_RETRY_SECONDS = 1.0


class Intake:
    def __init__(self, world: World) -> None:
        self._world = world
        self._updates = world.updates
        self._updates.on_arrival = self._start_deliveries
        self._url = ""
        self._headers: dict[str, str] = {}
        self._max_connections = 40
        # A later success does not clear it. Changing or deleting the URL does.
        self._last_error: Json = {}
        self._session: aiohttp.ClientSession | None = None
        self._deliveries: dict[object, asyncio.Task[None]] = {}

    async def get_updates(self, params: Params) -> list[Json]:
        if self._url:
            raise ApiError(
                409,
                "Conflict: can't use getUpdates method while webhook is active; "
                "use deleteWebhook to delete the webhook first",
            )
        self._read_allowed(params)
        limit = min(max(params.integer("limit") or 100, 1), 100)
        return await self._updates.poll(params.integer("offset") or 0, limit, params.integer("timeout") or 0)

    def set_webhook(self, params: Params) -> bool:
        url, secret = params.text("url"), params.text("secret_token")
        if not url:
            return self.delete_webhook(params)
        if not _is_local_url(url):
            raise bad_request("bad webhook: the sandbox posts to loopback http(s) URLs only")
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,256}", secret):
            raise bad_request("secret token contains unallowed characters")
        max_connections = min(max(params.integer("max_connections") or 40, 1), 100)
        self._read_allowed(params)
        last_error = self._last_error if url == self._url else {}
        self.delete_webhook(params)
        self._url, self._max_connections, self._last_error = url, max_connections, last_error
        self._headers = {"Content-Type": "application/json"}
        if secret:
            self._headers["X-Telegram-Bot-Api-Secret-Token"] = secret
        self._updates.interrupt_poller(ApiError(409, "Conflict: terminated by setWebhook request"))
        self._start_deliveries()
        return True

    def delete_webhook(self, params: Params) -> bool:
        if params.flag("drop_pending_updates"):
            self._updates.drop_all()
        self._url, self._last_error = "", {}
        while self._deliveries:
            self._deliveries.popitem()[1].cancel()
        return True

    def get_webhook_info(self, params: Params) -> Json:
        return present(
            url=self._url,
            has_custom_certificate=False,
            pending_update_count=len(self._updates.waiting()),
            max_connections=self._max_connections if self._url else None,
            allowed_updates=self._updates.allowed or None,
            **self._last_error,
        )

    async def close(self) -> None:
        deliveries = list(self._deliveries.values())
        self.delete_webhook(Params())
        self._updates.interrupt_poller()
        await asyncio.gather(*deliveries, return_exceptions=True)
        if self._session:
            await self._session.close()
            self._session = None

    def _read_allowed(self, params: Params) -> None:
        if (allowed := params.structure("allowed_updates", list[str])) is not None:
            self._updates.allowed = allowed

    def _start_deliveries(self) -> None:
        if not self._url:
            return
        for entry in self._updates.waiting():
            if len(self._deliveries) >= self._max_connections:
                return
            if (key := _ordering_key(entry.update)) not in self._deliveries:
                self._deliveries[key] = asyncio.create_task(self._deliver(key, entry))

    async def _deliver(self, key: object, entry: Waiting) -> None:
        pause = _FIRST_RETRY_SECONDS
        while entry in self._updates.waiting() and (problem := await self._post(entry.update)):
            self._last_error = {"last_error_date": int(self._world.now()), "last_error_message": problem}
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LAST_RETRY_SECONDS)
        self._updates.confirm(entry)
        del self._deliveries[key]
        self._start_deliveries()

    async def _post(self, update: Json) -> str | None:
        self._session = self._session or aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=60))
        try:
            # A redirect could lead away from loopback.
            async with self._session.post(
                self._url, data=msgspec.json.encode(update), headers=self._headers, allow_redirects=False
            ) as response:
                await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            return f"Connection failed: {type(error).__name__}"
        if response.status // 100 == 2:
            return None
        return f"Wrong response from the webhook: {response.status} {response.reason}"


def _is_local_url(url: str) -> bool:
    try:
        parsed = URL(url)
        return parsed.scheme in ("http", "https") and is_loopback(parsed.host)
    except ValueError:
        return False


def _ordering_key(update: Json) -> object:
    """Updates of one kind from one chat, or one person's taps, go out in order; the rest in parallel."""
    kind = next(key for key in update if key != "update_id")
    source = update[kind].get("chat") or update[kind].get("from") or {}
    return kind, source.get("id")
