"""The real bot against the sandbox, with imaginary friends and a Redis that is thrown away."""

import asyncio
import shutil
import socket
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from redis.asyncio import Redis

from tgbot.monitoring.logs import configure_logging
from tgbot.runtime.demo_clock import DemoClock
from tgbot.runtime.demo_friends import Friends
from tgbot.runtime.process import on_stop_signal
from tgbot.sandbox import Group, Message, Person, Sandbox, Tap
from tgbot.sandbox.tapper import sensible_move
from tgbot.settings import Settings, SetupError
from tgbot.store.connection import connect

_USUAL_PORT = 8080
_UNPACED = 100_000
_LOOPBACK = "127.0.0.1"
# The visitor is the first. Four are enough for a cup.
_PEOPLE = {"Mia": "Europe/London", "Nikos": "Europe/Athens", "Ken": "Asia/Tokyo", "Ana": "America/Sao_Paulo"}
_AWAKE_AT = 12  # the hour, in UTC, at which the demo begins: none of the friends is asleep
_PATIENCE = 60  # seconds
_A_MOMENT = 15  # seconds


async def demo(autoplay: bool, port: int | None) -> None:
    ending, stopping = asyncio.Event(), asyncio.Event()  # the demo, and its present worker
    clock = DemoClock(datetime.now(UTC).replace(hour=_AWAKE_AT, minute=0, second=0).timestamp())

    def end(*_: object) -> None:
        ending.set()
        stopping.set()

    async def skip(seconds: float, until: Callable[[], bool] = lambda: False) -> None:
        goal = clock.now() + seconds
        while clock.now() < goal and not until():
            await sandbox.confirmed(_PATIENCE)  # what people have done so far happened before the skip
            await clock.skip(goal - clock.now(), lambda: until() or friends.act())

    async def act() -> None:
        await group.expect(button="New game", within=_PATIENCE)
        if autoplay:
            print(await _play_a_game(sandbox, group, people))
            return
        await _begin_a_game(sandbox, group, people, skip)
        print(f"Open {sandbox.url} and play: your cards are dealt. Ctrl-C ends the demo.", flush=True)
        await friends.run()

    on_stop_signal(end)
    async with AsyncExitStack() as stack:
        sandbox = Sandbox(clock.now, skip=skip, restart=stopping.set, flood_limits=not autoplay)
        sandbox.profile.has_main_web_app = True
        await _listen(sandbox, 0 if autoplay and port is None else port)
        stack.push_async_callback(sandbox.close)
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="shithead-demo-")))
        settings = Settings(sandbox.token, data_dir=folder, bot_api_url=sandbox.url)
        settings = _unpaced(settings) if autoplay else _with_the_app(settings)
        configure_logging(settings)
        redis = await stack.enter_async_context(_redis(settings))
        people = [sandbox.person(name, zone=zone) for name, zone in _PEOPLE.items()]
        group = sandbox.group("Friday Club", *people)
        group.add_bot()
        friends = Friends(sandbox, group, people[1:], clock.now)

        script = asyncio.create_task(act())
        script.add_done_callback(end)
        stack.callback(script.cancel)
        while not ending.is_set():
            stopping.clear()
            await clock.new_worker(settings, redis).run(stopping)
        if script.done():
            script.result()


def _unpaced(settings: Settings) -> Settings:
    return replace(
        settings, sends_per_second=_UNPACED, chat_sends_per_second=_UNPACED, group_sends_per_minute=_UNPACED
    )


def _with_the_app(settings: Settings) -> Settings:
    with socket.create_server((_LOOPBACK, 0)) as probe:
        port = probe.getsockname()[1]
    return replace(settings, interface=_LOOPBACK, port=port, public_url=f"http://{_LOOPBACK}:{port}")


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
    sandbox: Sandbox, group: Group, people: list[Person], skip: Callable[[float], Awaitable[None]]
) -> None:
    """A slow game, so that it waits however late the visitor comes. The friends join by themselves."""
    for person in people:
        person.start()
        person.say(f"/timezone {person.zone}")
    await skip(_A_MOMENT)
    for command in ("new", "deal"):
        people[0].say(f"/{command}@{sandbox.bot_username}", group)
        await skip(_A_MOMENT)


async def _play_a_game(sandbox: Sandbox, group: Group, friends: list[Person]) -> str:
    """By taps alone. Returns the group's transcript."""
    owners = {friend.chat.id: friend for friend in friends}

    def answer(event: Message | Tap) -> None:
        if isinstance(event, Message) and event.chat.id in owners and (button := sensible_move(event)):
            owners[event.chat.id].tap(event, button)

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
