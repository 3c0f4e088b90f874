"""No button's label is cut on a phone that is 360 px wide, in any language."""

import re
import unicodedata

import pytest

from core.cards import parse_rank
from core.presets import PRESETS
from core.rules import OPTION_DESCRIPTIONS, POWERS
from tests.club import button_for, table_of
from tgbot.chat.screens.pictures.fonts import font
from tgbot.chat.screens.rules.editor import Editor, rules_page
from tgbot.model.rule_sets import RuleSet
from tgbot.wording.language import LANGUAGES, language

# In px, with Android's font: a row, what each button loses to its margins, and an emoji.
ROW, MARGINS, EMOJI = 340, 12, 17
# The buttons that open a page and change nothing. Of a grid's buttons, one stands for all.
OPENS_A_PAGE = re.compile(
    r"s:(?!zoned|until|hour:|leave)\w+:|s:(until|hour):22|s:leave:86400"
    r"|e:-?\d+:(?!options|powers)\w+:(?=:|$)|drawer:\w+:\w+|more:|invites|lang$|lgtab:"
)


def width(label):
    signs = [each for each in label if unicodedata.category(each) == "So"]
    letters = [each for each in label if unicodedata.category(each) not in ("So", "Mn", "Cf")]
    return font(140).getlength("".join(letters)) / 10 + EMOJI * len(signs)


async def open_every_page(club, person, message):
    opened = set()
    while waiting := [
        (page[0], button.data)
        for version in message.history
        for row in version.buttons
        for button in row
        if (page := OPENS_A_PAGE.match(button.data or "")) and page[0] not in opened
    ]:
        opened.add(waiting[0][0])
        await club.tap_data(person, message, waiting[0][1])
    assert opened, message
    await club.wait(60)  # for the limit on taps


def pages_of_options(code):
    """They are many, so they are drawn directly, with each choice ticked in turn."""
    usual = PRESETS["pub"]
    pages = [(page, usual) for page in ("options", "powers")]
    pages += [("J", usual.with_powers(parse_rank("J"), power)) for power in POWERS]
    for name, option in OPTION_DESCRIPTIONS.items():
        for rules in (usual.with_option(name, choice.value) for choice in option.choices):
            pages += [(page, rules) for page in (name, option.topic.name, "variants")]
    for page, rules in pages:
        yield rules_page(Editor(language(code), 1, None, RuleSet("abcd", "Mine", rules), "abcd", 0), page)


async def use_the_menus(club, ann, group):
    await open_every_page(club, ann, (await club.say(ann, "/settings"))[0])
    await club.tap_data(ann, (await club.say(ann, "/settings", group))[0], "group_settings")
    editor = ann.chat.messages[-1]
    await open_every_page(club, ann, editor)
    for setting in ("jokers=True", "preset=pub"):
        await club.tap_data(ann, editor, f"e:{group.id}:sets:{setting}")
    typed = "away until next friday|away next weekend|timezone IST|forget|help|rules|learn|solo|new"
    for command in typed.split("|"):
        await club.say(ann, f"/{command}")
    await open_every_page(club, ann, next(each for each in ann.chat.messages if button_for(each, "deal")))


async def play_a_game(club, people, group):
    ann = people[0]
    lobby = await club.lobby(group, people)
    table_id, deal = table_of(lobby), button_for(lobby, "deal").data
    await open_every_page(club, ann, lobby)
    await club.tap_data(ann, lobby, deal)
    swap = await club.prompt(ann, table_id)
    await club.tap(ann, swap, button_for(swap, "change"))
    for command in ("/leave", "/cancel", "/games"):
        await club.say(ann, command, group)
    for seat in ("3c 9d Kh / 4c 4d 4h / 5c 5d 5h", " / / 5c 5d 5h", "Ac / /"):
        await club.rig(table_id, people, seat, "6c 6d / 7c / 8c", pile="Qd")
    waiting = people[1].chat.messages[-1]
    for data in ("forme:{}:on", "forme:{}:order", "more:{}"):
        assert not (await club.tap_data(people[1], waiting, data.format(table_id))).alert
    await club.play(table_id, people)
    assert (await club.table(table_id)).stage == "finished"
    for command in ("/league", "/history", "/stats", "/help", "/daily", "/cup"):
        await club.say(ann, command, group)


@pytest.mark.parametrize("code", LANGUAGES)
async def test_no_label_is_cut(club, code):
    ann, bob = people = [club.telegram.person(name, language_code=code) for name in ("Ann", "Bob")]
    seen, settle = set(), club.settle

    async def settle_and_look(*patience):
        """Messages are deleted as well as edited."""
        await settle(*patience)
        seen.update(ann.chat.messages, bob.chat.messages)

    club.settle = settle_and_look
    for person in people:
        person.start()
    group = await club.group(people)
    group.promote_bot(can_pin_messages=True)
    await club.set_profile(ann, pictures=False)
    await club.set_profile(bob, pictures=False, newcomer=False, zone="Europe/Athens")

    await use_the_menus(club, ann, group)
    await play_a_game(club, people, group)
    await open_every_page(club, bob, (await club.say(bob, "/settings"))[0])

    rows = [
        row for message in {*seen, *group.messages} for version in message.history for row in version.buttons
    ]
    rows += [row for page in pages_of_options(code) for row in page.keyboard]
    labels = {(button.text, ROW / len(row) - MARGINS) for row in rows for button in row}
    cut = [
        f"{code}: {label!r} needs {width(label):.0f} px and has {room:.0f}, "
        f"which is about {int(len(label) * room / width(label))} letters"
        for label, room in sorted(labels)
        if width(label) > room
    ]
    assert len(labels) > 200
    assert not cut, "\n".join(["", *cut])
