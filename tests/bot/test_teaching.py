"""Undo, and the list of the cards that have been seen."""

from core.record import replay
from tests.bot.league.games import forget, rig, traces_of
from tests.club import table_of
from tgbot.model.journal import record_of


async def practice(club, *seats):
    (ann,) = await club.people(["Annabel"])
    table_id = table_of((await club.say(ann, "/solo"))[0])
    await rig(club, table_id, [ann], *seats)
    return ann, table_id


async def undo(club, person, table_id):
    table = await club.table(table_id)
    data = f"undo:{table_id}:{table.seats[table.seat_of(person.id)].token}"
    return (await club.tap_data(person, person.chat.bot_messages[-1], data)).text


async def test_undo_goes_back_move_by_move_and_the_record_stays_a_legal_game(club):
    ann, table_id = await practice(club, "4h 9h Ah", "5c Jc / Qc / Kc")
    positions = []
    for notation in ("play 4", "play 9"):
        positions.append((await club.table(table_id)).game)
        await club.move(ann, table_id, notation)

    while positions:
        assert "taken back" in await undo(club, ann, table_id)
        assert (await club.table(table_id)).game == positions.pop()
    assert "no move to take back" in await undo(club, ann, table_id)
    await club.restart()
    for notation in ("play A", "play 4", "play 9"):
        await club.move(ann, table_id, notation)

    table = await club.table(table_id)
    *_, (last, _events) = replay(record_of(table.start, await club.journal(table_id)))
    assert table.stage == "finished" and last == table.game


async def test_after_undo_the_prompt_reads_as_it_did_and_tells_the_next_round(club):
    ann, table_id = await practice(club, "4h 6h 9h Ah", "5c Kc Kd / Qc / Ks")
    texts = []
    for notation in ("play 4", "play 6", "play A"):
        await club.move(ann, table_id, notation)
        texts.append((await club.prompt(ann, table_id)).text)

    for _ in range(2):
        await club.press(ann, "Undo")
    assert (await club.prompt(ann, table_id)).text == texts[0]
    await club.move(ann, table_id, "play 6")

    assert (await club.prompt(ann, table_id)).text == texts[1]


async def test_a_double_tap_takes_back_one_move(club):
    ann, table_id = await practice(club, "4h 9h Ah", "5c Jc / Qc / Kc")
    await club.move(ann, table_id, "play 4")
    wanted = (await club.table(table_id)).game
    await club.move(ann, table_id, "play 9")
    data = f"undo:{table_id}:{(await club.table(table_id)).seats[0].token}"

    for _ in range(2):
        await club.tap_data(ann, ann.chat.bot_messages[-1], data)

    assert (await club.table(table_id)).game == wanted


async def test_there_is_no_undo_in_the_daily_deal_or_against_people(club):
    _, (ann, bob), real = await club.game(2)
    await rig(club, real, [ann, bob], "Th 4h 5h", "6c")
    await club.say(ann, "/daily")
    player = await club.worker.service.read(lambda work: work.player(ann.id))
    (daily,) = set(player.tables) - {real}
    await rig(club, daily, [ann], "Th 4h 5h", *["6c", "7c", "8c"][: len((await club.table(daily)).seats) - 1])

    for table_id in (real, daily):
        await club.move(ann, table_id, "play T")
        assert "no move to take back" in await undo(club, ann, table_id)


async def test_the_cards_seen_are_public_facts_that_stay_true_until_my_own_move(club):
    _, people, table_id = await club.game(3)
    ann, bob, cleo = people
    await club.rig(table_id, people, "Th 8h 9h Ah", "5c Kc", "6d Qd", pile="4s")
    for person, notation in ((ann, "play T"), (ann, "play 8"), (bob, "play K"), (cleo, "pickup")):
        await club.move(person, table_id, notation)

    await club.press(bob, "⋯")
    await club.press(bob, "Cards seen")
    seen = bob.chat.find("Cards seen in")
    assert seen.text.split("\n\n")[1:] == [
        "Pile empty",
        "Burned: 4♠ 10♥",
        "Cleo picked up, and still holds: 8♥ K♣",
    ]
    await club.move(ann, table_id, "play 9")
    assert "Pile, top card first: 9♥" in seen.text
    await club.move(bob, table_id, "pickup")
    assert seen not in bob.chat.messages


async def test_the_cards_seen_follow_an_undo_close_and_leave_nothing_after_forget(club):
    ann, table_id = await practice(club, "Th 4h 5h", "6c")
    await club.move(ann, table_id, "play T")
    await club.tap_data(ann, ann.chat.bot_messages[-1], f"seen:{table_id}")
    assert ann.chat.find("Burned: 10♥")

    await undo(club, ann, table_id)
    assert ann.chat.find("Nothing has been burned")
    await club.press(ann, "Close")
    assert not ann.chat.find("Cards seen in")
    await club.tap_data(ann, ann.chat.bot_messages[-1], f"seen:{table_id}")
    await forget(club, ann)

    assert await traces_of(club, ann) == []
