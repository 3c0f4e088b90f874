"""Keeping a finished game's result, and counting it for its players."""

from itertools import combinations

from core.cards import in_order
from core.view import view
from tgbot.actions.league import standings
from tgbot.actions.league.documents import append_all, open_all
from tgbot.actions.league.places import losers, shared_places
from tgbot.model.career import Career, Rivalry, rivalry_id
from tgbot.model.league import league_id
from tgbot.model.result import Finisher, Result
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork


def keep_result(work: UnitOfWork, table: Table) -> None:
    """Runs in the commit of the last move, so a game is counted exactly once."""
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
        table.rules_name,
    )
    work.add(result)
    players = work.players(result.users)
    careers = _open_careers(work, [player.id for player in players], table.id)
    append_all(work, [(career.history, career.results, result.id) for career in careers])
    for career in careers:
        career.results += 1
        if result.league is not None and result.counts:
            career.leagues = [*(other for other in career.leagues if other != result.league), result.league]
    if result.counts:
        seats = {seat.user: seat for seat in result.seats}
        for player in players:
            standings.count_in(player.tally, seats[player.id])
        _count_rivalries(work, careers, seats)
    if group:
        scores = standings.count_game(work, group, result)
        for seat in table.seats:
            seat.figures.score = scores.get(seat.user or 0)
        group.games, group.last_game = group.games + 1, table.id


def _open_careers(work: UnitOfWork, users: list[int], table_id: str) -> list[Career]:
    careers = open_all(work, map(Career, users))
    for number, career in enumerate(careers):
        # Not random: keys are made from it, and the command runs again until it has read all its keys.
        career.token = career.token or f"{table_id}{number}"
    return careers


def _finishers(table: Table) -> list[Finisher]:
    game = view(table.game)
    people = [index for index, seat in enumerate(table.seats) if not seat.computer]
    places, last = shared_places(game), losers(game, people)
    finishers = []
    for index, seat in enumerate(table.seats):
        figures = seat.figures
        scores = index in people and not figures.by_stand_in
        finishers.append(
            Finisher(
                places[index],
                seat.user,
                seat.computer,
                left=index in people and index in game.resigned,
                last=index in last,
                by_stand_in=index in people and figures.by_stand_in,
                points=sum(places[other] > places[index] for other in people) if scores else 0,
                cards=in_order(b"".join(table.game.seats[index])),
                biggest_pickup=seat.biggest_pickup,
                biggest_burn=figures.biggest_burn,
                lucky_flip=figures.lucky_flip,
                waited=figures.waited,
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
