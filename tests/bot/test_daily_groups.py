"""The daily deal in a group: its ranking, and who may see whose moves."""

import pytest

from tests.bot.daily_deals import LOST, WON, lay_in_deals, play_daily
from tests.club import DAY, HOUR, at
from tgbot.sandbox.tapper import move_buttons


@pytest.fixture
async def friends(club):
    """A group that has switched it on, and in which all three have tapped its button."""
    await lay_in_deals(club, 25)
    people = await club.people(3, zone="UTC+00:00")
    group = await club.group(people, kind="group")
    (ranking,) = await club.say(people[0], "/daily", group)
    for person in people:
        await club.tap(person, ranking, "Play today's", follow=False)
    return group, *people


def rankings(group):
    return [message for message in group.messages if message.text.startswith("🗓")]


async def test_one_silent_message_ranks_those_who_have_played(club, friends):
    group, ann, bob, cleo = friends

    for person, level in ((ann, "easy"), (bob, "normal"), (cleo, "normal")):
        await play_daily(club, person, level)

    (ranking,) = rankings(group)
    assert ranking.silent and not ranking.mentioned
    assert f"1. Bob: {WON}\n1. Cleo: {WON}\n3. Ann: {LOST}" in ranking.text
    assert "January: Bob\u00a02 · Cleo\u00a02 · Ann\u00a01" in ranking.text


async def test_its_button_deals_the_game_to_someone_who_has_never_met_the_bot(club, friends):
    group, dan = friends[0], club.telegram.person("Dan")
    dan.join(group)

    await club.press(dan, "Play today's", group)
    assert any(map(move_buttons, dan.chat.messages))
    await play_daily(club, dan)

    assert f"1. Dan: {WON}" in rankings(group)[0].text


async def test_a_group_hears_nothing_until_it_asks_and_then_has_the_month_so_far(club):
    await lay_in_deals(club, 2)
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    await club.lobby(group, people)
    await play_daily(club, bob)
    await club.wait(DAY)
    assert not rankings(group)

    (ranking,) = await club.say(ann, "/daily", group)

    assert "12 Jan" in ranking.text and "January: Bob\u00a01" in ranking.text


async def test_each_date_has_its_own_message_across_zones_and_the_month_starts_afresh(club, friends):
    group, ann, bob, _cleo = friends
    await club.set_profile(bob, zone="UTC+09:00")
    await play_daily(club, ann)
    await club.wait_until("2027-01-31 16:00")

    await play_daily(club, ann)
    await play_daily(club, bob, "easy")

    january, february = rankings(group)[-2:]
    assert "31 Jan" in january.text and "January: Ann\u00a02" in january.text and "Bob" not in january.text
    assert "1 Feb" in february.text and "February: Bob\u00a01" in february.text and "Ann" not in february.text


async def test_a_date_that_is_played_late_in_the_west_gets_its_message_too(club, friends):
    group, ann, bob, _cleo = friends
    await club.set_profile(bob, zone="UTC+09:00")
    await club.wait_until("2027-01-20 16:00")

    await play_daily(club, bob)
    await play_daily(club, ann)

    assert "Ann: won" in group.find("20 Jan").text and "Bob: won" in group.find("21 Jan").text


async def test_it_stops_posting_when_nobody_plays_and_starts_again_with_the_next_game(club, friends):
    group, ann, *_ = friends
    await play_daily(club, ann)

    await club.wait(9 * DAY)
    posted = [message.sent_at for message in group.all_messages if message.text.startswith("🗓")]
    (kept,) = rankings(group)
    await play_daily(club, ann)

    assert [(each - at("2027-01-11 09:00")) // HOUR for each in posted] == [3, 24, 48]
    assert WON in kept.text and not kept.buttons
    assert "20 Jan" in rankings(group)[-1].text


async def test_only_an_admin_or_whoever_switched_it_on_switches_it_off(club, friends):
    group, ann, bob, _cleo = friends

    assert "Only a group admin" in (await club.press(bob, "Switch off", group)).text
    await club.press(ann, "Switch off", group)
    (refusal,) = await club.say(bob, "/daily", group)
    await play_daily(club, bob)
    await club.wait(HOUR)

    assert "switched off" in refusal.text and not rankings(group)
    assert "Bob: won" in (await club.say(ann, "/daily", group))[0].text


@pytest.mark.parametrize("news", [True, False])
async def test_the_ranking_follows_an_upgrade(club, friends, news):
    group, ann, bob, _cleo = friends
    await play_daily(club, ann, "easy")

    group.migrate(updates=news)
    await club.settle()
    await play_daily(club, bob)
    await club.wait(60)

    assert f"1. Bob: {WON}\n2. Ann: {LOST}" in rankings(group)[-1].text
    await club.wait(DAY)
    assert "12 Jan" in rankings(group)[-1].text and "Bob\u00a02" in rankings(group)[-1].text
    assert bool(club.telegram.calls.refusals) != news
    club.telegram.calls.refusals.clear()


async def test_scores_from_before_an_upgrade_that_was_heard_of_late_are_kept(troubled_club):
    club = troubled_club
    await lay_in_deals(club, 1)
    ann, bob = people = await club.people(2)
    group = await club.group(people, kind="group")
    await club.say(ann, "/daily", group)
    await play_daily(club, ann, "easy")

    group.migrate(updates=False)
    await club.say(bob, "/daily", group)
    await play_daily(club, bob)
    await club.wait(DAY)

    assert "12 Jan" in rankings(group)[-1].text and "Bob\u00a02 · Ann\u00a01" in rankings(group)[-1].text


async def test_it_stays_in_the_topic_where_it_was_asked_for(club):
    await lay_in_deals(club, 1)
    (ann,) = await club.people(1)
    topic = (await club.group([ann], kind="forum")).topic("Games")

    await club.say(ann, "/daily", topic)
    await club.wait(DAY)

    assert len(rankings(topic)) == 2


async def test_whoever_leaves_or_is_forgotten_is_taken_out(club, friends):
    group, ann, bob, cleo = friends
    for person in (ann, bob, cleo):
        await play_daily(club, person)

    bob.leave(group)
    await club.say(cleo, "/forget")
    await club.press(cleo, "Delete my data")

    text, result = rankings(group)[0].text, ann.chat.messages[-1]
    assert "Ann" in text and not any(name in text for name in ("Bob", "Cleo", "Someone"))
    for reader, player in ((ann, bob), (ann, cleo), (bob, ann)):
        answer = await club.tap_data(reader, reader.chat.messages[-1], f"dplay:2027-01-11:{player.id}")
        assert answer.text == "That game cannot be replayed." and "You: won" in result.text


async def test_after_their_own_attempt_they_replay_a_friends_from_start_to_end(club, friends):
    _group, ann, bob, _cleo = friends
    await play_daily(club, bob)
    await play_daily(club, ann, "easy")
    message = ann.chat.messages[-1]

    await club.tap(ann, message, "Replays")
    await club.tap(ann, message, "Bob")
    pages = [message.text]
    while message.find_button("▶"):
        await club.tap(ann, message, "▶")
        pages.append(message.text)

    assert len(pages) == 4 and all("Bob" in page for page in pages)
    assert "\n1. " in pages[0] and "\n16." in pages[-1]
    await club.wait(7 * DAY)
    assert "no longer" in (await club.tap(ann, message, "Back")).text


async def test_nothing_gives_the_deal_away_before_ones_own_attempt_is_over(club, friends):
    group, ann, bob, cleo = friends
    await play_daily(club, ann)
    await club.wait(DAY)
    his = await play_daily(club, bob)
    hers = await play_daily(club, ann, taps=2)
    await play_daily(club, cleo, taps=2)
    prompt, seen = ann.chat.messages[-1], len(ann.chat.all_messages)
    shown = prompt.text

    day = "2027-01-12"
    asked = [f"dres:{day}", f"dlist:{day}", *(f"dplay:{day}:{user}" for user in (bob.id, ann.id, 0))]
    answers = {(await club.tap_data(ann, prompt, data)).text for data in asked}
    for data in (f"{tag}:{table}" for tag in ("review", "recfile", "recap") for table in (his, hers)):
        assert (await club.tap_data(ann, prompt, data)).text
    for tag in ("table", "open", "more"):
        assert (await club.tap_data(ann, prompt, f"{tag}:{his}")).text
    unfinished = await club.tap_data(bob, bob.chat.messages[-1], f"dplay:{day}:{cleo.id}")

    assert answers == {"Finish that day's deal first."}
    assert (prompt.text, len(ann.chat.all_messages)) == (shown, seen)
    assert unfinished.text == "That game cannot be replayed."
    assert not any(message.document for message in await club.say(bob, "/record", group))
    assert not any(suit in message.text for message in group.all_messages for suit in "♠♥♦♣")
