"""Keeping a finished game's result, and counting it for its players."""

from itertools import combinations

from core.cards import in_order
from core.view import view
from tgbot.actions.league import standings
from tgbot.actions.league.documents import append_all, open_all
from tgbot.actions.league.places import losers, shared_places
from tgbot.model.events import (
    GameFinished,
)
from tgbot.model.league.career import Career, Rivalry, rivalry_id
from tgbot.model.league.result import Finisher, Result
from tgbot.model.league.standings import league_id
from tgbot.model.table import Table
from tgbot.model.takeover import Takeover
from tgbot.model.unit_of_work import UnitOfWork, on


@on(GameFinished)
def _keep_result(work: UnitOfWork, finished: GameFinished) -> None:
    table = finished.table
    if not table.home.has_result:
        return
    group = next(iter(work.groups([table.home.chat] if table.home.has_log else [])), None)
    result = Result(
        table.id,
        league_id(group) if group else None,
        round(table.dealt or work.now),
        round(work.now),
        table.rules,
        sum(seat.figures.moves for seat in table.seats),
        _finishers(table),
        table.terms.rules_name,
    )
    work.add(result)
    players = work.players(result.users)
    substitutes = [player.id for player in work.players(result.substitutes)]
    everyone = _open_careers(work, [*(player.id for player in players), *substitutes], table.id)
    append_all(work, [(career.history, career.results, result.id) for career in everyone])
    for career in everyone:
        career.results += 1
    careers = [career for career in everyone if career.id not in substitutes]
    for career in careers:
        if result.league is not None and result.counts:
            career.leagues = [*(other for other in career.leagues if other != result.league), result.league]
    if result.counts:
        seats = {seat.user: seat for seat in result.seats}
        for player in players:
            standings.count_in(player.tally, seats[player.id])
        _count_rivalries(work, careers, seats)
    if group:
        scores = standings.count_game(work, group, result)
        for seat, finisher in zip(table.seats, result.seats, strict=True):
            seat.figures.score = scores.get(finisher.user or 0)
        group.games, group.last_game = group.games + 1, table.id


def _open_careers(work: UnitOfWork, users: list[int], table_id: str) -> list[Career]:
    careers = open_all(work, map(Career, users))
    for number, career in enumerate(careers):
        # Not random: keys are made from it, and the command runs again until it has read all its keys.
        career.token = career.token or f"{table_id}{number}"
    return careers


def _holders(table: Table, index: int) -> list[Takeover]:
    """All who have held the seat, from the deal on."""
    seat = table.seats[index]
    earlier = [each for each in table.takeovers if each.seat == index]
    return [*earlier, Takeover(index, seat.user, computer=seat.computer)]


def _finishers(table: Table) -> list[Finisher]:
    """A seat counts for whoever was dealt in, so that a takeover neither wins points nor dodges a loss."""
    holders = [_holders(table, index) for index in range(len(table.seats))]
    game = view(table.game)
    people = [index for index, held in enumerate(holders) if not held[0].computer]
    places, last = shared_places(game), losers(game, people)
    finishers = []
    for index, seat in enumerate(table.seats):
        figures, (starter, *substitutes) = seat.figures, holders[index]
        scores = index in people and not figures.by_stand_in
        finishers.append(
            Finisher(
                places[index],
                starter.user,
                starter.computer,
                left=index in people and index in game.resigned,
                last=index in last,
                by_stand_in=index in people and figures.by_stand_in,
                points=sum(places[other] > places[index] for other in people) if scores else 0,
                cards=in_order(b"".join(table.game.seats[index])),
                biggest_pickup=seat.biggest_pickup,
                biggest_burn=figures.biggest_burn,
                lucky_flip=figures.lucky_flip,
                waited=figures.waited,
                substitutes=tuple(each.user for each in substitutes),
            )
        )
    return finishers


def _count_rivalries(work: UnitOfWork, careers: list[Career], seats: dict[int | None, Finisher]) -> None:
    pairs = {rivalry_id(*pair): pair for pair in combinations(careers, 2)}
    additions = []
    for rivalry in open_all(work, map(Rivalry, pairs)):
        one, other = pairs[rivalry.id]
        for me, rival in ((one, other), (other, one)):
            if not rivalry.games:
                additions.append((me.rivals, me.rivalries, rivalry.id))
                me.rivalries += 1
            is_ahead = seats[me.id].place < seats[rival.id].place and not seats[me.id].by_stand_in
            rivalry.ahead[me.id] = rivalry.ahead.get(me.id, 0) + is_ahead
        rivalry.games += 1
    append_all(work, additions)
