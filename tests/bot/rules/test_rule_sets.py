"""Named rule sets: they are never lost, only the right people change them, and the group is told."""

import re

import pytest

from core.presets import PRESETS
from tests.bot.rules.editing import change, editor_from, rules_of
from tests.club import MINUTE, table_of
from tgbot.actions.rules.sets import sets_of
from tgbot.chat.handlers.rules.typed import is_reserved
from tgbot.model.rule_sets import RuleBook, RuleLink, RuleSet

SEVENS = PRESETS["sevens"]
STACKING = SEVENS.with_option("stacking", True)


async def sets(club, chat):
    found = await club.worker.service.read(
        lambda work: sets_of(work, work.group(chat.id) or work.player(chat.id))
    )
    return {each.name: each.rules for each in found}


async def group_editor(club, person, group):
    await club.say(person, "/rules", group)
    await club.press(person, "House rules…", group)
    return person.chat.messages[-1]


async def name_it(club, person, editor, name):
    """Returns the bot's answer."""
    await change(club, person, editor, "Rule sets", "Rename")
    return (await club.say(person, name))[-1]


async def finish(club, table_id, person, group):
    await club.tap_data(person, group.bot_messages[0], f"resign:{table_id}:{person.id}")
    assert (await club.table(table_id)).stage == "finished"


async def rematch(club, person, group, table_id):
    await club.tap_data(person, group.bot_messages[0], f"again:{table_id}")
    return await club.worker.service.read(lambda work: work.table(work.group(group.id).tables[-1]))


def news(group):
    return [message.text for message in group.bot_messages if message.text.startswith(("✏️", "🗑"))]


async def test_a_rematch_of_a_preset_deals_it_and_not_a_set_made_since(club):
    group, (ann, bob), table_id = await club.game()
    await finish(club, table_id, bob, group)
    await change(club, ann, await group_editor(club, ann, group), "Stacking", "Done")

    assert (await rematch(club, ann, group, table_id)).rules == (await club.table(table_id)).rules != STACKING


async def test_a_running_game_keeps_its_rules_and_its_rematch_has_the_set_as_it_is_now(club, editing):
    group, (ann, bob), lobby, editor = editing
    table_id = table_of(lobby)
    await change(club, ann, editor, "Stacking")
    await club.tap(ann, lobby, "Deal")

    await change(club, ann, editor, "Jokers")

    assert (await club.table(table_id)).game.rules == STACKING
    await finish(club, table_id, bob, group)
    assert (await rematch(club, ann, group, table_id)).rules == STACKING.with_option("jokers", True)


async def test_a_preset_in_the_lobby_or_at_the_deal_loses_no_set(club, editing):
    group, (ann, bob), lobby, editor = editing
    table_id = table_of(lobby)
    await change(club, ann, editor, "Stacking")

    await change(club, ann, lobby, "Options", "Rules", "Classic", "Options", "Rules")
    await club.tap(ann, lobby, next(b for row in lobby.buttons for b in row if b.text == "House rules"))
    assert await rules_of(club, lobby) == STACKING
    await change(club, ann, lobby, "Options", "Rules", "Classic", "Deal")
    await finish(club, table_id, bob, group)

    assert await sets(club, group) == {"House rules": STACKING}
    assert await rules_of(club, await club.lobby(group, [ann])) == STACKING


async def test_a_groups_one_unnamed_slot_becomes_its_first_set_and_survives_deals_and_an_upgrade(club):
    ann, bob = people = await club.people(2)
    group = await club.group(people, kind="group")
    await club.worker.service.run(lambda work: setattr(work.group(group.id), "rules", STACKING))

    await finish(club, await club.deal(group, people, "classic"), bob, group)
    assert await sets(club, group) == {"House rules": STACKING}
    lobby = await club.lobby(group, people, "sevens")
    assert await rules_of(club, lobby) == STACKING
    await change(club, ann, await editor_from(club, ann, lobby), "Jokers")
    group.migrate()
    await club.settle()

    assert await sets(club, group) == {"House rules": STACKING.with_option("jokers", True)}


@pytest.mark.parametrize("typed", ["Παλιά Παρέα", "4h παλια παρεα", "ΠΑΛΙΑ ΠΑΡΕΑ 4h"])
async def test_a_set_is_dealt_by_its_name(club, editing, typed):
    group, (ann, _), lobby, editor = editing
    await change(club, ann, editor, "Stacking")
    await name_it(club, ann, editor, "Παλιά Παρέα")
    await change(club, ann, lobby, "Options", "Rules", "Pub")

    lobby = await club.lobby(group, [ann], typed)

    assert await rules_of(club, lobby) == STACKING
    assert "Παλιά Παρέα (Sevens, with changes)" in lobby.text


async def test_a_person_keeps_sets_of_their_own_and_practises_them_and_their_groups(club, editing):
    group, (ann, bob), _, editor = editing
    await change(club, ann, editor, "Stacking")
    await club.say(bob, "/rules")
    await club.press(bob, "My rule sets")
    await change(club, bob, bob.chat.messages[-1], "Pub")
    await name_it(club, bob, bob.chat.messages[-1], "Mine")

    async def practice():
        tables = await club.worker.service.read(lambda work: work.tables(work.player(bob.id).tables))
        return tables[-1].rules

    await club.say(bob, "/solo mine")
    assert await practice() == PRESETS["pub"]
    await club.say(ann, "/solo house rules normal")
    assert (await club.worker.service.read(lambda w: w.tables(w.player(ann.id).tables)))[-1].rules == STACKING
    assert await sets(club, group) == {"House rules": STACKING}


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Short", "mean something else"),
        ("x" * 25, "at most 24"),
        ("🔥🔥", "needs a letter"),
        ("haus  REGELN", "Another rule set"),
    ],
)
async def test_a_name_that_could_not_be_typed_back_is_refused_and_another_is_taken(
    club, editing, name, reason
):
    group, (ann, _), _, editor = editing
    await change(club, ann, editor, "Stacking", "Rule sets", "New set", "Jokers")

    assert reason in (await name_it(club, ann, editor, name)).text
    await club.say(ann, "<b>@me</b> & co")

    assert list(await sets(club, group)) == ["House rules", "<b>＠me<∕b> & co"]
    assert news(group)[-1] == "✏️ Ann renamed House rules 2 to <b>＠me<∕b> & co."


async def test_text_is_a_name_only_while_the_question_is_open(club, editing):
    group, (ann, _), _, editor = editing
    await change(club, ann, editor, "Stacking", "Rule sets", "Rename", "Back")
    await club.say(ann, "hello")
    await club.tap(ann, editor, "Rename")
    await club.wait(11 * MINUTE)
    await club.say(ann, "hello again")

    assert list(await sets(club, group)) == ["House rules"]


async def test_there_is_room_for_ten_sets(club, editing):
    group, (ann, _), _, editor = editing
    for number in range(11):
        answer = await club.tap_data(ann, editor, f"e:{group.id}:main:jokers=True:s{number:03}.0")

    assert "room for 10" in answer.text
    assert len(await sets(club, group)) == 10


async def test_a_deleted_set_leaves_its_lobby_the_rules_and_its_buttons_dead(club, editing):
    group, (ann, _), lobby, editor = editing
    await change(club, ann, editor, "Stacking")
    jokers = editor.button("Variants").data

    await change(club, ann, editor, "Rule sets", "Delete", "Delete")

    assert (await sets(club, group), await rules_of(club, lobby)) == ({}, STACKING)
    assert "House rules" not in lobby.text
    assert news(group)[-1].startswith("🗑 Ann deleted a rule set:")
    assert (await club.tap_data(ann, editor, jokers)).text == "That rule set has been deleted."


async def test_the_group_is_told_once_who_changed_what(club, editing):
    group, (ann, _), _, editor = editing

    await change(club, ann, editor, "Jokers", "Stacking", "Four-four", "Four-four", "Jokers")
    assert news(group) == []
    await change(club, ann, editor, "Done", "Back", "Jokers")
    await club.wait(2 * MINUTE)

    first, second = news(group)
    assert first.splitlines() == [
        "✏️ Ann changed House rules:",
        "• Before you play, you may stack hand cards on your face-up cards of the same rank.",
    ]
    assert second.splitlines()[1:] == ["• Two jokers in each pack."]


async def test_two_editors_are_each_named_for_their_own_change(club):
    admin, host = people = await club.people(2)
    group = await club.group(people)
    hosts = await editor_from(club, host, await club.lobby(group, [host]))
    await change(club, host, hosts, "Stacking")

    await change(club, admin, await group_editor(club, admin, group), "Jokers", "Done")

    assert [("Bob" in text, "stack" in text, "jokers" in text) for text in news(group)] == [
        (True, True, False),
        (False, False, True),
    ]


async def test_an_admins_edit_reaches_a_lobby_with_the_usual_rules_and_is_offered_to_any_other(club):
    admin, host = people = await club.people(2)
    group = await club.group(people)
    lobby = await club.lobby(group, [host])
    await club.say(admin, "/settings", group)
    await club.press(admin, "Group settings", group)
    editor = admin.chat.messages[-1]
    await club.tap(admin, editor, "House rules")

    await change(club, admin, editor, "Stacking")
    assert await rules_of(club, lobby) == STACKING
    await change(club, host, lobby, "Options", "Rules", "Pub")
    await change(club, admin, editor, "Jokers", "Done")
    assert "An open lobby has other rules" in editor.text
    assert await rules_of(club, lobby) == PRESETS["pub"]
    await club.tap(admin, editor, "Use in the open lobby")

    assert await rules_of(club, lobby) == STACKING.with_option("jokers", True)
    assert "An open lobby" not in editor.text


async def test_nobody_else_can_edit(club, editing):
    group, (_, bob), lobby, editor = editing
    (rules,) = await club.say(bob, "/rules", group)

    from_the_group = await club.tap(bob, rules, "House rules")
    forged = await club.tap_data(bob, bob.chat.bot_messages[0], f"e:{group.id}:main:preset=pub")
    anns_own = await club.tap_data(bob, bob.chat.bot_messages[0], f"e:{editor.chat.id}:main:jokers=True")
    (by_link,) = await club.say(bob, "/start rules")

    assert "Only the host" in from_the_group.text
    assert {forged.text, anns_own.text, by_link.text} == {
        "To change a group's rules, tap House rules in that group."
    }
    assert await rules_of(club, lobby) == SEVENS


async def test_a_host_who_has_left_the_lobby_can_no_longer_edit(club):
    _admin, first, second = people = await club.people(3)
    group = await club.group(people)
    lobby = await club.lobby(group, [first, second])
    editor = await editor_from(club, first, lobby)

    await club.tap(first, lobby, "Leave")
    answer = await change(club, first, editor, "Stacking")

    assert answer.text == "Only a host or an admin of the group can change its rules."
    assert (await rules_of(club, lobby), await sets(club, group)) == (SEVENS, {})


async def test_an_admin_who_is_demoted_can_no_longer_edit(club, editing):
    group, (_, bob), _, _ = editing
    group.promote(bob)
    editor = await group_editor(club, bob, group)
    assert not (await change(club, bob, editor, "Stacking")).text

    group.demote(bob)

    assert "Only a host or an admin" in (await change(club, bob, editor, "Jokers")).text


async def test_a_hosts_edit_does_not_change_another_hosts_lobby(club):
    _admin, first, second = people = await club.people(3)
    group = await club.group(people)
    editor = await editor_from(club, first, await club.lobby(group, [first]))
    await change(club, first, editor, "Stacking")
    other = await club.lobby(group, [second], "60s")

    await change(club, first, editor, "Jokers", "Done")

    assert await rules_of(club, other) == STACKING
    assert "House rules" not in other.text
    assert [button.text for row in editor.buttons for button in row] == ["‹ Back"]


@pytest.fixture
async def link(club, editing):
    _, (ann, _), _, editor = editing
    await change(club, ann, editor, "Stacking", "Rule sets", "Share")
    return re.search(r"https://t\.me/\w+\?start=rules_\w{20}$", editor.text)[0]


async def test_a_link_passes_a_copy_to_another_group_by_someone_who_may_edit_there(club, editing, link):
    _, (ann, _), _, editor = editing
    cleo, dan = people = await club.people(["Cleo", "Dan"])
    other = await club.group(people, "Sunday Club")
    await club.lobby(other, [cleo])

    dan.open_link(link)
    await club.settle()
    dan.open_group_link(dan.chat.messages[-1], other)
    await club.settle()
    offer = other.bot_messages[-1]
    assert "may stack hand cards" in offer.text
    await club.tap(dan, offer, "Copy to this group")
    assert await sets(club, other) == {}
    await club.tap(cleo, offer, "Copy to this group")
    assert "there already" in (await club.tap(cleo, offer, "Copy to this group")).text
    await club.press(dan, "Copy to my own sets")
    await change(club, ann, editor, "Back", "Back", "Jokers")

    assert await sets(club, other) == await sets(club, dan) == {"House rules": STACKING}
    assert len(news(other)) == 1


async def test_a_wrong_link_and_a_deleted_sets_link_lead_nowhere(club, editing, link):
    _, (ann, bob), _, editor = editing
    payload = link.partition("=")[2]

    (guessed,) = await club.say(bob, f"/start {payload[:-1]}0")
    await change(club, ann, editor, "Back", "Delete", "Delete")
    (deleted,) = await club.say(bob, f"/start {payload}")

    assert guessed.text == deleted.text == "That link leads to no rule set. It may have been deleted."


async def test_forget_takes_a_persons_sets_and_their_links(club):
    async def stored():
        return [len(await club.redis.keys(f"sh:{kind.kind}:*")) for kind in (RuleBook, RuleLink)]

    (ann,) = await club.people(1)
    await club.say(ann, "/rules")
    await club.press(ann, "My rule sets")
    await change(club, ann, ann.chat.messages[-1], "Stacking", "Rule sets", "Share")
    assert await stored() == [1, 1]

    await club.tap_data(ann, ann.chat.messages[-1], "forget")

    assert await stored() == [0, 0]


async def test_the_host_of_a_table_by_invitation_edits_it_with_their_own_sets(club):
    (ann,) = await club.people(1)
    await club.say(ann, "/new")
    lobby = ann.chat.find(button="Deal")

    await change(club, ann, await editor_from(club, ann, lobby), "Stacking", "Done")

    assert await rules_of(club, lobby) == STACKING
    assert await sets(club, ann) == {"House rules": STACKING}
    assert "may stack hand cards" in lobby.text


async def test_opening_a_lobby_is_not_enough_to_delete_the_groups_sets(club, editing):
    group, (ann, bob), lobby, editor = editing
    await change(club, ann, editor, "Stacking")
    if "Bob" not in lobby.text:
        await club.tap(bob, lobby, "Join")
    await club.tap(ann, lobby, "Deal")
    await club.say(bob, "/new 60s", group)

    answer = await change(club, bob, await group_editor(club, bob, group), "Rule sets", "Delete", "Delete")

    assert "can delete a rule set" in answer.text
    assert len(await sets(club, group)) == 1


def test_a_name_is_reserved_if_a_command_would_understand_it():
    reserved = (
        "Fives|πενταρια|HARD|4 hours|hours|Short|short game|Brisk!|live|No clock|short fives 4h|tonight|20:00"
    )
    free = "Friday|Short and sweet|Pub quiz|Παλιά Παρέα|House rules|House rules 2|Mine"

    assert [name for name in f"{reserved}|{free}".split("|") if not is_reserved(name)] == free.split("|")


async def test_a_set_that_was_once_named_short_does_not_hide_the_short_game(club):
    (ann,) = await club.people(1)
    await club.worker.service.run(
        lambda work: work.add(RuleBook(ann.id, [RuleSet("abcd", "Short", STACKING)]))
    )

    await club.say(ann, "/new short")

    (table,) = await club.worker.service.read(lambda work: work.tables(work.player(ann.id).tables))
    assert table.terms.short
