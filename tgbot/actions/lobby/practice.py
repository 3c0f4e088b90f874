"""Practice games: dealing one, and taking a move back."""

from collections.abc import Sequence

from core.computer.levels import Level
from core.moves import Ready, Swap, parse_move
from core.record import replay
from core.rules import MAX_SEATS
from tgbot.actions.actor import Actor, my_tables
from tgbot.actions.lobby.dealing import start_game
from tgbot.actions.lobby.opening import new_table_id
from tgbot.actions.lobby.seating import check_table_count, seat_computer
from tgbot.actions.play import ending, moves, turns
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import ChosenRules, with_rules
from tgbot.model.events import SeatChanged
from tgbot.model.group import Style
from tgbot.model.home import PRACTICE
from tgbot.model.journal import Entry, record_of
from tgbot.model.player import Player
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table, Terms
from tgbot.model.unit_of_work import UnitOfWork

_LOOK_BACK = 5  # ended tables


def running_practice(work: UnitOfWork, actor: Actor) -> Table | None:
    return next((table for table in my_tables(work, actor) if table.home.is_practice), None)


def practise(work: UnitOfWork, actor: Actor, rules: ChosenRules, rivals: Sequence[Level]) -> Table | None:
    """Deal, unless a practice game is running, which is returned."""
    _check_rivals(rivals)
    if (running := running_practice(work, actor)) is None:
        start_practice(work, actor, rules, rivals)
    return running


def is_dealt_as(table: Table, rules: ChosenRules, rivals: Sequence[Level]) -> bool:
    levels = sorted(seat.computer for seat in table.seats if seat.computer)
    return (table.rules, levels) == (rules.rules, sorted(rivals))


def start_practice(
    work: UnitOfWork, actor: Actor, rules: ChosenRules, rivals: Sequence[Level], replacing: str = ""
) -> None:
    """It takes the place of the last one, which has to be named if it is still running."""
    player = actor.player(work)
    _check_rivals(rivals)
    if (running := running_practice(work, actor)) and running.id != replacing:
        raise Refusal("other_practice_game")
    _drop_replaced(work, player)
    for table in work.tables(player.tables):
        if table.home.is_practice:
            ending.close(work, table, "cancelled")
    check_table_count(work, player)
    terms = with_rules(Terms(rules.rules, None), rules)
    table = Table(new_table_id(work), PRACTICE, 1, Style(), terms, work.now, host=player.id)
    table.seats.append(TableSeat(player.id, player.profile))
    for level in rivals:
        seat_computer(work, table, level)
    player.tables.append(table.id)
    work.add(table)
    start_game(work, table)


def can_undo(table: Table, index: int) -> bool:
    seat = table.seats[index]
    return table.home.is_practice and seat.wait is not None and seat.figures.moves > 0


def undo(work: UnitOfWork, actor: Actor, table_id: str, token: str) -> None:
    """Back to before their last move. The journal loses all that followed, so it stays a legal game."""
    table, index = moves.decision(work, actor, table_id, token)
    journal = work.journal(table) if can_undo(table, index) else []
    made = [at for at, entry in enumerate(journal) if entry.seat == index and _is_of_the_play(entry)]
    tapped = [at for at in made if journal[at].by == "tap"]
    if not tapped or table.start is None:
        raise Refusal("nothing_to_undo")
    kept = journal[: tapped[-1]]
    table.position = [table.start, *(position for position, _ in replay(record_of(table.start, kept)))][-1]
    work.cut_journal(table, len(kept))
    table.active, table.warned, table.highlight = work.now, False, None
    for each, seat in enumerate(table.seats):
        own = [at for at, entry in enumerate(kept) if entry.seat == each and entry.move]
        seat.last_move = max(own, default=-1)
        seat.last_own, seat.seen = min(seat.last_own, seat.last_move), min(seat.seen, len(kept))
        seat.figures.moves = sum(_is_of_the_play(kept[at]) for at in own)
        seat.plan, seat.lasting_plan = b"", None
        turns.end_decision(work, table, each)
    work.tell(SeatChanged(table, index))
    turns.advance(work, table)


def _check_rivals(rivals: Sequence[Level]) -> None:
    if not 0 < len(rivals) < MAX_SEATS:
        raise Refusal("too_many_rivals", most=MAX_SEATS - 1)


def _is_of_the_play(entry: Entry) -> bool:
    return bool(entry.move) and not isinstance(parse_move(entry.move), Swap | Ready)


def _drop_replaced(work: UnitOfWork, player: Player) -> None:
    """A replaced game is kept only so that its message can say so, which it has done by the next deal."""
    latest = sorted(player.past_tables, key=player.past_tables.__getitem__)[-_LOOK_BACK:]
    kept = {table.id: table for table in work.tables(latest)}
    for table_id in latest:
        table = kept.get(table_id)
        if table and table.home.is_practice and table.stage == "closed":
            work.delete(table)
        elif table:
            continue
        del player.past_tables[table_id]
