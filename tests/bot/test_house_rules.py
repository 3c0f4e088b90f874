import pytest

from core.presets import PRESETS, write_rules
from core.rules import OPTIONS
from tests.club import table_of
from tgbot.chat.screens.rules.editor import OPTION_NAMES


@pytest.fixture
async def editing(club):
    ann, _bob = people = await club.people(2, asking="ask")
    group = await club.group(people)
    lobby = await club.lobby(group, people)
    await club.tap(ann, lobby, "Rules")
    await club.tap(ann, lobby, "House rules")
    return group, people, lobby, ann.chat.messages[-1]


async def change(club, person, editor, *labels):
    for label in labels:
        answer = await club.tap(person, editor, label)
    return answer


async def rules_of(club, lobby):
    return (await club.table(table_of(lobby))).rules


async def test_the_first_screen_has_the_preset_the_four_variants_and_the_ending(club, editing):
    group, (ann, _), lobby, editor = editing

    await change(
        club, ann, editor, "Fives", "Jokers", "Eights as jokers", "Stacking", "Four-four", "First out"
    )

    assert write_rules(await rules_of(club, lobby)) == {
        "preset": "fives",
        "deal": 4,
        "jokers": True,
        "stacking": True,
        "ending": "first_out",
        "powers": {"8": ["wild", "invisible", "reverse"]},
    }
    assert "8 invisible, reverses" in lobby.text
    (rules,) = await club.say(ann, "/rules", group)
    assert "4 cards face down" in rules.text
    assert "8: goes on anything · the card under it stays the one to beat · reverses" in rules.text


async def test_every_choice_of_every_other_option_can_be_reached(club, editing):
    _, (ann, _), lobby, editor = editing
    await club.tap(ann, editor, "More options")

    assert set(OPTIONS) == {*OPTION_NAMES, "jokers", "stacking", "ending"}
    for option, name in OPTION_NAMES.items():
        for place, value in enumerate(OPTIONS[option]):
            await club.tap(ann, editor, name)
            await club.tap(ann, editor, editor.buttons[0][place])
            assert getattr(await rules_of(club, lobby), option) == value


async def test_any_rank_takes_a_power_and_a_clash_is_refused_with_its_reason(club, editing):
    _, (ann, _), lobby, editor = editing

    await change(club, ann, editor, "Card powers", "J", "skips")
    answer = await change(club, ann, editor, "play again")

    assert "One keeps the turn and the other passes it on." in answer.text
    assert write_rules(await rules_of(club, lobby))["powers"] == {"J": ["skip"]}


async def test_a_running_game_keeps_its_rules_and_the_next_table_gets_the_new_ones(club, editing):
    group, (ann, bob), lobby, editor = editing
    table_id = table_of(lobby)
    await change(club, ann, lobby, "Clock", "4 hours", "Deal")

    await club.tap(ann, editor, "Pub")
    live = await club.lobby(group, [bob], "5m")
    await club.say(bob, "/addbot", group)
    await club.press(bob, "Deal", group)

    assert (await club.table(table_id)).game.rules == PRESETS["sevens"]
    assert "Pub" in live.history[0].text
    cleo = club.telegram.person("Cleo")
    cleo.join(group)
    third = await club.lobby(group, [cleo])
    assert "4 hours a turn" in third.text
    await club.tap(cleo, third, "Play now")
    assert "5 minutes a turn" in third.text


async def test_nobody_else_can_edit(club, editing):
    group, (_, bob), lobby, editor = editing
    (rules,) = await club.say(bob, "/rules", group)

    from_the_group = await club.tap(bob, rules, "House rules")
    forged = await club.tap_data(bob, bob.chat.bot_messages[0], editor.button("Pub").data)
    (by_link,) = await club.say(bob, "/start rules")

    assert "Only the host" in from_the_group.text
    assert forged.text == by_link.text == "To change a group's rules, tap House rules in that group."
    assert await rules_of(club, lobby) == PRESETS["sevens"]


async def test_the_games_name_sets_the_losers_title_and_a_quiet_log_is_few_messages(club, editing):
    group, people, lobby, editor = editing
    table_id = table_of(lobby)
    await change(club, people[0], editor, "Group settings", "Palace", "Quiet log")
    assert lobby.text.startswith("Palace")

    await club.tap(people[0], lobby, "Deal")
    await club.play(table_id, people)

    _welcome, _lobby, *logs, result, _chart = group.bot_messages
    assert len(logs) == 1 + (await club.table(table_id)).journal // 110
    assert len(logs[0].text.splitlines()) > 30
    assert "🤡 Palace fool: " in result.text


async def test_changing_the_groups_rules_reaches_a_lobby_that_was_opened_with_them(club):
    admin, host = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, [host])
    await club.say(admin, "/settings", group)
    await club.press(admin, "Group settings", group)
    editor = admin.chat.messages[-1]

    await club.tap(admin, editor, "Stacking")

    assert (await rules_of(club, lobby)).stacking
    assert editor.buttons[0][0].text == "↺ Reset"
