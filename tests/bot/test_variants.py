from random import Random

import pytest
from msgspec.structs import replace

from core.engine import apply
from core.moves import parse_move
from core.presets import read_rules
from tests.club import HOUR, MINUTE, button_for, open_club, table_of
from tests.core.random_play import house_rules
from tgbot.sandbox.tapper import move_buttons, sensible_move


async def deal(club, rules, players=2, clock="6h", brisk=False, **profile):
    people = await club.people(players, **{"asking": "ask", **profile})
    group = await club.group(people)
    lobby = await club.lobby(group, people, clock)
    table_id = table_of(lobby)

    def choose(work):
        table = work.table(table_id)
        table.terms = replace(table.terms, rules=rules, brisk=brisk)

    await club.worker.service.run(choose)
    await club.tap(people[0], lobby, button_for(lobby, "deal"))
    return group, people, table_id


ATTACK = {"powers": {"3": ["wild", "attack"]}}
VARIANTS = "lower_strict", "finish_on_wild", "across_zones", "follow_up", "opener", "hand", "stock"


@pytest.mark.parametrize(
    ("rules", "seat", "pile", "stock", "button", "told"),
    [
        (ATTACK, "2h 9h", "4c 5c 3c", "", "Pick up 2 cards", "Ann picked up 2 cards\nOut of the game: 3♣"),
        (ATTACK, "2h 9h", "3c", "", "Take the pile", "Ann took the pile\nOut of the game: 3♣"),
        ({"across_zones": True}, "9h / 9d Kh", "", "", "9 + 1 face up", "Ann played 9♥ + the face-up 9♦"),
        ({"follow_up": True}, "9h 4h 5h", "", "9d Kh", "9", "Ann played 9♥ + 9♦, just drawn"),
        ({"finish_on_wild": False}, "// 2h", "4c", "", "last card", "2 cards (no going out on a wild card)"),
    ],
)
async def test_a_variant_has_its_button_and_its_line_in_the_log(club, rules, seat, pile, stock, button, told):
    group, (ann, bob), table_id = await deal(club, read_rules(rules))
    await club.rig(table_id, [ann, bob], seat, "Ac Ad", pile=pile, stock=stock)

    await club.tap(ann, await club.prompt(ann, table_id), button)

    assert told in group.bot_messages[-1].text


async def after_two_sixes(club, clock, cleo_holds):
    group, people, table_id = await deal(club, read_rules({"snap": True}), 3, clock)
    await club.rig(table_id, people, "6c 6d Ac Ad", "8h 9h", cleo_holds)
    await club.move(people[0], table_id, "play 66")
    return group, people, table_id


async def test_in_a_slow_game_the_bot_snaps_for_me(club):
    group, (_, bob, cleo), table_id = await after_two_sixes(club, "6h", "6h 6s Kh Qh")

    assert "⚡ Cleo snaps, out of turn\n🔥 Cleo played 6♥ 6♠: four of a kind" in group.bot_messages[-1].text
    assert "You snap, out of turn (Play for me)" in (await club.prompt(cleo, table_id)).text
    assert not await club.prompt(bob, table_id)


async def test_in_a_live_game_a_button_snaps_and_ends_the_interrupted_prompt(club):
    group, (_, bob, cleo), table_id = await after_two_sixes(club, "60s", "6h 6s Kh Qh")
    prompt = await club.prompt(bob, table_id)
    await club.wait(40)

    await club.press(cleo, "⚡ Snap: 6 6")
    await club.wait(30)

    assert "Cleo snaps, and takes the turn from you" in prompt.text
    assert not move_buttons(prompt)
    assert await club.prompt(cleo, table_id)
    assert not group.find("out of time")


async def test_nobody_else_can_tell_who_could_snap():
    seen = []
    for holds in ("6h 6s Kh Qh", "4h 5s Kh Qh"):
        async with open_club() as club:
            group, (ann, bob, cleo), _ = await after_two_sixes(club, "60s", holds)
            await club.wait(20)
            chats = group, ann.chat, bob.chat
            assert bool(cleo.chat.find(button="Snap")) == holds.startswith("6")
            seen.append(
                [(chat.transcript(full=True), club.telegram.calls.count(chat=chat)) for chat in chats]
            )

    assert seen[0] == seen[1]


async def test_brisk_is_foretold_and_only_the_sleeper_learns_of_it():
    async with open_club(start="2027-01-11 21:00") as club:
        group, (ann, bob), table_id = await deal(
            club, read_rules({}), brisk=True, asking="forced", zone="UTC+00:00"
        )
        await club.rig(table_id, [ann, bob], "5h 5d 9h", "2c Tc")
        assert "At about 23:00 I will play 5 5 for you." in (await club.prompt(ann, table_id)).text

        await club.wait(3 * HOUR)

        assert ann.chat.find("You played 5♥ 5♦ (Play for me)")
        assert "Ann played 5♥ 5♦\n" in group.bot_messages[-1].text


async def test_a_hint_gives_its_reason(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/solo")
    table_id = table_of(ann.chat.bot_messages[-1])
    await club.rig(table_id, [ann], "2h 9h / Kh / 4h", "4c 5c 6c / Kc / 5d", pile="8c", stock="Qh Qd Qs Jh")

    answer = await club.press(ann, "Hint")

    assert answer.text == "💡 I would tap: 9\nKeeps your 2 for when nothing else fits"


async def play_at_random(seed):
    """People plan, snap and move by whatever buttons they have. Returns the journal."""
    random = Random(seed)
    async with open_club(seed=seed) as club:
        rules = house_rules(random).with_option("snap", True).with_option("ending", "first_out")
        if seed % 3:  # with so many wild ranks and so few ways to burn, snaps would be rare
            rules = read_rules(ATTACK | {name: getattr(rules, name) for name in VARIANTS} | {"snap": True})
        clock, asking = ("6h", "30m")[seed % 2], random.choice(["ask", "forced", "routine"])
        profile = {"asking": asking, "zone": "UTC+12:00", "language": random.choice(["en", "el"])}
        group, people, table_id = await deal(club, rules, 3, clock, brisk=seed % 4 == 0, **profile)
        for person in people:
            await club.move(person, table_id, "ready")
        await club.tap_data(people[0], people[0].chat.bot_messages[-1], f"forme:{table_id}:on")
        for _ in range(1500):
            if (await club.table(table_id)).stage != "playing":
                break
            person = random.choice(people)
            message = person.chat.bot_messages[-1]
            buttons = [button for row in message.buttons for button in row]
            offers = [
                each
                for each in buttons
                if each.data.startswith("snap:")
                or each.data.endswith((":on", ":once", ":back"))
                or (each.data.endswith(":order") and random.random() < 0.3)
                or (each.data.startswith("first:") and random.random() < 0.3)
            ]
            if moves := move_buttons(message):
                button = random.choice(moves) if random.random() < 0.1 else sensible_move(message)
                assert not (await club.tap(person, message, button)).text
            elif offers and random.random() < 0.6:
                await club.tap(person, message, offers[0])
            else:
                await club.wait(4 if clock == "30m" else 20 * MINUTE)
        table, journal = await club.table(table_id), await club.journal(table_id)
        position = table.start
        for entry in (entry for entry in journal if entry.move):
            position, _events = apply(position, entry.seat, parse_move(entry.move))
        assert (table.stage, position) == ("finished", table.game)
        assert any(button_for(message, "again") for message in group.bot_messages)
        return journal


@pytest.mark.parametrize("seed", [1, 2])
async def test_a_whole_game_with_random_house_rules_plans_and_snaps_is_a_legal_game(seed):
    journal = await play_at_random(seed)

    assert {"tap", "plan"} <= {entry.by for entry in journal}
