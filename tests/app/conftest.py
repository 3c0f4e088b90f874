import pytest

from tests.app.pages import open_app_club


@pytest.fixture
async def app_club():
    async with open_app_club() as club:
        yield club
