from concurrent.futures import Executor, Future

from core.moves import Pickup
from tests.club import DAY, table_of
from tgbot.actions.play.moves import computer_move
from tgbot.runtime import search_pool


async def test_computers_fill_a_table(club):
    (ann,) = await club.people(1, asking="ask")
    group = await club.group([ann])
    lobby = await club.lobby(group, [ann])
    for label in ("Add", "+ Easy", "+ Easy", "+ Hard", "Remove one"):
        await club.tap(ann, lobby, label)
    (lobby,) = await club.say(ann, "/addbot", group)
    assert "2. 🤖 Easy 1\n3. 🤖 Easy 2\n4. 🤖 Normal" in lobby.text
    table_id = table_of(lobby)

    await club.tap(ann, lobby, "Deal")
    await club.play(table_id, [ann])

    assert group.find(button="Rematch")


async def test_solo_is_one_message_with_the_log_folded_in_and_a_hint(club):
    (ann,) = await club.people(1)
    (game,) = await club.say(ann, "/solo fives")
    table_id = table_of(game)
    await club.play(table_id, [ann], moves=3)

    hint = await club.tap(ann, game, "Hint")

    assert "🤖 Easy played" in game.text
    assert game.find_button(hint.text.removeprefix("💡 I would tap: "))
    await club.play(table_id, [ann])
    assert ann.chat.messages[-1] is game
    assert game.find_button("Again: Hard")


async def test_a_second_tap_on_practise_keeps_the_game(club):
    (ann,) = await club.people(1)

    for _ in range(2):
        await club.press(ann, "Practise")

    assert await club.worker.deadlines.open_tables() == 1
    assert not ann.chat.find("cancelled")


async def test_a_forgotten_solo_game_never_rings(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/solo")

    await club.wait(31 * DAY)

    assert all(message.silent for message in ann.chat.bot_messages)
    assert await club.worker.deadlines.open_tables() == 0


async def hard_to_move(club):
    """Ann's move is stored, and the search has not answered yet."""
    (ann,) = await club.people(1)
    (game,) = await club.say(ann, "/solo hard")
    table_id = table_of(game)
    await club.rig(table_id, [ann], "4h 9h / Kh", "5c 6c Ac / Qc")
    tap = ann.tap(await club.prompt(ann, table_id), "4")
    await club.handle_updates()
    assert tap.answer
    return ann, table_id


async def test_a_tap_does_not_wait_for_the_search(club):
    ann, table_id = await hard_to_move(club)
    assert (await club.table(table_id)).game.turn == 1

    await club.settle()

    assert "🤖 Hard played" in (await club.prompt(ann, table_id)).text


async def test_a_crash_in_mid_thought_does_not_strand_the_table_and_a_late_answer_is_dropped(club):
    ann, table_id = await hard_to_move(club)
    await club.restart()
    token = (await club.table(table_id)).seats[1].token

    await club.wait(15)
    moved = await club.table(table_id)
    await club.worker.service.run(lambda work: computer_move(work, table_id, token, Pickup()))

    assert await club.prompt(ann, table_id)
    assert await club.table(table_id) == moved


class StuckPool(Executor):
    def __init__(self, *_):
        pass

    def submit(self, *_):
        return Future()


async def test_when_the_searches_pile_up_a_quicker_player_answers(club, monkeypatch):
    people = await club.people([f"P{n}" for n in range(14)])
    tables = [table_of((await club.say(person, "/solo hard"))[0]) for person in people]
    for person, table_id in zip(people, tables, strict=True):
        await club.rig(table_id, [person], "4h 9h / Kh", "5c 6c Ac / Qc")
    monkeypatch.setattr(search_pool, "ProcessPoolExecutor", StuckPool)

    for person, table_id in zip(people, tables, strict=True):
        person.tap(await club.prompt(person, table_id), "4")
    await club.handle_updates()
    while len(club.worker.search_pool.tasks) > search_pool.MOST_WAITING:
        await club.worker.search_pool.tasks.finish_one()

    turns = [(await club.table(table_id)).game.turn for table_id in tables]
    assert turns.count(0) == len(tables) - search_pool.MOST_WAITING
