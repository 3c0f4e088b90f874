from itertools import count
from pathlib import Path

import pytest

from tests.club import HOUR, MINUTE
from tests.faults.scenes import duel, finish, lines_repeated, moves, tap_move
from tgbot.actions.play import moves as play
from tgbot.monitoring.reports import Report
from tgbot.store import keys

SPOILT = {"damaged": b"\x01" + b"\xc1" * 20, "newer": b"\x03" + b"\x90" * 20}


@pytest.fixture
def club(troubled_club):
    return troubled_club


async def others_play_on(club):
    group, (ann, bob), table_id = await duel(club)
    await club.move(ann, table_id, "play 4")
    assert await club.prompt(bob, table_id)
    assert await lines_repeated(club, group, table_id) == 0


@pytest.mark.parametrize("kind", ["table", "player", "group"])
async def test_a_damaged_document_is_named_left_alone_and_stops_nothing_else(club, caplog, kind):
    how = "damaged"
    group, (ann, _), table_id = await duel(club)
    name = {"table": table_id, "player": ann.id, "group": group.id}[kind]
    key = keys.document((kind, name))
    await club.redis.set(key, SPOILT[how])

    answer = await club.press(ann, "My hand", group)
    await club.wait(7 * HOUR)
    await others_play_on(club)

    assert "Something went wrong" in answer.text
    assert await club.redis.get(key) == SPOILT[how]
    assert await club.worker.inbox.counts() == (0, 1)
    assert caplog.text.count(f"Left untouched: {kind} {name} is") == 1
    assert club.worker.alerts.digest() == {Report(how): 1}


async def test_a_table_that_is_repaired_goes_on(club):
    _, (ann, bob), table_id = await duel(club)
    key = keys.document(("table", table_id))
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    sound = await club.redis.getset(key, SPOILT["damaged"])
    await club.wait(30 * MINUTE)
    await club.redis.set(key, sound)
    await club.wait(11 * MINUTE)

    assert await club.prompt(bob, table_id)


@pytest.mark.parametrize("how", SPOILT)
async def test_an_unreadable_journal_entry_is_left_alone_and_stops_no_other_table(club, caplog, how):
    _, (ann, _), table_id = await duel(club)
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    await club.redis.lset(keys.journal(table_id), -1, SPOILT[how])
    await club.wait(11 * MINUTE)
    other_group, (other_ann, _), other_table = await duel(club)
    await club.move(other_ann, other_table, "play 4")

    assert other_group.find("Ann played 4")
    assert await club.redis.lindex(keys.journal(table_id), -1) == SPOILT[how]
    assert caplog.text.count(f"the journal of table {table_id}") == 1
    assert club.worker.alerts.digest() == {Report(how): 1}


@pytest.mark.parametrize("how", SPOILT)
async def test_an_unreadable_cursor_stops_only_its_chat_and_deleting_it_retells_the_log(club, caplog, how):
    group, (ann, bob), table_id = await duel(club)
    await club.redis.hset(keys.cursors(table_id), "group", SPOILT[how])
    await club.move(ann, table_id, "play 4")
    await club.move(bob, table_id, "play 4")

    assert await club.redis.hget(keys.cursors(table_id), "group") == SPOILT[how]
    assert f"a cursor of table {table_id}" in caplog.text
    assert not group.find("Ann played")

    await club.redis.hdel(keys.cursors(table_id), "group")
    await club.wait(11 * MINUTE)
    await lines_repeated(club, group, table_id)


async def test_a_key_of_the_wrong_type_is_not_taken_for_an_outage(club):
    (ann,) = await club.people(1)
    key = keys.document(("player", ann.id))
    await club.redis.delete(key)
    await club.redis.rpush(key, "stray")
    await club.say(ann, "/settings")

    assert await club.worker.inbox.counts() == (0, 1)
    assert not club.worker.alerts.is_down("redis")
    assert await club.redis.lrange(key, 0, -1) == [b"stray"]


async def test_an_update_that_raises_changes_nothing_and_the_next_one_works(club, caplog, monkeypatch):
    _, (ann, _), table_id = await duel(club)
    with monkeypatch.context() as bug:
        bug.setattr(play, "advance", lambda *_: 1 / 0)
        answer = await club.move(ann, table_id, "play 5")
    await club.move(ann, table_id, "play 4")

    assert "nothing was changed" in answer.text
    assert await moves(club, table_id) == ["play 4"]
    assert f"table={table_id} Set aside" in caplog.text
    (kept,) = await club.redis.lrange(keys.SET_ASIDE, 0, -1)
    assert b"play 5" in kept
    assert "♣" not in kept.decode()  # the tap came with the prompt, and so with the hand


@pytest.mark.parametrize(
    "kind, body",
    [
        ("message", {"text": "/new"}),
        ("message", {"chat": {"type": "private"}, "from": "nobody"}),
        ("callback_query", {"from": {"id": [1]}, "data": 5}),
        ("my_chat_member", {}),
    ],
)
async def test_a_malformed_update_holds_up_no_other(club, kind, body):
    club.telegram.updates.push(kind, body)
    (ann,) = await club.people(1)

    assert ann.chat.bot_messages
    assert (await club.worker.inbox.counts())[0] == 0


async def test_a_crash_in_a_hard_players_mid_thought_costs_ten_seconds(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/solo sevens hard")
    (table_id,) = await club.worker.service.read(lambda work: work.player(ann.id).tables)
    await club.rig(table_id, [ann], "4c 5c 6c", "8d 9d Jd")
    await tap_move(club, ann, table_id, "play 4")
    await club.handle_updates()
    assert len(club.worker.search_pool.tasks) == 1
    await club.restart()
    before = await moves(club, table_id)
    assert before[-1] == "play 4"
    await club.wait(11)

    assert len(await moves(club, table_id)) == len(before) + 1
    assert await club.prompt(ann, table_id)


@pytest.mark.parametrize("kind", ["player", "group", "cursors"])
async def test_a_game_goes_on_after_the_operator_deletes(club, kind):
    group, people, table_id = await club.game(2, "sevens")
    await club.rig(table_id, people, "4c 5c 6c", "4d 5d 6d")
    name = {"player": people[1].id, "group": group.id, "cursors": table_id}[kind]
    assert await club.redis.delete(f"sh:{kind}:{name}")
    await club.say(people[1], "/start")

    await finish(club, group, people, table_id)
    assert not club.worker.alerts.digest()


async def test_people_can_start_again_after_the_operator_deletes_their_table(club):
    group, people, table_id = await duel(club)
    await club.redis.delete(*(f"sh:{kind}:{table_id}" for kind in ("table", "journal", "cursors")))
    await club.deal(group, people)
    await club.wait(5 * HOUR)

    assert await club.worker.deadlines.open_tables() == 1
    assert not club.worker.alerts.digest()


@pytest.mark.parametrize("key", ["sh:journal:{table}", "sh:player:{user}"])
async def test_a_tap_that_meets_a_key_of_the_wrong_type_is_answered_and_changes_nothing(club, key):
    _, (ann, _), table_id = await duel(club)
    tap, before = await tap_move(club, ann, table_id, "play 4"), await club.table(table_id)
    await club.redis.delete(key := key.format(table=table_id, user=ann.id))
    await club.redis.hset(key, "stray", 1)
    await club.handle_updates()

    assert "nothing was changed" in tap.answer.text
    assert await club.table(table_id) == before
    assert await club.worker.inbox.counts() == (0, 1)


async def test_an_error_of_the_operating_system_does_not_block_its_sender(club, monkeypatch):
    _, (ann, _), table_id = await duel(club)
    with monkeypatch.context() as bug:
        bug.setattr(play, "advance", lambda *_: Path("/no/such/font").read_bytes())
        assert "nothing was changed" in (await club.move(ann, table_id, "play 5")).text
    await club.move(ann, table_id, "play 4")

    assert await moves(club, table_id) == ["play 4"]


async def test_a_command_may_read_a_key_made_from_a_new_token_but_not_ask_for_ever(club):
    numbers = count()

    assert await club.worker.service.run(lambda work: work.table(work.token())) is None
    with pytest.raises(RuntimeError, match="never stops"):
        await club.worker.service.run(lambda work: work.player(next(numbers)))
