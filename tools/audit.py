"""Holding what people tapped and saw against what was stored."""

from collections import Counter
from itertools import pairwise

from core.record import read_record, replay
from tgbot.model.league.career import Career
from tgbot.model.league.result import Result
from tgbot.model.league.standings import League, Member, member_id
from tgbot.sandbox.tapper import move_buttons
from tgbot.views.table_view import seen_by, table_view
from tgbot.wording.story import Narrator
from tools.party import TAKE_OVER, token_of


def check_moves(party, table, journal):
    for index, seat in enumerate(table.seats):
        since = max((each.place for each in table.takeovers if each.seat == index), default=0)
        mine = (entry for entry in journal[since:] if entry.seat == index)
        stored = [entry.move for entry in mine if entry.move and entry.by == "tap"]
        assert stored == list(party.decisions[seat.user].values()), f"{table.id}: seat {index}'s moves differ"
    asked = {user for user, decisions in party.decisions.items() if decisions}
    assert asked <= set(table.users), f"{table.id}: someone without a seat was shown cards"
    assert not any(entry.by in ("timeout", "autopilot") for entry in journal), f"{table.id}: nobody was asked"
    accepted = Counter(tap.data for tap in party.taps if tap.answer and not tap.answer.text)
    assert max(accepted.values(), default=1) == 1, f"{table.id}: a move was acknowledged twice"
    return len(accepted)


def check_counted_once(party, table, work):
    """Everyone here has played this one game, so each count is 1 or 0."""
    result = work.get(Result, table.id)
    assert sorted([*result.users, *result.substitutes]) == sorted(table.users), f"{table.id}: wrong players"
    for person in party.people:
        career, counts = work.get(Career, person.id), result.counts and person.id in result.users
        assert (career.results if career else 0) == (person.id in table.users), f"{table.id}: wrong history"
        assert work.player(person.id).tally.games == counts, f"{table.id}: wrong statistics"
        assert not work.player(person.id).tables, f"{table.id}: somebody is still seated"
        if party.group:
            member = work.get(Member, member_id(result.league, person.id))
            games = [member.tally.games, *(row.games for row in member.seasons.values())] if member else []
            assert games == ([1, 1] if counts else []), f"{table.id}: wrong standings"
    if party.group:
        counts = work.group(party.group.id).games, work.get(League, result.league).results
        assert counts == (1, 1), f"{table.id}: the league counts it {counts} times"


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


def sent_to(chat):
    """Deleted messages too."""
    return [message for message in chat.all_messages if message.from_bot]


def left_behind(chat):
    """After the game: messages that still offer a move or a seat, as the bot never learnt their ids."""
    return [each for each in chat.bot_messages if move_buttons(each) or each.find_button(TAKE_OVER)]


def repeated_messages(chat):
    """Those that ask for a decision again, or say just what the message before them has said."""
    repeats, first_with = set(), {}
    for message in sent_to(chat):
        for version in message.history:
            for button in move_buttons(version):
                if first_with.setdefault(token_of(button), message) is not message:
                    repeats.add(message)
    for before, message in pairwise(sent_to(chat)):
        same_text = message.history[0].html in [version.html for version in before.history]
        if same_text or (message.find_button("Deal") and before.find_button("Deal")):
            repeats.add(message)
    return repeats
