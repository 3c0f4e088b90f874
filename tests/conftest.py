import pytest

from tests.club import open_club


@pytest.fixture
async def club():
    async with open_club() as club:
        yield club


@pytest.fixture
async def troubled_club():
    """For tests in which Telegram is meant to refuse calls, or the bot to set things aside."""
    async with open_club(faultless=False) as club:
        yield club
