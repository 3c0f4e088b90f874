"""Workers that run by themselves on the real clock, inside the test's process."""

import asyncio
from contextlib import asynccontextmanager

from tgbot.runtime.worker import Worker
from tgbot.settings import Settings
from tgbot.store.connection import connect
from tools.bot_process import UNPACED


@asynccontextmanager
async def running_worker(sandbox, server, **settings):
    settings |= {name.lower(): rate for name, rate in UNPACED.items()}
    settings = Settings(sandbox.token, server.url, server.directory, bot_api_url=sandbox.url, **settings)
    async with connect(settings) as redis:
        worker, stopping = Worker(settings, redis), asyncio.Event()
        menus = sandbox.calls.count("getMyCommands")
        task = asyncio.create_task(worker.run(stopping))
        try:
            while sandbox.calls.count("getMyCommands") == menus and not task.done():  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            yield worker
        finally:
            stopping.set()
            await task
