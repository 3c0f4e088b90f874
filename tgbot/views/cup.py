"""A cup as anyone in its group may see it. It holds no cards, and is safe to send as JSON."""

from typing import NamedTuple

from tgbot.actions.cup.standings import ranking, scores, totals
from tgbot.model.cup import Cup, CupList, CupStage
from tgbot.model.table import Terms
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.names import tell_apart
from tgbot.views.league import people_of

CUPS_A_PAGE = 6


class CupRow(NamedTuple):
    place: int  # equal points share one until the end, when ties are broken
    user: int | None
    name: str  # plain text; empty for someone who asked to be forgotten
    points: int
    rounds: list[int | None]  # their points in each so far; None where they have no result
    is_playing: bool
    is_out: bool
    reachable: bool


class CupView(NamedTuple):
    id: str
    name: str
    stage: CupStage
    terms: Terms
    host: int | None
    length: int  # in rounds
    round_length: int  # seconds
    round: int  # the one dealt last; 0 before the first
    ends: float | None  # its deadline, while people are playing it
    is_out_of_time: bool  # the stand-ins are finishing it
    can_enter: bool
    rows: list[CupRow]  # the best first; during sign-up, as they came
    active: float  # for a cup that is over, when it ended
    now: float

    def row_of(self, user: int | None) -> CupRow | None:
        return next((row for row in self.rows if user is not None and row.user == user), None)


class CupsPage(NamedTuple):
    cups: list[CupView]  # finished ones, the newest first
    offset: int
    total: int


def cup_view(work: UnitOfWork, cup: Cup) -> CupView:
    profiles = {player.id: player.profile for player in work.players(cup.users)}
    names = dict(zip(profiles, tell_apart(list(people_of(work, profiles, cup.group).values())), strict=True))
    latest = cup.rounds[-1] if cup.stage == "playing" and cup.running_tables else None
    playing = {each for match in (latest.running if latest else ()) for each in match.entrants}
    by_round, points, rows = scores(cup), totals(cup), []
    order = [
        each for each in ranking(cup) if cup.entrants[each].user or set(by_round[each]).difference([None])
    ]
    for place, index in enumerate(order, 1):
        entrant, user = cup.entrants[index], cup.entrants[index].user or 0
        rows.append(
            CupRow(
                place if cup.stage == "finished" else 1 + sum(other > points[index] for other in points),
                entrant.user,
                names.get(user, ""),
                points[index],
                by_round[index],
                index in playing,
                entrant.is_out,
                user in profiles and profiles[user].reachable,
            )
        )
    is_out_of_time = latest is not None and latest.is_out_of_time
    return CupView(
        cup.id,
        cup.name,
        cup.stage,
        cup.terms,
        cup.host,
        cup.length,
        cup.round_length,
        len(cup.rounds),
        latest.ends if latest and not is_out_of_time else None,
        is_out_of_time,
        cup.has_rounds_to_deal,
        rows,
        cup.active,
        work.now,
    )


def finished_cups(work: UnitOfWork, owner: int, offset: int = 0, most: int = CUPS_A_PAGE) -> CupsPage:
    """Of a person, or of a group by its first id."""
    ids = [each for cups in work.get_many(CupList, [owner]) for each in reversed(cups.finished)]
    offset = offset if 0 <= offset < len(ids) else 0
    cups = work.get_many(Cup, ids[offset : offset + most])
    work.players(user for cup in cups for user in cup.users)  # in one fetch
    return CupsPage([cup_view(work, cup) for cup in cups], offset, len(ids))
