"""The real bot against the sandbox, with imaginary friends and a Redis that is thrown away."""

import asyncio
import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from redis.asyncio import Redis

from tgbot.monitoring.logs import configure_logging
from tgbot.runtime.demo_clock import DemoClock
from tgbot.runtime.process import on_stop_signal
from tgbot.sandbox import Group, Message, Person, Sandbox, Tap
from tgbot.sandbox.tapper import sensible_move
from tgbot.settings import Settings, SetupError
from tgbot.store.connection import connect

_USUAL_PORT = 8080
_UNPACED = 100_000
_FRIENDS = {"Mia": "Europe/London", "Nikos": "Europe/Athens", "Ken": "Asia/Tokyo"}
_AWAKE_AT = 12  # the hour, in UTC, at which the demo begins: none of the friends is asleep
_PATIENCE = 60  # seconds
_A_MOMENT = 15  # seconds


async def demo(autoplay: bool, port: int | None) -> None:
    stopping = asyncio.Event()
    on_stop_signal(stopping.set)
    clock = DemoClock(datetime.now(UTC).replace(hour=_AWAKE_AT, minute=0, second=0).timestamp())

    async def skip(seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        await sandbox.confirmed(_PATIENCE)  # what people have done so far happened before the skip
        await clock.skip(seconds, until)

    async with AsyncExitStack() as stack:
        sandbox = Sandbox(clock.now, skip=skip, flood_limits=not autoplay)
        await _listen(sandbox, 0 if autoplay and port is None else port)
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
        worker = clock.new_worker(settings, await stack.enter_async_context(_redis(settings)))
        friends = [sandbox.person(name, zone=zone) for name, zone in _FRIENDS.items()]
        group = sandbox.group("Friday Club", *friends)
        group.add_bot()

        async def act() -> None:
            await group.expect(button="New game", within=_PATIENCE)
            if autoplay:
                print(await _play_a_game(sandbox, group, friends))
                return
            await _begin_a_game(sandbox, friends[:2], skip)
            print(
                f"Open {sandbox.url} and tap New game, or skip ahead to see the Cousins' game go on.",
                "Ctrl-C ends the demo.",
                flush=True,
            )
            await stopping.wait()

        script = asyncio.create_task(act())
        script.add_done_callback(lambda _: stopping.set())
        try:
            await worker.run(stopping)
            if script.done():
                script.result()
        finally:
            script.cancel()


async def _listen(sandbox: Sandbox, port: int | None) -> None:
    for sandbox.port in (_USUAL_PORT, 0) if port is None else (port,):
        try:
            await sandbox.start()
        except OSError:
            continue
        return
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


async def _begin_a_game(
    sandbox: Sandbox, cousins: list[Person], skip: Callable[[float], Awaitable[None]]
) -> None:
    """A second group, with a game under way and its board pinned, so that the first skip shows something."""
    group = sandbox.group("Cousins", *cousins)
    group.add_bot()
    group.promote_bot(can_pin_messages=True, can_manage_tags=True)
    for cousin in cousins:
        cousin.start()
        cousin.say(f"/timezone {cousin.zone}")
    await skip(_A_MOMENT)
    host, guest = cousins
    for cousin, command in ((host, "new"), (guest, "join"), (host, "deal")):
        cousin.say(f"/{command}@{sandbox.bot_username}", group)
        await skip(_A_MOMENT)
    for cousin in cousins:
        cousin.tap(await cousin.chat.expect(button="Ready"), "Ready")
    await skip(_A_MOMENT)
    guest.say(f"/games@{sandbox.bot_username}", group)
    await skip(_A_MOMENT)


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
