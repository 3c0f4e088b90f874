"""The real bot against the sandbox, with a group of imaginary friends and a Redis that is thrown away."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from pathlib import Path

from redis.asyncio import Redis

from tgbot.monitoring.logs import configure_logging
from tgbot.runtime.process import on_stop_signal
from tgbot.runtime.worker import Worker
from tgbot.sandbox import Group, Message, Person, Sandbox, Tap
from tgbot.sandbox.tapper import sensible_move
from tgbot.settings import Settings, SetupError
from tgbot.store.connection import connect

_USUAL_PORT = 8080
_UNPACED = 100_000


async def demo(autoplay: bool, port: int | None) -> None:
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    async with AsyncExitStack() as stack:
        sandbox = await _listen(Sandbox(flood_limits=not autoplay), 0 if autoplay and port is None else port)
        stack.push_async_callback(sandbox.close)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="shithead-demo-")))
        settings = Settings(sandbox.token, data_dir=folder, bot_api_url=sandbox.url)
        if autoplay:
            settings = replace(
                settings,
                sends_per_second=_UNPACED,
                chat_sends_per_second=_UNPACED,
                group_sends_per_minute=_UNPACED,
            )
        configure_logging(settings)
        worker = Worker(settings, await stack.enter_async_context(_redis(settings)))
        friends = [sandbox.person(name) for name in ("Mia", "Nikos", "Ken")]
        group = sandbox.group("Friday Club", *friends)
        group.add_bot()
        if autoplay:
            game = asyncio.create_task(_play_a_game(sandbox, group, friends))
            game.add_done_callback(lambda _: stopping.set())
            await worker.run(stopping)
            if game.done():
                print(game.result())
            game.cancel()
        else:
            print(f"Open {sandbox.url} and tap New game. Ctrl-C ends the demo.", flush=True)
            await worker.run(stopping)


async def _listen(sandbox: Sandbox, port: int | None) -> Sandbox:
    for sandbox.port in (_USUAL_PORT, 0) if port is None else (port,):
        try:
            await sandbox.start()
        except OSError:
            continue
        return sandbox
    raise SetupError(f"Cannot listen on port {port}: choose another with --port.")


@asynccontextmanager
async def _redis(settings: Settings) -> AsyncIterator[Redis]:
    if shutil.which("redis-server") or shutil.which("valkey-server"):
        async with connect(settings) as redis:
            yield redis
        return
    try:
        from fakeredis import FakeAsyncRedis
    except ImportError:
        raise SetupError(
            "The demo needs redis-server, or its stand-in: pip install 'fakeredis[lua]'"
        ) from None
    yield FakeAsyncRedis()


async def _play_a_game(sandbox: Sandbox, group: Group, friends: list[Person]) -> str:
    """By taps alone. Returns the group's transcript."""
    owners = {friend.chat.id: friend for friend in friends}

    def answer(event: Message | Tap) -> None:
        if isinstance(event, Message) and event.chat.id in owners and (button := sensible_move(event)):
            owners[event.chat.id].tap(event, event.find_button("Best cards up") or button)

    sandbox.subscribe(answer)
    await friends[0].tap(await group.expect(button="New game"), "New game")
    lobby = await group.expect(button="Join")
    for friend in friends[1:]:
        await friend.tap(lobby, "Join")
    await sandbox.wait_for(lambda: friends[-1].name in lobby.text and "⏳" not in lobby.text)
    await friends[0].tap(lobby, "Deal")
    await group.expect(button="Rematch", within=120)
    await sandbox.wait_for(lambda: group.messages[-1].photo)
    return group.transcript()
