import gc

import pytest
import uvloop

from tests.club import open_club


def pytest_asyncio_loop_factories():
    return {"uvloop": uvloop.new_event_loop}


def pytest_collection_finish():
    """Keep the collector from walking every module again and again, as the bot does."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
async def club():
    async with open_club() as club:
        yield club


@pytest.fixture
async def troubled_club():
    """For tests in which Telegram is meant to refuse calls, or the bot to set things aside."""
    async with open_club(faultless=False) as club:
        yield club
