"""How much a player is shown, what they can find, and that none of it goes stale."""

import re

import pytest

from tests.bot.test_calm_chats import of_the_game, rigged, two_games
from tests.bot.test_play_a_friend import link_in
from tests.club import DAY, HOUR, MINUTE, button_for, open_club, table_of
from tgbot.sandbox.tapper import move_buttons, move_of, sensible_move

WITH_THE_APP = {"public_url": "https://cards.example"}


def words(version):
    return len(re.findall(r"\S*[^\W\d]\S*|\d+\S*", version.text))


def buttons(version):
    return sum(map(len, version.buttons))


async def test_from_a_friends_link_to_the_first_turn_there_is_little_to_read():
    async with open_club(**WITH_THE_APP) as club:
        (ann,) = await club.people(1)
        await club.say(ann, "/new")
        bob = club.telegram.person("Bob")
        bob.open_link(link_in(ann.chat.find(button="Share")))
        await club.settle()
        await club.say(ann, "/deal")
        table_id = table_of(bob.chat.find(button="Ready"))
        await club.move(bob, table_id, "ready")
        while not await club.prompt(bob, table_id):
            prompt = await club.prompt(ann, table_id)
            await club.tap(ann, prompt, sensible_move(prompt))

        arrived = [message.history[0] for message in bob.chat.all_messages if message.from_bot]
        assert sum(map(words, arrived)) <= 140
        assert sum(map(buttons, arrived)) <= 20
        assert buttons(arrived[-2]) <= 5  # the swap


async def test_the_message_while_i_wait_has_six_buttons_at_most_and_none_like_a_move():
    async with open_club(**WITH_THE_APP) as club:
        (ann, _bob), (work, _home) = await two_games(club, seats=("Th 4h 6h 9h", "5s 8s Js"))
        await club.move(ann, work, "play T")
        await club.move(ann, work, "play 4")
        (waiting,) = of_the_game(ann, "Work")
        await club.tap(ann, waiting, "Play for me")

        versions = [each for each in waiting.history if "not your turn" in each.text]
        assert len(versions) >= 2
        for version in versions:
            assert buttons(version) <= 6
            assert version.find_button("⋯")
            assert "⏱" not in version.text
            assert not any(re.search(r"\d", button.text) for row in version.buttons for button in row)


async def test_a_first_game_explains_each_term_once_and_has_hints_and_no_plan(club):
    _, (ann, bob), table_id = await rigged(club, seats=("4h 6h 9h Kh", "Ts 5s 8s Js Td Qs"), newcomer=True)
    await club.move(ann, table_id, "play 4")
    assert not ann.chat.find(button="Play for me")
    assert "I would tap" in (await club.press(bob, "Hint")).text
    await club.move(bob, table_id, "play T")
    await club.move(bob, table_id, "play 5")
    await club.say(ann, "/hand")
    assert "📖 10 burns: the pile leaves the game" in (await club.prompt(ann, table_id)).text

    await club.move(ann, table_id, "play 6")
    await club.move(bob, table_id, "play T")
    await club.move(bob, table_id, "play 8")
    assert "📖 10 burns" not in (await club.prompt(ann, table_id)).text

    await club.play(table_id, [ann, bob])
    assert not await club.worker.service.read(lambda work: work.player(ann.id).profile.newcomer)


async def test_a_typed_rank_offers_its_moves_and_other_text_is_offered_as_a_remark(club):
    group, (ann, bob), table_id = await rigged(club, zone="UTC")

    (offer,) = await club.say(ann, "4")
    assert "Play your 4?" in offer.text
    assert list(map(move_of, move_buttons(offer))) == ["play 4", "play 44"]
    assert not group.find("Ann played")
    (refusal,) = await club.say(ann, "k")
    assert refusal.text == "You cannot play that now: play any card."
    await club.tap(ann, offer, "4 4")
    assert group.find("Ann played 4♥ 4♦")

    (question,) = await club.say(ann, "your move, Bob")
    await club.tap(ann, question, "Say it")
    assert "💬 Ann: your move, Bob" in group.transcript()
    assert await club.prompt(bob, table_id)


async def test_the_list_of_my_games_is_kept_true_for_a_day_and_then_taken_away(club):
    (ann, bob), (work, _home) = await two_games(club)
    (first,) = await club.say(ann, "/games")
    (games,) = await club.say(ann, "/games")
    assert first.deleted
    assert games.text.count("Your turn") == 2

    await club.move(ann, work, "play 4")
    assert games.text.count("Your turn") == 1
    assert "Next: Bob" in games.text
    await club.move(bob, work, "play 5")
    assert games.text.count("Your turn") == 2

    await club.wait(DAY)
    assert games.deleted


async def test_the_list_of_my_games_does_not_outlive_a_new_seat_or_show_one_that_i_gave_up(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people)
    (none,) = await club.say(bob, "/games")
    await club.lobby(group, [ann, bob])
    assert none.deleted

    (games,) = await club.say(bob, "/games")
    assert "Friday Club" in games.text
    await club.say(bob, "/leave", group)
    assert games.text == "You are not in any game."

    await club.say(bob, "/solo")
    assert games.deleted


async def test_the_open_menu_follows_the_game(club):
    _, (ann, bob, _cleo), table_id = await rigged(club, seats=("4h 6h", "5s 8s", "9s Js"))
    await club.move(ann, table_id, "play 4")
    await club.press(ann, "⋯")
    (menu,) = of_the_game(ann)
    assert "Next: Bob" in menu.text

    await club.move(bob, table_id, "play 5")

    assert "Next: Cleo" in menu.text


async def test_one_turn_does_not_ring_three_times_in_two_hours(club):
    group, (ann, bob), table_id = await rigged(club, "1h")
    began = club.now
    await club.move(ann, table_id, "play 4")
    await club.wait(10 * MINUTE)
    await club.say(ann, "/nudge", group)
    await club.wait(HOUR)

    assert group.find("out of time")
    assert sum(not each.silent for each in bob.chat.all_messages if each.sent_at >= began) == 2


async def test_a_nudge_straight_after_the_reminder_does_not_ring(club):
    group, (ann, _bob), table_id = await rigged(club, "1h")
    await club.move(ann, table_id, "play 4")
    await club.wait(50 * MINUTE)

    (answer,) = await club.say(ann, "/nudge", group)

    assert "Bob has just been reminded" in answer.text


async def test_a_first_timeout_warns_of_the_second_until_the_player_taps(club):
    _, (ann, bob), table_id = await rigged(club)
    await club.wait(6 * HOUR + MINUTE)
    await club.play(table_id, [bob], moves=1)
    prompt = await club.prompt(ann, table_id)
    assert "Run out of time again, and the stand-in takes your seat" in prompt.text
    assert "you score nothing" in prompt.text

    await club.say(ann, "/help")

    assert "stand-in takes" not in prompt.text


async def test_a_question_about_cancelling_holds_only_for_what_it_asked_about(troubled_club):
    club = troubled_club
    ann, *others = people = await club.people(4, asking="ask")
    group = await club.group(people)
    table_id = table_of(await club.lobby(group, [ann]))
    (question,) = await club.say(ann, "/cancel", group)
    for person in others:
        await club.say(person, "/join", group)
    await club.say(ann, "/deal", group)

    assert "may have changed" in (await club.tap(ann, question, "Cancel the game")).text
    assert all(person.name in question.text for person in others)
    await club.wait(HOUR)
    await club.tap(ann, question, "Cancel the game")
    await club.tap_data(ann, question, f"cancel:{table_id}")  # as released
    assert (await club.table(table_id)).is_open

    await club.tap(ann, question, "Cancel the game")
    assert (await club.table(table_id)).stage == "closed"


async def test_the_host_finds_cancelling_under_the_menu_even_late_in_a_short_game(club):
    _, (ann, bob), table_id = await rigged(club, "short", seats=("4h 5h 6h / Kh / 2h", "/ 9s Ks / 3s"))
    await club.press(bob, "⋯")
    assert not bob.chat.find(button="Cancel")

    for label in ("⋯", "Cancel the game…", "Cancel the game"):
        await club.press(ann, label)

    assert (await club.table(table_id)).stage == "closed"


async def test_an_outage_does_not_use_up_the_notice_of_closing(troubled_club):
    club = troubled_club
    group, _, table_id = await rigged(club, "no clock")
    await club.wait(27 * DAY + HOUR)
    assert group.find("The table closes on")

    await club.outage(4 * DAY)
    await club.wait(2 * DAY)
    assert (await club.table(table_id)).is_open

    await club.wait(DAY + HOUR)
    assert not (await club.table(table_id)).is_open


async def test_a_chat_never_holds_more_than_three_messages_of_a_game(troubled_club):
    club = troubled_club
    _, (ann, _bob), _ = await rigged(club)
    for _ in range(6):
        ann.say("/hand")
        await club.handle_updates()
        await club.worker.courier.send_due()
        await club.worker.courier.tasks.finish()
        club.now += 2
        assert len(of_the_game(ann)) <= 3

    assert sum("Friday Club" in each.text for each in ann.chat.all_messages) > 5


@pytest.mark.parametrize(
    ("cards", "is_offered"),
    [("9h Kd", True), ("9h 9d", True), ("4h 9h", False), ("4h 5d", False), ("// 4h 9h Kd", False)],
    ids=["two ranks", "one or two", "one card fits", "nothing fits", "blind"],
)
async def test_a_hint_is_offered_only_where_there_is_a_choice(club, cards, is_offered):
    _, people, table_id = await club.game(2, newcomer=True)
    await club.rig(table_id, people, cards, "5s 6s", pile="8c")
    assert bool(button_for(await club.prompt(people[0], table_id), "hint")) == is_offered
