from tests.club import MINUTE
from tgbot.model.player import Away
from tgbot.sandbox.tapper import move_buttons, move_of

SEATS = "4h 5h 6h 8h", "4c 5c 6c 8c", "4d 5d 6d 8d"


async def test_after_a_rollback_a_stale_tap_brings_both_players_up_to_date(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], *SEATS[:2])
    mine = [key for key in await club.redis.keys() if table_id.encode() in key]
    snapshot = {key: await club.redis.dump(key) for key in mine}
    for person in (ann, bob, ann):
        await club.move(
            person, table_id, "play 5" if (await club.table(table_id)).game.pile[1:] else "play 4"
        )
    lost = await club.prompt(bob, table_id)
    for key, value in snapshot.items():
        await club.redis.restore(key, 0, value, replace=True)

    answer = await club.tap(bob, lost, "5")

    assert "Here is where the game is now" in answer.text
    assert "4♣ 5♣ 6♣ 8♣" in bob.chat.bot_messages[-1].text
    assert not (await club.move(ann, table_id, "play 4")).text


async def test_an_old_button_brings_the_current_prompt_but_a_double_tap_does_not(club):
    _, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "Th 5h 6h", SEATS[1])
    prompt = await club.prompt(ann, table_id)
    ten = prompt.find_button("10")

    ann.tap(prompt, ten)
    assert (await club.tap_data(ann, prompt, ten.data)).text == "That turn has passed."
    assert await club.prompt(ann, table_id) is prompt
    await club.wait(MINUTE)
    await club.tap_data(ann, prompt, ten.data)

    assert await club.prompt(ann, table_id) is ann.chat.bot_messages[-1] is not prompt


async def test_a_second_swap_of_the_same_decision_is_made_if_its_cards_are_in_place(club):
    _, (ann, _), table_id = await club.game(2)
    prompt = await club.prompt(ann, table_id)
    offered = []
    for place in (0, 1):
        await club.tap(ann, prompt, "Change")
        await club.tap(ann, prompt, prompt.buttons[0][place])
        offered.append(move_buttons(prompt))
        await club.tap(ann, prompt, "Back")
    first, shares_a_card, apart = *offered[0][:2], offered[1][1]

    taps = [ann.tap_data(prompt, button.data) for button in (first, apart, shares_a_card)]
    await club.settle()

    assert [entry.move for entry in await club.journal(table_id) if entry.move] == [
        move_of(first),
        move_of(apart),
    ]
    assert [tap.answer.text for tap in taps] == ["", "", "One of those cards has been swapped already."]


async def test_leavers_are_told_their_true_place_and_an_old_stay_does_not_take_it_back(club):
    group, (ann, bob, *_), _ = await club.game(4)
    (old,) = await club.say(ann, "/leave", group)
    (released,) = await club.say(ann, "/leave", group)
    assert "take last place" in old.text
    (new,) = await club.say(ann, "/leave", group)
    await club.tap(ann, new, "Leave")

    await club.tap(ann, old, "Stay")
    await club.tap_data(ann, released, f"stay:{ann.id}")

    assert old.text == released.text == "That game is over, or you are no longer in it."
    assert "share last place" in (await club.say(bob, "/leave", group))[0].text


async def test_everyone_is_told_which_admin_cancelled_until_the_admin_asks_to_be_forgotten(club):
    admin, ann, bob = await club.people(["Zoe <b>", "Ann", "Bob"])
    group = await club.group([admin, ann, bob])
    table_id = await club.deal(group, [ann, bob])
    (question,) = await club.say(admin, "/cancel", group)

    await club.tap(admin, question, "Cancel the game")

    assert question.text == "Zoe <b> cancelled the game."
    assert all(question.text in person.chat.bot_messages[-1].text for person in (ann, bob))
    (warning,) = await club.say(admin, "/forget")
    await club.tap(admin, warning, next(b for row in warning.buttons for b in row if b.style == "danger"))
    assert (await club.table(table_id)).cancelled_by is None


async def test_someone_who_blocks_the_bot_is_mentioned_once_and_gets_no_nudge(club):
    group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], *SEATS[:2])

    for change in (ann.block, ann.unblock, ann.block):
        change()
        await club.settle()

    (mention,) = group.mentions_of(ann)
    assert "I cannot message you" in mention.text
    assert "there was no nudge" in (await club.say(bob, "/nudge", group))[0].text


async def test_coming_back_to_a_live_game_leaves_a_holiday_alone(club):
    _, (ann, bob), table_id = await club.game(2, "60s")
    await club.rig(table_id, [ann, bob], *SEATS[:2])
    await club.set_profile(ann, away=Away(club.now, club.now + 1000 * MINUTE, stand_in=False))
    await club.wait(5 * MINUTE)

    await club.press(ann, "I am back")

    table = await club.table(table_id)
    assert not table.paused
    assert table.seats[0].profile.away
