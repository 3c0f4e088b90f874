"""The ports that a worker listens on: the webhook, the app, /healthz and the metrics."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from tgbot.app.server import App
from tgbot.chat.intake.webhook import LARGEST_BODY, Webhook
from tgbot.runtime.status import Monitor
from tgbot.settings import Settings, SetupError


@asynccontextmanager
async def listening(
    settings: Settings, monitor: Monitor, webhook: Webhook | None, app: App | None = None
) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        for port, routes in _routes_by_port(settings, monitor, webhook, app).items():
            application = web.Application(client_max_size=LARGEST_BODY)
            application.add_routes(routes)
            runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            try:
                await web.TCPSite(runner, settings.interface, port).start()
            except OSError as error:
                raise SetupError(
                    f"Cannot listen on port {port}: is it in use, or reserved for root?"
                ) from error
        if app:
            stack.push_async_callback(app.close)  # first, or the server would wait for its sockets
        yield


def _routes_by_port(
    settings: Settings, monitor: Monitor, webhook: Webhook | None, app: App | None
) -> dict[int, list[web.RouteDef]]:
    health = web.get("/healthz", monitor.health)
    ports = {settings.port: [health, *(app.routes() if app else [])]} if settings.listens else {}
    if webhook:
        # Any path, since a proxy in front may rewrite it. The secret is what counts.
        ports[settings.port].append(web.post("/{path:.*}", webhook.receive))
    if settings.metrics_port:
        ports[settings.metrics_port] = [health, web.get("/metrics", monitor.metrics)]
    return ports
