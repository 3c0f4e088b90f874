from concurrent.futures import Executor, Future

import pytest

from core.moves import Pickup
from tests.club import DAY, table_of
from tgbot.actions.actor import Actor
from tgbot.actions.lobby import seating
from tgbot.actions.play.moves import computer_move, resign
from tgbot.runtime import search_pool


async def test_computers_fill_a_table(club):
    (ann,) = await club.people(1, asking="ask")
    group = await club.group([ann])
    lobby = await club.lobby(group, [ann])
    for label in ("Options", "🤖 Add bot", "+ Easy", "+ Easy", "+ Hard", "Remove one"):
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
    assert game.find_button(hint.text.splitlines()[0].removeprefix("💡 I would tap: "))
    await club.play(table_id, [ann])
    assert ann.chat.messages[-1] is game
    assert game.find_button("Review my game") and game.find_button("Play with friends")


async def test_a_second_tap_on_practise_keeps_the_game(club):
    (ann,) = await club.people(1)
    (message,) = await club.say(ann, "/games")

    for _ in range(2):
        ann.tap(message, "Practise")
    await club.settle()

    assert await club.worker.deadlines.open_tables() == 1
    assert not ann.chat.find("cancelled")


async def test_solo_asks_before_it_ends_a_practice_game(club):
    (ann,) = await club.people(1)
    first = table_of((await club.say(ann, "/solo"))[0])

    (question,) = await club.say(ann, "/solo Πεντάρια δύσκολο")
    replace = question.button("Start a new one").data
    await club.tap(ann, question, "Keep playing")
    assert (await club.table(first)).stage == "playing"
    await club.tap_data(ann, question, replace)
    second = await club.table(table_of(ann.chat.find(button="Ready")))
    await club.tap_data(ann, question, replace)

    assert (await club.table(first)).stage == "closed"
    assert (await club.table(second.id)).stage == "playing"
    assert (second.rules.preset, {seat.computer for seat in second.seats}) == ("fives", {None, "hard"})


async def test_replaced_practice_games_are_not_kept(club):
    (ann,) = await club.people(1)
    ids = [table_of((await club.say(ann, "/solo"))[0])]

    for _ in range(4):
        await club.say(ann, "/solo easy")
        await club.press(ann, "Start a new one")
        ids.append(table_of(ann.chat.find(button="Ready")))

    player = await club.worker.service.read(lambda work: work.player(ann.id))
    assert list(player.past_tables) == [ids[-2]]
    assert [await club.table(each) for each in ids[:-2]] == [None] * 3
    assert (await club.table(ids[-2])).expires_at() <= club.now + DAY


@pytest.mark.parametrize(
    ("label", "rivals"), [("Play again", ["easy", "easy", "normal"]), ("Try Normal", ["normal"] * 3)]
)
async def test_again_keeps_all_the_opponents(club, label, rivals):
    (ann,) = await club.people(1, asking="ask")
    table_id = table_of((await club.say(ann, "/solo fives easy normal easy"))[0])
    await club.rig(table_id, [ann], "4h", "5c", "6c", "7c")
    await club.move(ann, table_id, "play 4")
    await club.wait(60)

    await club.press(ann, label)

    table = await club.table(table_of(ann.chat.find(button="Ready")))
    assert sorted(seat.computer for seat in table.seats if seat.computer) == rivals
    assert table.rules.preset == "fives"


@pytest.mark.parametrize("typed", ["δύσκολο", "ΔΥΣΚΟΛΟ", "🤖 Hard", "+ hard"])
async def test_addbot_takes_any_name_that_the_bot_shows(club, typed):
    (ann,) = await club.people(1)
    group = await club.group([ann])
    await club.lobby(group, [ann])

    (lobby,) = await club.say(ann, f"/addbot {typed}", group)

    assert "2. 🤖 Hard" in lobby.text


async def test_a_game_left_to_the_computers_still_counts_against_its_opener(club, monkeypatch):
    monkeypatch.setattr(seating, "TABLES_PER_PLAYER", 1)
    (ann,) = await club.people(1)
    group = await club.group([ann])
    await club.lobby(group, [ann], "classic")
    (lobby,) = await club.say(ann, "/addbot easy easy easy easy", group)
    table_id = table_of(lobby)
    await club.tap(ann, lobby, "Deal")

    await club.worker.service.run(lambda work: resign(work, Actor(ann.id), table_id))
    ann.say("/new")
    await club.handle_updates()
    assert (await club.table(table_id)).stage == "playing"
    await club.wait(300)

    assert ann.chat.find("tables at most")
    assert (await club.say(ann, "/new"))[0].find_button("Share")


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
