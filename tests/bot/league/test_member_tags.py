import pytest

from tests.bot.league.games import back_up, count_many, forget, friends, restore, traces_of
from tests.club import MINUTE, open_club
from tgbot.chat.state.league import tag_of
from tgbot.model.group import GAME_NAMES, Group, Style
from tgbot.wording.labels import losers_title
from tgbot.wording.language import LANGUAGES, language


@pytest.fixture
async def club():
    async with open_club(faultless=False) as club:
        yield club


async def tagging(club, may=True):
    """A group that has switched tags on. Ann owns it."""
    group, people = await friends(club, ["Ann", "Bob", "Zedekiah"])
    group.promote_bot(can_manage_tags=may)
    await club.tap_data(people[0], group.bot_messages[0], "lgset:tag")
    return group, people


async def loses(club, group, loser, winner):
    await count_many(club, group.id, [[winner.id, loser.id]], f"at{len(await club.redis.keys())}-")
    await club.settle()


async def test_nobody_is_tagged_unless_the_group_asks(club):
    group, (ann, bob) = await friends(club, 2)
    group.promote_bot(can_manage_tags=True)

    await loses(club, group, bob, ann)

    assert not group.tag_of(bob)


async def test_the_tag_follows_the_title_until_it_is_switched_off(club):
    group, (ann, bob, zed) = await tagging(club)

    await loses(club, group, bob, ann)
    assert group.tag_of(bob) == "Shithead"
    await loses(club, group, zed, ann)
    assert not group.tag_of(bob) and group.tag_of(zed) == "Shithead"
    await club.tap_data(ann, group.bot_messages[0], "lgset:no_tag")
    assert not group.tag_of(zed)
    await loses(club, group, ann, bob)
    assert not club.telegram.calls.refusals


@pytest.mark.parametrize("tag", ["boss", "Shithead"])
async def test_a_tag_that_someone_else_set_is_never_touched(club, tag):
    group, (ann, bob, zed) = await tagging(club)
    group.set_tag(bob, tag)

    await loses(club, group, bob, ann)
    await loses(club, group, zed, ann)
    group.set_tag(zed, "chef")
    await loses(club, group, ann, bob)

    assert (group.tag_of(bob), group.tag_of(zed)) == (tag, "chef")
    assert not club.telegram.calls.refusals  # Ann, an admin, is not tried


@pytest.mark.parametrize("still_may", [True, False])
async def test_forget_takes_the_tag_off_if_the_bot_may_and_keeps_nothing(club, still_may):
    group, (ann, _, zed) = await tagging(club)
    await loses(club, group, zed, ann)
    group.promote_bot(can_manage_tags=still_may)

    await forget(club, zed)

    assert bool(group.tag_of(zed)) != still_may
    assert await traces_of(club, zed) == []


async def test_the_tag_comes_when_the_bot_is_given_the_right(club):
    group, (ann, bob, _) = await tagging(club, may=False)
    await loses(club, group, bob, ann)
    assert not group.tag_of(bob)

    group.promote_bot(can_manage_tags=True)
    await club.settle()

    assert group.tag_of(bob) == "Shithead"


async def test_a_tag_whose_answer_was_lost_is_still_ours_and_a_failed_removal_is_retried(club):
    group, (ann, bob, zed) = await tagging(club)
    club.telegram.faults.add(502, "setChatMemberTag", times=1, carry_out=True)
    await loses(club, group, bob, ann)
    club.telegram.faults.add(502, "setChatMemberTag", times=1)
    await loses(club, group, zed, ann)
    assert group.tag_of(bob) == "Shithead"

    await club.restart()
    await club.wait(11 * MINUTE)

    assert not group.tag_of(bob) and group.tag_of(zed) == "Shithead"


async def test_after_a_restore_only_the_titles_holder_wears_the_tag(club, tmp_path):
    group, (ann, bob, zed) = await tagging(club)
    await count_many(club, group.id, [[ann.id, zed.id, bob.id]])
    await club.settle()
    await back_up(club, tmp_path / "backup")
    (late,) = await club.people(["Cleo"])
    late.join(group)
    await count_many(club, group.id, [[ann.id, late.id]], "lost")
    await club.settle()
    group.set_tag(zed, "Shithead")  # as if they had tied

    await restore(club, tmp_path / "backup")
    assert group.tag_of(bob) == "Shithead" and not group.tag_of(zed)
    await loses(club, group, bob, late)
    assert group.tag_of(bob) == "Shithead" and not group.tag_of(late)


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_tag_is_cut_in_mid_word(code):
    for game in GAME_NAMES:
        tag, title = tag_of(Group(1, Style("", code, game))), losers_title(language(code), game).split()[1:]

        assert len(tag) <= 16 and tag.split() in (title, title[:1])
