from random import Random

import pytest

from core.position import deal
from core.presets import PRESETS
from tests.core.random_play import random_game, redealt, rules_named
from tgbot.chat.screens.play.log import log_screen
from tgbot.chat.screens.play.private import Extras, private_screen
from tgbot.chat.screens.play.recount import Story
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.journal import Entry
from tgbot.model.player import Profile
from tgbot.model.seat import TableSeat, Wait
from tgbot.model.table import Table, Terms
from tgbot.views.table_view import seen_by, table_view
from tgbot.wording.story import Narrator
from tgbot.wording.table_text import hand_pop_up, table_text
from tgbot.wording.text import length


def screens(position, reader, entry, language):
    seats = [
        TableSeat(n + 1, Profile(f"{n}" * 20, language=language, turns=3), token="tokens")
        for n in range(len(position.seats))
    ]
    for index in position.to_act:
        seats[index].wait = Wait(0, 0)
    stage = "finished" if position.phase == "over" else "playing"
    table = Table(
        "t" * 10,
        Home("group", -1),
        1,
        Style(),
        Terms(position.rules, 3600),
        0,
        None,
        stage,
        seats,
        position=position,
    )
    shown = table_view(table, reader, 0)
    if reader is None:
        return log_screen(shown, Narrator(shown).lines(seen_by(entry, None)), True), table_text(shown)
    return (
        private_screen(shown, Story([seen_by(entry, reader)]), "bot", Extras()),
        table_text(shown),
        hand_pop_up(shown),
    )


@pytest.mark.parametrize("name", [*PRESETS, "house"])
def test_screens_fit_telegram_and_stay_the_same_when_the_unseen_cards_are_redealt(name):
    random = Random(name)
    for players, language in ((2, "en"), (5, "el"), (8, "el")):
        start = deal(rules_named(name, random), players, random)
        for _, who, move, position, events in list(random_game(start, random))[::3]:
            entry = Entry(who, str(move), "tap", events)
            for reader in {None, who, position.turn}:
                screen, *_ = shown = screens(position, reader, entry, language)
                assert screens(redealt(position, random, reader), reader, entry, language) == shown
                assert length(screen.text) <= 4096
                assert all(len(button.data.encode()) <= 64 for row in screen.keyboard for button in row)
