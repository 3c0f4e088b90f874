import pytest

from tests.club import button_for


@pytest.fixture
async def ann_in_a_group(club):
    (ann,) = await club.people(1)
    group = await club.group([ann])
    return ann, group, club.worker.telegram.username


@pytest.mark.parametrize(
    "typed",
    ["/new@{}.", "/new @{}", "/NEW@{}!", "/new.", "/new@{}, fives", "/new fives @{}", "/new @{} fives 4h"],
)
async def test_a_command_is_read_through_punctuation_and_a_loose_mention(club, ann_in_a_group, typed):
    ann, group, bot = ann_in_a_group

    (lobby,) = await club.say(ann, typed.format(bot), group)

    assert button_for(lobby, "join")
    assert ("Fives" in lobby.text) == ("fives" in typed)


@pytest.mark.parametrize("typed", ["/report", "/nwe", "/new @OtherBot", "/new@{}2", "/status", "/"])
async def test_what_may_be_another_bots_command_gets_no_answer(club, ann_in_a_group, typed):
    ann, group, bot = ann_in_a_group

    assert await club.say(ann, typed.format(bot), group) == []


async def test_a_misspelt_command_gets_a_suggestion_when_it_is_for_us(club, ann_in_a_group):
    ann, group, bot = ann_in_a_group

    (attached,) = await club.say(ann, f"/recrod@{bot}", group)
    (loose,) = await club.say(ann, f"/recrod @{bot}", group)
    (private,) = await club.say(ann, "/setings")

    assert attached.text == loose.text == f"Did you mean /record@{bot}?"
    assert private.text == "Did you mean /settings?"
