"""The Lua scripts beside this file: each is one atomic step in Redis."""

from importlib.resources import files
from typing import Any, TypeAlias

from redis.asyncio import Redis

Argument: TypeAlias = bytes | str | int | float
Command: TypeAlias = tuple[Argument, ...]


class Script:
    def __init__(self, redis: Redis, name: str) -> None:
        folder = files("tgbot.store").joinpath("lua")
        source = "".join(folder.joinpath(f"{part}.lua").read_text("utf-8") for part in ("common", name))
        self._script = redis.register_script(source)

    async def __call__(self, now: float, *arguments: Argument) -> Any:
        return await self._script(args=[now, *arguments])
