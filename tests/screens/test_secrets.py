from random import Random

import pytest

from core.position import deal
from core.presets import PRESETS
from tests.core.random_play import random_game, redealt, rules_named
from tgbot.screens.board import hand_pop_up, table_text
from tgbot.screens.layout import length
from tgbot.screens.log import log_screen
from tgbot.screens.private import private_screen
from tgbot.tables.journal import Entry
from tgbot.tables.profile import Profile
from tgbot.tables.scene import scene
from tgbot.tables.table import Seat, Style, Table, Wait


def screens(position, reader, entry, language):
    seats = [
        Seat(n + 1, Profile(f"{n}" * 20, language=language, turns=3), token="tokens")
        for n in range(len(position.seats))
    ]
    for index in position.to_act:
        seats[index].wait = Wait(0, 0)
    stage = "finished" if position.phase == "over" else "playing"
    table = Table(
        "t" * 10, -1, None, 1, Style(), position.rules, 3600, 0, None, stage, seats, position=position
    )
    shown = scene(table, reader, 0)
    if reader is None:
        return log_screen(shown, ["a line"], True), table_text(shown)
    return private_screen(shown, [entry.seen_by(reader)], False, "bot"), table_text(shown), hand_pop_up(shown)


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
