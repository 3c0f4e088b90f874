"""Asking for a review, and keeping its outcome. The search pool does the work in between."""

from collections.abc import Sequence

from core.computer.review import Finding, Goal, has_choices
from tgbot.actions.refusal import Refusal
from tgbot.model.journal import Entry, record_of
from tgbot.model.league.career import Career
from tgbot.model.league.events import ReviewChanged
from tgbot.model.league.review import Review, Slip, review_id
from tgbot.model.limits import DAY, KEPT_FOR
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork

MOST_A_DAY = 10


def ask_for_review(work: UnitOfWork, user: int, table_id: str) -> None:
    table = work.table(table_id)
    if table is None:
        raise Refusal("record_gone")
    seat = table.seat_of(user)
    if seat is None and user in table.former_users:
        raise Refusal("seat_changed_hands")
    if seat is None or table.stage != "finished":
        raise Refusal("not_your_game")
    journal = work.journal(table)
    if not (
        table.start and has_choices(record_of(table.start, journal), seat, not_chosen(table, journal, seat))
    ):
        raise Refusal("nothing_to_review")
    review = work.get(Review, review_id(table.id, seat))
    is_working = review is not None and review.stage == "working"
    if review is None or review.stage == "failed":
        review = Review(review_id(table.id, seat), table.active + KEPT_FOR, work.now)
        _count_against_limits(work, user, review)
        work.add(review)
    work.tell(ReviewChanged(review, user, is_news=not is_working))


def not_chosen(table: Table, journal: Sequence[Entry], seat: int) -> set[int]:
    """The places among the game's moves of those that this seat's holder cannot have tapped."""
    since = max((era for era, each in enumerate(table.takeovers, 1) if each.seat == seat), default=0)
    moves = [entry for entry in journal if entry.move]
    return {index for index, entry in enumerate(moves) if entry.by != "tap" or entry.era < since}


def offer_again(work: UnitOfWork, review: Review) -> None:
    if review.stage == "working":
        review.offered = work.now


def keep_findings(work: UnitOfWork, id_of_review: str, goal: Goal, findings: Sequence[Finding]) -> None:
    if review := _conclude(work, id_of_review):
        review.stage, review.goal = "done", goal
        review.slips = tuple(map(_slip, findings))


def give_up(work: UnitOfWork, id_of_review: str) -> None:
    if review := _conclude(work, id_of_review):
        review.stage = "failed"


def forget_reviews(work: UnitOfWork, career: Career) -> None:
    ids = {each for each, _ in career.reviews}
    for review in work.get_many(Review, ids):
        work.delete(review)


def _slip(found: Finding) -> Slip:
    moves, chances = (str(found.played), str(found.better)), (found.played_chance, found.better_chance)
    return Slip(found.move_index, *moves, *chances, *(found.reason or ("", None)))


def _conclude(work: UnitOfWork, id_of_review: str) -> Review | None:
    """None if another worker has got there first."""
    review = work.get(Review, id_of_review)
    if review is None or review.stage != "working":
        return None
    for table in work.tables([review.table]):
        if user := table.seats[review.seat].user:
            work.tell(ReviewChanged(review, user, is_news=True))
    return review


def _count_against_limits(work: UnitOfWork, user: int, review: Review) -> None:
    career = work.get(Career, user)
    if career is None:
        work.add(career := Career(user))
    if any(
        last.stage == "working" for last in work.get_many(Review, [each for each, _ in career.reviews[-1:]])
    ):
        raise Refusal("review_running")
    if sum(work.now - asked < DAY for _, asked in career.reviews) >= MOST_A_DAY:
        raise Refusal("too_many_reviews", most=MOST_A_DAY)
    kept = [(each, asked) for each, asked in career.reviews if work.now - asked < KEPT_FOR]
    career.reviews = [*kept, (review.id, work.now)]
