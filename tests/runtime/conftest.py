import pytest

from tgbot.sandbox import Sandbox
from tools.real_redis import RealRedis


@pytest.fixture
def server():
    with RealRedis() as server:
        yield server


@pytest.fixture
async def sandbox():
    """On the real clock, for bots that run by themselves."""
    async with Sandbox(flood_limits=False, answer_window=60) as sandbox:
        yield sandbox
