"""The flow of a game: make a move, make those that follow by themselves, and ask whoever is next."""

from core.engine import apply
from core.events import Event, Missed, PickedUp, Snapped
from core.legal import legal_moves
from core.moves import Flip, Move, Resign, Swap
from core.position import Position
from core.view import view
from tgbot.actions.play import ending, planning
from tgbot.actions.play.automatic import (
    automatic_move,
    automatic_snap,
    brisk_move,
    may_plan,
    people_in,
    plan_time,
    snap_window_closes,
    suggested_plan,
)
from tgbot.actions.timing import presence
from tgbot.model.events import (
    Announced,
    MoveMade,
    PlayAdvanced,
    SeatChanged,
    TableRestored,
    TurnAsked,
)
from tgbot.model.journal import Announcement, By, Entry
from tgbot.model.limits import MINUTE
from tgbot.model.seat import Wait
from tgbot.model.table import Table
from tgbot.model.unit_of_work import SearchRequest, UnitOfWork

# Automatic moves in one command. A longer chain goes on from a deadline, so that other tables get their turn.
_CHAIN = 40
# After this long without an answer from the search, as after a crash, a quicker player moves instead.
_SEARCH_LIMIT = 10
# Moves that computers may make among themselves once the last person is out.
COMPUTERS_ALONE = 400


def make_move(work: UnitOfWork, table: Table, index: int, move: Move, by: By) -> None:
    """Raises `IllegalMove`. Call `advance` afterwards."""
    before, seat = table.game, table.seats[index]
    table.position, events = apply(before, index, move)
    work.tell(MoveMade(table, index, move, by, before, events, sum(map(_picked_up, events))))
    _carry_plan(table, index, before, is_answer=by == "tap" and before.turn == index)
    seat.last_move = table.journal
    if by == "tap" and not seat.computer:
        seat.last_own = table.journal
        if seat.profile.newcomer and before.turn == index:
            seat.forced_taps += isinstance(move, Flip) or len(legal_moves(before)) == 1
        wake(table)
    work.record(table, Entry(index, str(move), by, events))
    if not isinstance(move, Swap):  # the whole swap is one decision, on one clock
        end_decision(work, table, index)
    for event in events:
        if isinstance(event, Snapped) and table.seats[event.interrupted].wait:
            end_decision(work, table, event.interrupted)
            work.tell(SeatChanged(table, event.interrupted))
    table.active, table.warned = work.now, False
    work.tell(SeatChanged(table, index))
    if isinstance(move, Resign):
        if seat.user == table.host:
            ending.hand_over(work, table)
        _refresh_question(work, table)
    if table.game.phase == "over":
        ending.finish(work, table)


def advance(work: UnitOfWork, table: Table) -> None:
    """Bring the table to where it waits for somebody, and tell everyone concerned."""
    table.resume_at = None
    for _ in range(_CHAIN):
        if table.stage != "playing" or pause_if_deserted(work, table) or not _step(work, table):
            break
    else:
        table.resume_at = work.now
        return
    work.tell(PlayAdvanced(table))


def end_decision(work: UnitOfWork, table: Table, index: int) -> None:
    """The seat's buttons go dead. The new token holds the journal's length, which shows up a rollback."""
    seat = table.seats[index]
    seat.token, seat.wait = f"{work.token()}.{table.journal}", None


def wake(table: Table) -> None:
    """Somebody is back at a table that slept. Call `advance` afterwards."""
    for seat in table.seats:
        seat.slept = False


def announce(
    work: UnitOfWork,
    table: Table,
    announcement: Announcement,
    seat: int | None = None,
    until: float | None = None,
    remark: int | None = None,
) -> None:
    if announcement == "unreachable" and seat is not None:
        announcement = "unreachable_again" if table.seats[seat].mentioned else announcement
        table.seats[seat].mentioned = True
    work.record(table, Entry(seat, announcement=announcement, until=until, remark=remark))
    work.tell(Announced(table, announcement, seat))


def announce_away(work: UnitOfWork, table: Table, index: int) -> None:
    if away := table.away(table.seats[index].profile, work.now):
        announce(work, table, "away_stand_in" if away.stand_in else "away", index, away.until)


def _picked_up(event: Event) -> int:
    if isinstance(event, PickedUp):
        return len(event.pile) + len(event.face_up)
    return len(event.pile) + 1 if isinstance(event, Missed) else 0


def _carry_plan(table: Table, index: int, before: Position, is_answer: bool) -> None:
    """An answer takes in the new ranks that the player saw, and a plan that waits those drawn too."""
    seat, cards = table.seats[index], table.game.seats[index]
    if before.turn == index or not cards.size:
        seat.plan = b""
    if plan := seat.lasting_plan:
        plan = planning.with_new_ranks(view(before, index), plan) if is_answer else plan
        plan = planning.after_move(plan, before.seats[index].hand, cards.hand, cards.up)
        if is_answer and plan.waits:
            plan = planning.with_new_ranks(view(table.game, index), plan)
        seat.lasting_plan = plan if cards.size else None


def _start_kept_plans(work: UnitOfWork, table: Table) -> None:
    for index, seat in enumerate(table.seats):
        is_wanted = seat.profile.keeps_plan and not (table.live or seat.has_plan or seat.plan_stopped)
        if is_wanted and may_plan(table, index):
            seat.lasting_plan = suggested_plan(table, index)
            work.tell(SeatChanged(table, index))


def _refresh_question(work: UnitOfWork, table: Table) -> None:
    """The table has changed under whoever is on turn."""
    if (turn := table.game.turn) is not None:
        if table.seats[turn].computer:
            end_decision(work, table, turn)
        work.tell(SeatChanged(table, turn))


def _step(work: UnitOfWork, table: Table) -> bool:
    """Make one automatic move, or if there is none, see that everyone who has to decide is asked."""
    if _computers_have_had_their_time(table):
        _cut_short(work, table)
        return False
    _start_kept_plans(work, table)
    table.resume_at = snap_window_closes(table, work.now)
    if not table.resume_at and (snap := automatic_snap(table, work.now)):
        make_move(work, table, snap[0], snap[1].move, snap[1].by)
        return True
    delayed = {}
    for index in table.game.to_act:
        automatic = automatic_move(work, table, index)
        if table.resume_at and (automatic or table.seats[index].computer):
            return False
        if automatic and not automatic.delayed:
            make_move(work, table, index, automatic.move, automatic.by)
            return True
        delayed[index] = automatic and automatic.by
    for index, by in delayed.items():
        _ask(work, table, index, by)
    return False


def _computers_have_had_their_time(table: Table) -> bool:
    last = max((seat.last_move for seat in table.seats if not seat.computer), default=0)
    return table.journal - last > COMPUTERS_ALONE and not people_in(table)


def _cut_short(work: UnitOfWork, table: Table) -> None:
    """The computers leave, the one with the most cards first, so that the record stays a legal game."""
    announce(work, table, "cut_short")
    for index in sorted(table.game.still_in, key=lambda each: -table.game.seats[each].size)[:-1]:
        make_move(work, table, index, Resign(), "tap")


def _ask(work: UnitOfWork, table: Table, index: int, unless_answered: By | None) -> None:
    seat, now = table.seats[index], work.now
    offer_only, is_planned = unless_answered == "forced", unless_answered == "plan"
    if seat.computer:
        if seat.wait is None:
            seat.wait = Wait(now, now, started=now, move_at=now + _SEARCH_LIMIT)
            work.searches.append(
                SearchRequest(table.id, seat.token, seat.computer, view(table.game, index), table.journal)
            )
        return
    if seat.wait is None:
        seat.wait = Wait(now, now)
        work.tell(TurnAsked(table, index, can_wait=offer_only and not presence.is_active(work, seat)))
    if offer_only != (seat.wait.move_at is not None):
        seat.wait.move_at = now + work.random.uniform(5, 15) * MINUTE if offer_only else None
        work.tell(SeatChanged(table, index))
    if is_planned != (seat.wait.plan_at is not None):
        seat.wait.plan_at = plan_time(work, table, seat.wait) if is_planned else None
        work.tell(SeatChanged(table, index))
    brisk_at = presence.falls_asleep(work, seat) if is_planned or brisk_move(table, index, now) else None
    if brisk_at != seat.wait.brisk_at:
        seat.wait.brisk_at = brisk_at
        work.tell(SeatChanged(table, index))


def pause_if_deserted(work: UnitOfWork, table: Table) -> bool:
    people = people_in(table)
    seats = [table.seats[index] for index in people]
    deserted = bool(seats) and all(seat.slept or table.is_absent(seat, work.now) for seat in seats)
    table.found_deserted = work.now if deserted else 0
    if table.home.cup:  # the other tables are waiting, so only a live game's sleepers hold it
        deserted = deserted and any(seat.slept for seat in seats) and not table.home.is_out_of_time
    if deserted != table.paused:
        table.paused, table.active, table.warned = deserted, work.now, False
        announce(work, table, "paused" if deserted else "resumed")
        if deserted:
            for seat in table.seats:
                seat.wait = None
        for index in people:
            work.tell(SeatChanged(table, index))
    return deserted


def restored(work: UnitOfWork, table_id: str, *, from_backup: bool = True) -> None:
    """Buttons sent before may belong to moves that the backup lacks, so everyone starts afresh."""
    table = work.table(table_id)
    if table is None or not table.is_open:
        return
    table.active, table.warned = work.now, False
    work.tell(TableRestored(table))
    if table.stage == "playing":
        if from_backup:
            announce(work, table, "restored")
        for index in range(len(table.seats)):
            end_decision(work, table, index)
        advance(work, table)
