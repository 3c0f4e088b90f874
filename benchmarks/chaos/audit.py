"""Holding what people tapped and saw against what was stored."""

from collections import Counter
from itertools import pairwise

from benchmarks.chaos.party import token_of
from core.record import read_record, replay
from tgbot.chat.screens.play.story import Narrator
from tgbot.sandbox.tapper import move_buttons
from tgbot.views.journal import seen_by
from tgbot.views.table_view import table_view


def check_moves(party, table, journal):
    for index, seat in enumerate(table.seats):
        stored = [entry.move for entry in journal if entry.seat == index and entry.move and entry.by == "tap"]
        assert stored == list(party.decisions[seat.user].values()), f"{table.id}: seat {index}'s moves differ"
    assert not any(entry.by in ("timeout", "autopilot") for entry in journal), f"{table.id}: nobody was asked"
    accepted = Counter(tap.data for tap in party.taps if tap.answer and not tap.answer.text)
    assert max(accepted.values(), default=1) == 1, f"{table.id}: a move was acknowledged twice"
    return len(accepted)


def check_record(record, table):
    *_, (last, _) = replay(read_record(record))
    assert last.phase == "over" and last == table.position, f"{table.id}: the record ends elsewhere"


def check_log(group, table, journal):
    """Every line is in the chat, in order. Returns how many there are, and each message's repeats."""
    narrator = Narrator(table_view(table, None, table.active), group.world.bot["username"])
    expected = [line for entry in journal for line in narrator.lines(seen_by(entry, None))]
    found, repeats = 0, Counter()
    for message in group.bot_messages:
        for line in message.html.split("\n"):
            if found < len(expected) and line == expected[found]:
                found += 1
            elif line in expected[:found]:
                repeats[message] += 1
    assert found == len(expected), f"{table.id}: the log lacks {expected[found]!r}:\n{group.transcript()}"
    return found, repeats


def repeated_messages(chat):
    """Those that ask for a decision again, or say just what the message before them has said."""
    repeats, first_with = set(), {}
    for message in chat.bot_messages:
        for version in message.history:
            for button in move_buttons(version):
                if first_with.setdefault(token_of(button), message) is not message:
                    repeats.add(message)
    for before, message in pairwise(chat.bot_messages):
        same_text = message.history[0].html in [version.html for version in before.history]
        if same_text or (message.find_button("Join") and before.find_button("Join")):
            repeats.add(message)
    return repeats
