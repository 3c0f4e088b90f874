import pytest

from tools.real_redis import RealRedis


@pytest.fixture
def server():
    with RealRedis() as server:
        yield server
