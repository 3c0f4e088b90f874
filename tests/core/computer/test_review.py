import pickle
from random import Random

import pytest

from core.computer.match import play_match
from core.computer.review import goal, recheck, review, view_before
from core.moves import parse_move
from core.presets import PRESETS
from core.record import Record
from tests.core.notation import position
from tests.core.random_play import house_rules, redealt

QUICK = 8000


def game(start, *moves):
    return Record(start, tuple((int(move[0]), parse_move(move[2:])) for move in moves))


# The king blocks the 9 and wins. The 5 lets the 9 go out.
BLUNDER = game(position("5h Kh Ah", "/ 9h", pile="4h"), "0 play 5", "1 play 9")


def test_it_finds_a_move_that_let_the_next_player_out():
    (finding,) = review(BLUNDER, 0, effort=QUICK)
    assert (finding.move_index, str(finding.played)) == (0, "play 5")
    assert str(finding.better) in ("play K", "play A")
    assert finding.played_chance == 0
    assert finding.better_chance > 0.3
    assert view_before(BLUNDER, finding.move_index).hand == BLUNDER.start.seats[0].hand


def test_a_longer_search_repeats_the_comparison():
    (finding,) = review(BLUNDER, 0, effort=QUICK)
    again = recheck(BLUNDER, finding, seed=1, deals=200)
    assert (again[:3], again.deals) == (finding[:3], 200)
    assert again.better_chance == pytest.approx(finding.better_chance, abs=0.2)


def test_the_best_move_a_forced_one_and_a_skipped_one_get_no_flag():
    assert review(game(position("5h Kh", "/ 9h", pile="4h"), "0 play K"), 0, effort=QUICK) == []
    assert review(BLUNDER, 1, effort=QUICK) == []
    assert review(BLUNDER, 0, skip={0}, effort=QUICK) == []


def test_it_does_not_blame_a_player_for_a_card_that_they_could_not_see():
    start, random = position("5h Kh Ah", "9h", "4d 6d // Qs", pile="4h", stock=""), Random(1)
    others = [redealt(start, random, viewer=0) for _ in range(3)]
    assert any(other.seats[1] != start.seats[1] for other in others)
    reviews = [review(game(at, "0 play 5"), 0, effort=30_000) for at in (start, *others)]
    assert reviews[0]
    assert all(found == reviews[0] for found in reviews)


def test_it_can_run_in_another_process():
    function, record = pickle.loads(pickle.dumps((review, BLUNDER)))
    findings = function(record, 0, 3, effort=QUICK)
    assert pickle.loads(pickle.dumps(findings)) == review(BLUNDER, 0, 3, effort=QUICK) != []


def test_findings_come_in_the_order_of_the_game_and_are_few(monkeypatch):
    start = position("2h 2d", "4h 4d 4s 5h 5d 6h 6d 7h 7d 8h 9h Jh", rules="classic", pile="4c", turn=0)
    moves = ["0 play 2", "1 play 9", "0 pickup", "1 play J", "0 pickup", "1 play 8", "0 pickup"]
    moves += ["1 play 77", "0 pickup", "1 play 66", "0 pickup", "1 play 55", "0 pickup"]
    indexes = [finding.move_index for finding in review(game(start, *moves), 0, effort=60_000)]
    assert len(indexes) in (2, 3)
    assert indexes == sorted(set(indexes))
    monkeypatch.setattr("core.computer.review.MOST_FINDINGS", 1)
    assert len(review(game(start, *moves), 0, effort=60_000)) == 1


def test_it_reviews_games_under_any_rules_and_offers_only_legal_moves():
    random, findings = Random(2), 0
    for players in 2, 2, 3, 5:
        record, _ = play_match(house_rules(random), ["easy"] * players, 0, 0)
        late = range(len(record.moves) - 12)
        for finding in review(record, record.moves[-2][0], skip=late, effort=20_000):
            assert finding.better in view_before(record, finding.move_index).legal
            assert finding.played == record.moves[finding.move_index][1]
            findings += 1
    assert findings


def test_the_chances_are_of_winning_unless_play_goes_on_for_the_last_place():
    def aim(preset, players):
        return goal(play_match(PRESETS[preset], ["easy"] * players, 0, 0).record)

    assert [aim("sevens", 3), aim("fives", 2), aim("fives", 3)] == ["win", "win", "not_last"]


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_missing_seat_is_refused(seat):
    with pytest.raises(ValueError, match="seats are 0 to 1"):
        review(BLUNDER, seat)
