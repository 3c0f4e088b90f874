import json
import logging
import re

import pytest

from core.cards import show_card
from core.record import read_record, replay
from tests.club import open_club, table_of
from tgbot.sandbox.tapper import move_buttons

CARD = re.compile(r"(?:10|[2-9JQKA])[♥♦♠♣]")


@pytest.mark.parametrize("players", [2, 4, 6])
@pytest.mark.parametrize("preset", ["sevens", "fives"])
async def test_a_game_is_finished_by_taps_alone(club, preset, players):
    people = [club.telegram.person(f"Player{n}") for n in range(players)]
    group = await club.group(people)
    await club.press(people[0], "New game", group)
    for label in ("Options", "Rules", preset.capitalize()):
        await club.press(people[0], label, group)
    for person in people[1:]:
        await club.press(person, "Join", group)
    table_id = table_of(group.find(button="Deal"))
    await club.press(people[-1], "Deal", group)
    for person in people[1:]:  # one player's pictures are enough, and drawing is slow
        await club.set_profile(person, pictures=False)

    await club.play(table_id, people)

    (file,) = await club.say(people[0], "/record", group)
    record = read_record(file.document)
    *_, (end, _events) = replay(record)
    winner = record.extras["players"][end.places[0]]
    assert record.start.rules.preset == preset
    assert record.start.rules.jokers == (players == 6)
    assert f"🏆 {winner} wins!" in group.find(button="Rematch").text
    assert group.find(button="Rematch").photo.startswith(b"\x89PNG")
    assert all(message.silent for message in group.bot_messages)
    told = "\n".join(message.text for message in group.bot_messages)
    moves = [move for move in json.loads(file.document)["moves"] if "ready" not in move]
    assert len(re.findall(r"Player\d (?:played|picked up|flipped|drew)", told)) == len(moves)


@pytest.mark.parametrize(("arguments", "seed"), [("sevens", 3), ("chance 60s", 4), ("classic", 5)])
async def test_nobody_is_shown_a_card_before_they_could_see_it(arguments, seed, caplog):
    caplog.set_level(logging.INFO)
    async with open_club(seed=seed) as club:
        group, people, table_id = await club.game(3, arguments)
        public, own = set(), {person: set() for person in people}
        checked = 0

        def at_random(prompt):
            buttons = move_buttons(prompt)
            eager = [button for button in buttons if "pickup" not in button.data]
            return club.random.choice(eager or buttons)

        for turn in range(150):
            table = await club.table(table_id)
            game = table.game
            if game.phase != "swap":
                public.update(game.pile, *(seat.up for seat in game.seats))
            for entry in (await club.journal(table_id))[-3:]:
                for event in entry.events:
                    public.update(
                        getattr(event, "cards", b""), [event.card] if hasattr(event, "card") else []
                    )
            for person in people:
                seat = game.seats[table.seat_of(person.id)]
                own[person].update(seat.hand, seat.up)
            for chat, may_see in [(group, public), *((p.chat, public | own[p]) for p in people)]:
                for message in chat.bot_messages[-3:]:
                    buttons = [button for row in message.buttons for button in row]
                    data = " ".join(button.data or "" for button in buttons)
                    in_data = re.findall(r"\b([2-9TJQKA])([hdsc])\b", data)
                    seen = CARD.findall(" ".join([message.text, *(button.text for button in buttons)]))
                    seen += [rank.replace("T", "10") + "♥♦♠♣"["hdsc".index(suit)] for rank, suit in in_data]
                    assert set(seen) <= set(map(show_card, may_see)), message
                    checked += len(seen)
            if table.stage != "playing":
                break
            if turn % 25 == 0:
                await club.say(people[0], "/table", group)
            await club.play(table_id, people, moves=1, choose=at_random)

        assert checked > 1000
        assert not CARD.search(caplog.text)
        assert not re.search(r"\b[2-9TJQKA][hdsc]\b", caplog.text)


async def test_the_same_buttons_work_after_a_restart(club):
    group, people, table_id = await club.game(2)
    await club.play(table_id, people, moves=10)

    await club.restart()
    await club.play(table_id, people)

    assert group.find(button="Rematch")


async def test_a_finished_games_table_and_moves_expire_in_ninety_days(club):
    _group, (ann, bob), table_id = await club.game(2)
    await club.rig(table_id, [ann, bob], "4h", "5h")
    await club.move(ann, table_id, "play 4")

    lives = [await club.redis.ttl(f"sh:{kind}:{table_id}") for kind in ("table", "journal", "cursors")]

    assert [round(life / 86400) for life in lives] == [90, 90, 90]
    assert await club.worker.deadlines.open_tables() == 0


async def test_one_person_plays_in_two_groups_and_each_tap_goes_to_its_own_game(club):
    ann, bob = people = await club.people(2, asking="ask")
    work, home = await club.group(people, "Work"), await club.group(people, "Home")
    at_work, at_home = await club.deal(work, people), await club.deal(home, people)
    await club.rig(at_work, people, "4h 9h", "Ks")
    await club.rig(at_home, people, "4c 9c", "Kd")

    await club.move(ann, at_work, "play 9")
    await club.move(ann, at_home, "play 4")

    assert "Ann played 9♥" in work.transcript()
    assert "Ann played 4♣" in home.transcript()
    assert (await club.prompt(bob, at_work)).text.startswith("Your turn in Work: play 9 or higher")
    assert (await club.prompt(bob, at_home)).text.startswith("Your turn in Home: play any card")
