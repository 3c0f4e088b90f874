"""A person's one attempt at a date's deal, from its table to its score."""

from datetime import date

from msgspec.structs import replace

from core.daily import PLAYER, RIVALS, RULES, is_a_turn, shuffled
from core.moves import parse_move
from tgbot.actions.actor import Actor
from tgbot.actions.daily.deals import date_in, keyed_hash, open_days, wait_for
from tgbot.actions.lobby.opening import new_table_id
from tgbot.actions.play import ending
from tgbot.actions.play.turns import advance, announce
from tgbot.actions.refusal import Refusal
from tgbot.actions.timers import when_due
from tgbot.actions.timing.clock import is_due
from tgbot.model.daily import (
    ONE_DAY,
    Attempt,
    AttemptBegun,
    AttemptFinished,
    DailyPlayer,
    DayScore,
    Deal,
    DealChosen,
    SpentAttempt,
    attempt_id,
    closes_at,
)
from tgbot.model.events import GameFinished, PlayerForgotten
from tgbot.model.group import Style
from tgbot.model.home import Home
from tgbot.model.limits import DAILY_KEPT_FOR, DAY
from tgbot.model.player import Player, Profile
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork, on

_SCORES_KEPT = 35 * ONE_DAY


def today_for(work: UnitOfWork, player: Player) -> date:
    return date_in(player.profile.zone, work.now)


def todays_attempt(work: UnitOfWork, player: Player) -> Attempt | None:
    return work.get(Attempt, attempt_id(today_for(work, player), player.id))


def play_today(work: UnitOfWork, actor: Actor) -> Attempt | None:
    """Their attempt at today's deal, which is dealt now unless they have begun it.

    None if its cards are still being chosen. They are then dealt in a moment, without asking again.
    """
    player = actor.player(work)
    if attempt := todays_attempt(work, player):
        return attempt
    day = today_for(work, player)
    if work.get(SpentAttempt, keyed_hash(work, attempt_id(day, player.id))):
        raise Refusal("daily_spent")
    deal = work.get_or_add(Deal(str(day)))
    if not deal.seed:
        wait_for(work, deal, player.id)
        return None
    return _begin(work, player, deal)


@on(DealChosen)
def _deal_to_those_waiting(work: UnitOfWork, chosen: DealChosen) -> None:
    for player in work.players(chosen.users):
        _begin(work, player, chosen.deal)


def _begin(work: UnitOfWork, player: Player, deal: Deal) -> Attempt:
    work.add(table := _table_for(work, player, deal))
    work.add(attempt := Attempt(attempt_id(deal.day, player.id), table.id))
    player.tables.append(table.id)
    announce(work, table, "dealt")
    advance(work, table)
    work.tell(AttemptBegun(player.id))
    return attempt


def _table_for(work: UnitOfWork, player: Player, deal: Deal) -> Table:
    home, terms = Home("daily", day=deal.id), Terms(RULES, None)
    table = Table(new_table_id(work), home, 1, Style(), terms, work.now, host=player.id)
    table.seats = [TableSeat(None, Profile(reachable=True), level, work.token()) for level in RIVALS]
    table.seats.insert(PLAYER, TableSeat(player.id, player.profile, token=work.token()))
    table.start = table.position = shuffled(deal.seed)
    table.stage, table.dealt = "playing", work.now
    return table


def _attempt_at(work: UnitOfWork, table: Table) -> Attempt | None:
    if not table.home.is_daily or (user := table.seats[PLAYER].user) is None:
        return None
    return work.get(Attempt, attempt_id(date.fromisoformat(table.home.day), user))


@on(GameFinished)
def _score(work: UnitOfWork, finished: GameFinished) -> None:
    table = finished.table
    if attempt := _attempt_at(work, table):
        attempt.is_finished = True
        mine = work.get_or_add(DailyPlayer(table.users[0]))
        played = (entry.move for entry in work.journal(table) if entry.move and entry.seat == PLAYER)
        turns = sum(is_a_turn(parse_move(move)) for move in played)
        score = DayScore(turns, table.game.seats[PLAYER].size, PLAYER in table.game.resigned)
        _keep_score(mine, attempt.day, score)
        for deal in work.get_many(Deal, [table.home.day]):
            if deal.par is None:
                wait_for(work, deal, mine.id)
        work.tell(AttemptFinished(mine.id, attempt.day))


def _keep_score(mine: DailyPlayer, day: date, score: DayScore) -> None:
    """Yesterday's deal may be finished after today's, so the streak is counted on from it."""
    scores = mine.scores = {each: kept for each, kept in mine.scores.items() if day - each < _SCORES_KEPT}
    scores[day] = score
    while day in scores and not scores[day].gave_up:
        before = scores.get(day - ONE_DAY)
        scores[day] = replace(scores[day], streak=1 + (before.streak if before else 0))
        day += ONE_DAY


@when_due(Attempt)
def _close(work: UnitOfWork, attempt: Attempt) -> None:
    if is_due(attempt.due_at(), work.now):
        work.delete(attempt)
        if (table := work.table(attempt.table)) and table.is_open:
            ending.close(work, table, "abandoned")


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    user, still_open = forgotten.player.id, open_days(work.now)
    days = [still_open[-1] - back * ONE_DAY for back in range(DAILY_KEPT_FOR // DAY + 2)]
    for attempt in work.get_many(Attempt, [attempt_id(day, user) for day in days]):
        work.delete(attempt)
        if attempt.day in still_open:
            work.add(SpentAttempt(keyed_hash(work, attempt.id), closes_at(attempt.day)))
    for deal in work.get_many(Deal, map(str, still_open)):
        deal.waiting = [other for other in deal.waiting if other != user]
    for mine in work.get_many(DailyPlayer, [user]):
        work.delete(mine)
    for table in forgotten.tables:
        if table.home.is_daily:
            work.delete(table)
