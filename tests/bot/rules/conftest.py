import pytest

from tests.bot.rules.editing import editor_from


@pytest.fixture
async def editing(club):
    """A lobby, and the editor that its host has opened. That is Ann, who is also an admin."""
    ann, _bob = people = await club.people(2, asking="ask")
    group = await club.group(people)
    lobby = await club.lobby(group, people)
    return group, people, lobby, await editor_from(club, ann, lobby)
