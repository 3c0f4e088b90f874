import aiohttp
import pytest
from telegram import Bot

from tests.sandbox.clients import Clock, RawApi
from tgbot.sandbox import Sandbox


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def tg(clock):
    async with Sandbox(clock, flood_limits=False) as sandbox:
        yield sandbox


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def api(tg, http):
    return RawApi(tg, http)


@pytest.fixture
async def bot(tg):
    async with Bot(tg.token, base_url=f"{tg.url}/bot") as bot:
        yield bot


@pytest.fixture
def ann(tg):
    return tg.person("Ann", started=True)


@pytest.fixture
def bob(tg):
    return tg.person("Bob")


@pytest.fixture
def club(tg, ann, bob):
    group = tg.group("Friday Club", ann, bob)
    group.add_bot()
    tg.updates.drop_all()
    return group
