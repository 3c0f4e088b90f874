"""The rule editor, /rules and the summary."""

from random import Random

import pytest
from msgspec.structs import replace

from core.cards import RANKS
from core.presets import PRESETS, read_rules, write_rules
from core.rules import OPTION_DESCRIPTIONS, OPTIONS
from tests.bot.rules.editing import change, rules_of
from tests.club import HOUR, table_of
from tests.core.random_play import house_rules
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.changes import apply_setting
from tgbot.model.events import LobbyChanged
from tgbot.model.rule_sets import RuleBook, RuleSet
from tgbot.wording.language import LANGUAGES, language
from tgbot.wording.rule_sheet import rules_text
from tgbot.wording.rules import meaning, summary

ENGLISH = language("en")


async def test_a_preset_the_four_variants_and_the_ending_reach_the_lobby(club, editing):
    group, (ann, _), lobby, editor = editing

    await change(club, ann, editor, "Fives", "Jokers", "Eights as", "Stacking", "Four-four", "First out")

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
    assert "4 cards face down and 4 face up. 4 cards in hand." in rules.text
    assert "8: goes on anything · the card under it stays the one to beat · reverses" in rules.text


async def test_every_choice_of_every_option_can_be_reached_and_is_explained(club, editing):
    _, (ann, _), lobby, editor = editing
    await club.tap(ann, editor, "More options")

    for name, option in OPTION_DESCRIPTIONS.items():
        await club.wait(60)  # stay under the limit on taps
        await club.tap(ann, editor, option.topic.value)
        reached = set()
        for place, value in enumerate(OPTIONS[name]):
            await club.tap(ann, editor, option.label)
            assert meaning(ENGLISH, name, True if option.is_switch else value) in editor.text
            if not option.is_switch:
                await club.tap(ann, editor, [button for row in editor.buttons for button in row][place])
            reached.add(getattr(await rules_of(club, lobby), name))
        assert reached == set(OPTIONS[name])
        await club.tap(ann, editor, "Back")


async def test_any_rank_takes_a_power_and_a_clash_is_refused_with_its_reason(club, editing):
    _, (ann, _), lobby, editor = editing

    await change(club, ann, editor, "Card powers", "J", "skips", "attacks")
    answer = await change(club, ann, editor, "play again")

    assert "One keeps the turn and the other passes it on." in answer.text
    assert write_rules(await rules_of(club, lobby))["powers"] == {"J": ["skip", "attack"]}


async def test_eights_as_jokers_gives_the_eights_their_own_powers_back(club, editing):
    _, (ann, _), lobby, editor = editing

    await change(club, ann, editor, "Card powers", "8", "skips", "Back", "Back", "Eights as", "Eights as")

    assert write_rules(await rules_of(club, lobby))["powers"] == {"8": ["skip"]}


async def test_the_editor_says_when_a_snap_could_hardly_happen(club, editing):
    _, (ann, _), _, editor = editing

    await change(club, ann, editor, "More options", "Four of a kind", "Snap")
    assert "takes two packs" not in editor.text
    await change(club, ann, editor, "What counts", "Together")
    assert "takes two packs" in editor.text


async def test_no_run_of_presets_and_variants_replaces_a_set_unasked(club, editing):
    group, (ann, _), lobby, editor = editing
    await change(club, ann, editor, "Stacking")
    assert sum(map(len, editor.buttons)) <= 8

    await change(club, ann, editor, "Fives")
    assert write_rules(await rules_of(club, lobby)) == {"preset": "sevens", "stacking": True}
    await change(club, ann, editor, "New set", "Jokers", "Sevens")

    assert editor.find_button("Replace")
    book = await club.worker.service.read(lambda work: work.get(RuleBook, group.id))
    assert [write_rules(each.rules) for each in book.sets] == [
        {"preset": "sevens", "stacking": True},
        {"preset": "fives", "jokers": True},
    ]


async def test_undo_takes_back_the_last_change_only_and_is_not_offered_for_long(club, editing):
    _, (ann, _), lobby, editor = editing
    await change(club, ann, editor, "Stacking")
    first_undo = editor.button("Undo").data

    await change(club, ann, editor, "Pub", "Replace")
    assert await rules_of(club, lobby) == PRESETS["pub"]
    assert "no longer be undone" in (await club.tap_data(ann, editor, first_undo)).text
    await change(club, ann, editor, "Undo")
    assert write_rules(await rules_of(club, lobby)) == {"preset": "sevens", "stacking": True}
    assert not editor.find_button("Undo")

    await change(club, ann, editor, "Jokers")
    await club.wait(2 * HOUR)
    await change(club, ann, editor, "Rule sets", "Back")
    assert not editor.find_button("Undo")


@pytest.mark.parametrize("steps", [("Pub", "Replace"), ("Rule sets", "Delete", "Delete")])
async def test_a_question_holds_only_for_the_rules_that_it_showed(club, editing, steps):
    group, (ann, _), _, editor = editing
    await change(club, ann, editor, "Stacking", *steps[:-1])
    confirm = editor.button(steps[-1]).data

    await club.tap_data(ann, editor, f"e:{group.id}:main:jokers=True")

    assert "changed since" in (await club.tap_data(ann, editor, confirm)).text


def test_a_released_undo_holds_only_if_the_preset_was_the_last_change():
    own = PRESETS["sevens"].with_option("stacking", True)
    fresh, stale = (
        RuleSet("a", "A", PRESETS["pub"].with_option("jokers", on), replaced=own) for on in (False, True)
    )

    apply_setting(fresh, "undo")
    with pytest.raises(Refusal):
        apply_setting(stale, "undo")

    assert (fresh.rules, stale.rules.preset) == (own, "pub")


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        ({"preset": "pub"}, "<b>10</b>: goes on anything but 7 · burns"),
        ({"preset": "pub"}, "<b>2</b>: goes on anything · "),
        ({"preset": "pub", "burn_on_lower": True}, "<b>10</b>: goes on anything · burns"),
        ({"powers": {"J": ["attack"]}}, "<b>2</b>: goes on anything but J · "),
    ],
)
def test_a_wild_card_is_said_to_go_only_where_it_does(spec, line):
    assert line in rules_text(ENGLISH, read_rules(spec))


@pytest.mark.parametrize(
    ("data", "spec"),
    [
        ("main:preset=pub", {"preset": "pub"}),
        ("options:four=together", {"four": "together"}),
        ("options:free_pickup=True", {"free_pickup": True}),
        ("J:skip=True", {"powers": {"J": ["skip"]}}),
        ("pickup_takes_face_up:", {}),
        ("done:", {}),
    ],
)
async def test_the_first_releases_buttons_still_work(club, editing, data, spec):
    group, (ann, _), lobby, editor = editing

    answer = await club.tap_data(ann, editor, f"e:{group.id}:{data}")

    assert not answer.text
    assert await rules_of(club, lobby) == read_rules(spec)


@pytest.mark.parametrize(
    "data", ["main:deal=9", "nowhere:", "main:skip=True", "main::abcd.9", "share::abcd.0"]
)
async def test_a_button_that_was_never_sent_changes_nothing(club, editing, data):
    group, (ann, _), lobby, editor = editing

    answer = await club.tap_data(ann, editor, f"e:{group.id}:{data}")

    assert answer.text == "This button no longer works."
    assert await rules_of(club, lobby) == PRESETS["sevens"]


async def test_the_games_name_sets_the_losers_title_and_a_quiet_log_is_few_messages(club, editing):
    group, people, lobby, _ = editing
    table_id = table_of(lobby)
    await club.say(people[0], "/settings", group)
    await club.press(people[0], "Group settings", group)
    await change(club, people[0], people[0].chat.messages[-1], "Shithead", "Palace", "Quiet log")
    assert lobby.text.startswith("Palace")

    await club.tap(people[0], lobby, "Deal")
    await club.play(table_id, people)

    *logs, result = group.bot_messages[3:]  # after the welcome, the lobby and /settings
    assert len(logs) == 1 + (await club.table(table_id)).journal // 110
    assert len(logs[0].text.splitlines()) > 30
    assert "🤡 Palace fool: " in result.text


@pytest.mark.parametrize(
    ("spec", "line"),
    [
        ({"powers": {"T": ["burn"]}}, "• <b>10</b>: burns (instead of: wild, burns)"),
        ({"powers": {"3": []}}, "• <b>3</b>: no powers (instead of: wild, invisible)"),
        ({"powers": {"X": ["wild"]}}, "• <b>🃏</b>: wild (instead of: wild, invisible, reverses)"),
        ({"ending": "last_in"}, "• Play goes on until one player is left with cards, and loses."),
        ({"deal": 4}, "• 4 cards in hand."),
    ],
)
def test_the_summary_says_what_differs_from_the_preset(spec, line):
    assert line in summary(ENGLISH, read_rules(spec)).splitlines()


def test_no_two_rule_sets_have_the_same_summary():
    random = Random(0)
    for _ in range(200):
        rules, name = house_rules(random), random.choice(list(OPTIONS))
        near = {rules.with_option(name, value) for value in OPTIONS[name]}
        near |= {rules.with_powers(rank, *rules.powers[rank][1:]) for rank in RANKS}
        assert len({summary(ENGLISH, each) for each in near}) == len(near)


def test_the_rules_tell_misses_signs_and_every_house_rule_in_force():
    plain = rules_text(ENGLISH, PRESETS["sevens"])
    assert "A flipped card that fits is played. If it misses, you pick it up with the pile." in plain
    assert "✋" in plain
    assert "A drawn card" not in plain
    assert "A drawn card that fits is played. If it misses" in rules_text(ENGLISH, PRESETS["fives"])
    for name, option in OPTION_DESCRIPTIONS.items():
        for value in set(OPTIONS[name]) - {option.default} if name != "burn_on_lower" else ():
            assert meaning(ENGLISH, name, value) in rules_text(
                ENGLISH, PRESETS["pub"].with_option(name, value)
            )


@pytest.mark.parametrize("code", LANGUAGES)
async def test_the_wordiest_rules_fit_telegrams_messages(club, editing, code):
    """The club fails the test if Telegram refuses a message."""
    group, (ann, _), lobby, editor = editing
    rules = PRESETS["sevens"]
    for rank in RANKS:
        rules = rules.with_powers(rank, "wild", "invisible", "reverse", "again")
    for name, values in OPTIONS.items():
        others = [value for value in values if value != getattr(rules, name)]
        rules = rules.with_option(name, max(others, key=lambda v: len(meaning(language(code), name, v))))

    def rig(work):
        table = work.table(table_of(lobby))
        table.terms = replace(table.terms, rules=rules)
        work.tell(LobbyChanged(table))
        work.player(ann.id).chose_language = True

    await club.tap_data(ann, editor, f"e:{group.id}:group:language={code}")
    await club.worker.service.run(rig)
    await club.set_profile(ann, language=code)
    for page in ("main", "powers", "done"):
        await club.tap_data(ann, editor, f"e:{group.id}:{page}:")
        assert language(code)("play again") in editor.text
        assert page != "main" or len(editor.text.splitlines()) <= 8
    (sheet,) = await club.say(ann, "/rules", group)
    assert meaning(language(code), "snap", True) in sheet.text
    assert language(code)("play again") in lobby.text
