"""Keeping a finished game's result, and counting it for its players."""

from datetime import datetime, timedelta
from itertools import combinations

from core.cards import in_order
from core.view import view
from tgbot.actions.league import standings
from tgbot.actions.league.documents import append_all, open_all
from tgbot.actions.league.labels import label_seats
from tgbot.actions.league.places import losers, shared_places
from tgbot.model.events import GameFinished
from tgbot.model.group import Group
from tgbot.model.league.career import Career, Rivalry, rivalry_id
from tgbot.model.league.events import LeagueChanged
from tgbot.model.league.result import Finisher, Result
from tgbot.model.league.standings import League
from tgbot.model.table import Table
from tgbot.model.takeover import Takeover
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.timezones.zones import tzinfo_of


@on(GameFinished)
def _keep_result(work: UnitOfWork, finished: GameFinished) -> None:
    table = finished.table
    if not table.home.has_result:
        return
    group = next(iter(work.groups([table.home.chat] if table.home.has_log else [])), None)
    label_seats(work, table)  # which a game that was dealt before there were labels lacks
    result = Result(
        table.id,
        group.first_id if group else None,
        round(table.dealt or work.now),
        round(work.now),
        table.rules,
        sum(seat.figures.moves for seat in table.seats),
        _finishers(table),
        table.terms.rules_name if group else "",
    )
    careers = [career for career in _file(work, group, result) if career.id in result.users]
    if result.counts:
        seats = {seat.user: seat for seat in result.seats}
        for player in work.players(result.users):
            standings.count_in(player.tally, seats[player.id])
        _count_rivalries(work, careers, seats)
    if group is None:
        return
    group.games, group.last_game = group.games + 1, table.id
    # A damaged league is left as it is, so that the game still ends.
    for league in work.get_many(League, [group.first_id]):
        if result.counts:
            for career in careers:
                career.leagues = [*(other for other in career.leagues if other != league.id), league.id]
            scores = standings.count_game(work, group, league, result)
            for seat, finisher in zip(table.seats, result.seats, strict=True):
                seat.figures.score = scores.get(finisher.user or 0)
        work.tell(LeagueChanged(league))


def _file(work: UnitOfWork, group: Group | None, result: Result) -> list[Career]:
    """Store it, and add it to each history. Returns the careers that it is in."""
    work.add(result)
    players = work.players([*result.users, *result.substitutes])
    careers = _open_careers(work, [player.id for player in players], result.id)
    owners: list[Career | League] = [*careers]
    if group:
        standings.carry_over(work, group)
        owners += open_all(work, [League(group.first_id)])
        if zones := sorted((_offset(z, work.now), z) for each in players if (z := each.profile.zone)):
            result.offset, group.zone = zones[len(zones) // 2]
    append_all(work, [(owner.history, owner.results, result.id) for owner in owners])
    for owner in owners:
        owner.results += 1
    return careers


def _offset(zone: str, now: float) -> int:
    return round((datetime.fromtimestamp(now, tzinfo_of(zone)).utcoffset() or timedelta()).total_seconds())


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
            rivalry.ahead[me.id] = rivalry.ahead.get(me.id, 0) + seats[me.id].beats(seats[rival.id])
        rivalry.games += 1
    append_all(work, additions)
