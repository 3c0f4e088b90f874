"""A group that the bot took for a new one after its upgrade."""

import pytest

from core.presets import PRESETS
from tests.bot.league.games import (
    back_up,
    check_leagues,
    count_many,
    finish,
    forget,
    friends,
    restore,
    season_text,
    traces_of,
)
from tests.club import DAY, open_club
from tgbot.actions.cup.entering import cup_in
from tgbot.actions.people.groups import migrate
from tgbot.actions.rules.keeping import linked_set
from tgbot.chat.buttons.lobby import Rematch
from tgbot.chat.handlers.membership import UPGRADE_NEWS_WITHIN
from tgbot.model.invitations import Invitee, Subscribers
from tgbot.model.rule_sets import RuleBook, RuleLink, RuleSet


@pytest.fixture
async def club():
    async with open_club(start="2027-03-30 12:00", faultless=False) as club:
        yield club
        assert not club.worker.alerts.digest()


async def upgrade_unseen(club, group):
    group.remove_bot()
    await club.settle()
    group.migrate()
    group.add_bot()
    await club.settle()
    await club.wait(UPGRADE_NEWS_WITHIN)


async def test_a_seasons_end_finds_the_upgrade_and_has_all_the_games(club):
    group, (ann, bob, zed) = await friends(club, ["Ann", "Bob", "Zedekiah"], kind="group")
    await count_many(club, group.id, [[ann.id, bob.id]] * 3)
    await club.say(ann, "/league forfeit buys the coffee", group)
    await upgrade_unseen(club, group)
    await count_many(club, group.id, [[zed.id, bob.id], [ann.id, bob.id]], "later")

    await club.wait(3 * DAY)

    assert await check_leagues(club) == 5
    assert "Champion: Ann, with 4 points" in group.bot_messages[-1].text
    (word,) = (message.text for message in bob.chat.bot_messages if "is over" in message.text)
    assert "Champion: Ann, with 4 points" in word and "3rd of 3" in word
    stats = (await club.say(ann, "/stats", group))[0].text
    assert "5 games played here" in stats and "Ann 🔥4 · 4 wins" in stats and "buys the coffee" in stats
    await forget(club, zed)
    assert await traces_of(club, zed) == []


async def test_after_a_restore_from_before_the_upgrade_an_old_rematch_joins_the_halves(club, tmp_path):
    group, (ann, bob) = await friends(club, 2, kind="group")
    old = await finish(club, group, ann, bob)
    await back_up(club, tmp_path / "backup")
    group.migrate()
    await club.settle()
    await restore(club, tmp_path / "backup")
    await club.say(ann, "/league", group)
    await count_many(club, group.id, [[bob.id, ann.id]] * 2)

    await club.tap_data(ann, ann.chat.bot_messages[-1], Rematch(old).data)

    assert await check_leagues(club) == 3
    assert group.find(button="Deal")
    assert "Bob (1040) · 2 points · 3 games" in await season_text(club, group, ann)
    assert (await club.say(ann, "/history", group))[0].text.startswith("3 finished games")


async def test_seasons_that_are_over_keep_their_champions_and_are_numbered_in_order(club):
    group, (ann, bob) = await friends(club, 2, kind="group")
    old_id = group.id
    await count_many(club, group.id, [[ann.id, bob.id]])
    await club.tap_data(ann, group.bot_messages[0], "lgend:1:yes")
    await upgrade_unseen(club, group)
    await count_many(club, group.id, [[bob.id, ann.id]], "later")
    await club.tap_data(ann, group.bot_messages[-1], "lgend:1:yes")
    await count_many(club, group.id, [[bob.id, ann.id]], "latest")

    await club.worker.service.run(lambda work: migrate(work, old_id, group.id))

    assert await check_leagues(club) == 3
    assert (await season_text(club, group, ann)).startswith("Season 3")
    for number, champion in ((2, "Bob"), (1, "Ann")):
        await club.press(ann, f"‹ Season {number}", group)
        assert f"Champion: {champion}" in group.bot_messages[-1].text


async def test_rule_sets_their_links_and_subscribers_of_both_halves_are_kept(club):
    group, (ann, bob, cleo) = await friends(club, kind="group")
    old_id, link = group.id, "x" * 20
    await upgrade_unseen(club, group)

    def merge(work):
        work.add(RuleBook(old_id, [RuleSet("first", "Ours", PRESETS["pub"])]))
        work.add(RuleBook(group.id, [RuleSet("first", "ours", PRESETS["fives"], link=link)], "first"))
        work.add(RuleLink(link, group.id, "first"))
        work.add(Subscribers(old_id, [ann.id, cleo.id]))
        work.add(Subscribers(group.id, [bob.id]))
        work.add(Invitee(cleo.id, muted=[group.id]))
        migrate(work, old_id, group.id)
        book = work.get(RuleBook, old_id)
        assert [each.name for each in book.sets] == ["Ours", "ours 2"]
        assert book.find(book.default) == linked_set(work, link) == book.sets[1]
        assert work.get(Subscribers, old_id).users == [ann.id, bob.id]
        assert work.get(Invitee, cleo.id).muted == [old_id]
        assert work.get(RuleBook, group.id) is work.get(Subscribers, group.id) is None

    await club.worker.service.read(merge)


async def test_a_cup_that_was_opened_after_the_upgrade_is_still_the_groups(club):
    group, (ann, bob) = await friends(club, 2, kind="group")
    old_id = group.id
    await upgrade_unseen(club, group)
    await club.say(ann, "/cup Mug", group)

    await club.worker.service.run(lambda work: migrate(work, old_id, group.id))
    await club.say(bob, "/join", group)

    cup = await club.worker.service.read(lambda work: cup_in(work, work.group(group.id)))
    assert (cup.name, cup.users) == ("Mug", [ann.id, bob.id])
