"""The words and buttons around the cards, from views."""

import regex

from core.cards import RANK_LETTERS, RANKS, ranks_of
from core.computer.lowest import next_swap
from core.moves import parse_move
from core.rules import Power, Rules
from core.view import View
from tgbot.actions import talk
from tgbot.actions.lobby.dealing import not_here
from tgbot.actions.play import planning
from tgbot.app.choices import choices_of
from tgbot.app.protocol import (
    Button,
    Clock,
    Person,
    Press,
    Replay,
    Section,
    Sheet,
    Table,
)
from tgbot.app.results import result_buttons, result_of
from tgbot.app.steps import fanned, is_swapping, plain, written
from tgbot.app.visitors import Reader
from tgbot.model.league.review import Review
from tgbot.model.seat import Plan
from tgbot.model.table import Table as Stored
from tgbot.model.unit_of_work import TOKEN_LENGTH
from tgbot.views.moments import Moment, Seen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.plans import plan_in_full, plan_line, prompt_note, step
from tgbot.wording.table_text import move_label
from tgbot.wording.text import lines
from tgbot.wording.times import plain_moment

# A card has room for one sign, and that is for the power that changes the most.
_SIGNS: tuple[Power, ...] = (
    "burn",
    "attack",
    "reverse",
    "skip",
    "lower",
    "invisible",
    "reset",
    "again",
    "wild",
)
_INITIAL = regex.compile(r"(?=[\w\p{Extended_Pictographic}])\X")


def table_frame(reader: Reader, table: TableView, labels: Labels, onward: list[Button]) -> Table:
    """Without its board, which is for the caller to add. `onward` is for when it has nothing to ask."""
    _, me = labels.language, _seat_of(table)
    # The rest of a token counts the journal, and so the swaps that others have made.
    token = table.me.token[:TOKEN_LENGTH] if table.seat else ""
    is_playing, is_over = table.stage == "playing" and me is not None, table.stage == "finished"
    return Table(
        id=table.id,
        title=labels.plain_title,
        me=me,
        people=_people(table, labels),
        powers=_signs(table.rules),
        board=None,
        status=status_of(table, labels),
        note=_note(_, table) if is_playing else "",
        clocks=_clocks(table),
        token=token,
        choices=list(choices_of(_, table, token)) if is_playing and not table.paused else [],
        buttons=result_buttons(reader, table, onward) if is_over else _buttons(_, table, token, onward),
        menu=_menu(_, table),
        reactions=_reactions(table) if is_playing else [],
        longest_remark=talk.LONGEST_REMARK if is_playing and table.has_talk else 0,
        result=result_of(reader, table, labels) if is_over else None,
    )


def status_of(table: TableView, labels: Labels) -> str:
    _ = labels.language
    if table.stage == "lobby":
        if (time := table.lobby.deal_at) is None:
            return _("Waiting for the deal")
        zone = table.seat.profile.zone if table.seat else None
        return _("The deal is at {time}", time=plain_moment(_, time, table.now, zone))
    if table.stage != "playing":
        return _("That game is over.")
    game = table.view
    if table.paused:
        return _("The game is paused until someone is back.")
    if game.turn is None:
        if is_swapping(game):
            return _("Your turn")
        swapping = (index for index, seat in enumerate(game.seats) if seat.size and index not in game.ready)
        return _("Still swapping: {names}", names=", ".join(labels.plain_names[each] for each in swapping))
    if game.turn == game.me:
        return _("Your turn")
    return _("Waiting for {name}", name=labels.plain_names[game.turn])


def _seat_of(table: TableView) -> int | None:
    return table.game.me if table.game else None


def is_asked(table: TableView) -> bool:
    return any(each.seat == _seat_of(table) for each in table.awaited)


def _people(table: TableView, labels: Labels) -> list[Person]:
    def person(name: str, absence: str) -> Person:
        face = initial[0].upper() if (initial := _INITIAL.search(name)) else "?"
        return Person(name if face.isalnum() else name.removeprefix(f"{face} "), face, absence)

    absences = ("🏖" if seat.away else "💤" if seat.absent else "" for seat in table.seats)
    return list(map(person, labels.plain_names, absences))


def _signs(rules: Rules) -> dict[str, str]:
    special = (rank for rank in RANKS if rules.powers[rank])
    return {RANK_LETTERS[rank]: min(rules.powers[rank], key=_SIGNS.index) for rank in special}


def _clocks(table: TableView) -> list[Clock]:
    """A move that is about to be made for somebody gets a clock like any other, or it would show."""
    if table.stage != "playing" or table.paused:
        return []
    clocks = {each.seat: each.until for each in table.awaited}
    if (turn := table.view.turn) is not None and turn not in clocks:
        clocks[turn] = table.now + table.clock if table.clock and not table.seats[turn].computer else None
    return [Clock(seat, until, table.clock) for seat, until in clocks.items()]


def _note(_: Language, table: TableView) -> str:
    if table.seats[table.view.me or 0].absent and not table.paused:
        return _("The stand-in plays for you.")
    return plain(prompt_note(_, table) if is_asked(table) else plan_line(_, table))


def _buttons(_: Language, table: TableView, token: str, onward: list[Button]) -> list[Button]:
    me = _seat_of(table)
    if table.stage != "playing" or me is None or not table.view.seats[me].size:
        return onward
    if table.paused or table.seats[me].absent:
        return [Button(_("I am back"), Press("back", table.id), "primary")]
    if is_swapping(table.view):
        best = Button(_("✨ Best cards up"), Press("best", table.id, token))
        return [best] if next_swap(table.view) else []
    if is_asked(table):
        undo = [Button(_("↩️ Undo"), Press("undo", table.id, token))] * table.me.can_undo
        return undo + [Button(_("💡 Hint"), Press("hint", table.id, token))] * table.me.has_hints
    return [Button(_("⏹ Stop"), Press("plan", table.id, "stop"))] * table.me.has_plan + onward


def lobby_buttons(reader: Reader, table: Stored) -> list[Button]:
    _, user, roll_call = reader.language, reader.actor.user, table.lobby.roll_call
    if table.seat_of(user) is None:
        return []
    if roll_call == "made" and user in not_here(table, reader.work.now):
        return [Button(_("I am here"), Press("here", table.id), "primary")]
    can_deal = len(table.seats) > 1 and roll_call != "to_come"
    return [Button(_("Deal"), Press("deal", table.id), "primary")] * can_deal


def _menu(_: Language, table: TableView) -> list[Button]:
    me = _seat_of(table)
    is_in = table.stage == "playing" and me is not None and table.view.seats[me].size > 0
    offered = [
        (is_in and table.me.may_plan, _("⏩ Play for me"), "plan"),
        (table.game, _("Cards seen"), "cards"),
        (True, _("Rules"), "rules"),
        (table.home.cup, _("🏆 Standings"), "cup"),
        (is_in, _("Leave…"), "leave"),
    ]
    return [Button(label, Press(name, table.id)) for applies, label, name in offered if applies]


def _reactions(table: TableView) -> list[Button]:
    if (highlight := table.highlight) is None:
        return []
    offered = talk.REACTIONS[highlight.kind, highlight.seat == table.view.me]
    return [Button(each, Press("react", table.id, each)) for each in offered]


def replay_frame(table: TableView, labels: Labels, review: Review | None) -> Replay:
    """Without its steps, which are for the caller to add."""
    _, me, status, buttons = labels.language, _seat_of(table), "", []
    if me is not None and (review is None or review.stage == "failed"):
        buttons = [Button(_("Review my game"), Press("review", table.id))]
    elif review and review.stage == "working":
        status = _("I am looking again at each of your choices…")
    elif review and not review.slips:
        status = _("Nothing stands out: I found no play that was clearly better than yours.")
    return Replay(
        table.id, labels.plain_title, me, _people(table, labels), _signs(table.rules), [], status, buttons
    )


def cards_sheet(labels: Labels, game: View, seen: Seen) -> Sheet:
    _ = labels.language
    heaps = [(_("Pile"), written(game.pile[::-1])), (_("Burned"), fanned(seen.burned))]
    heaps += [
        (_("{name} picked up", name=labels.plain_names[seat]), fanned(cards))
        for seat, cards in sorted(seen.picked_up.items())
        if seat != game.me
    ]
    sections = [Section(title, cards=cards) for title, cards in heaps if cards]
    return Sheet(_("Cards seen"), sections or [Section(lines=[_("Pile empty")])])


def review_mark(_: Language, review: Review | None, moment: Moment) -> str:
    """What the review says of the move that follows this moment."""
    for slip in review.slips if review and moment.after is not moment.before else ():
        if slip.index == moment.moves:
            better = _("Better: {move}", move=move_label(_, moment.after.game, parse_move(slip.better)))
            return lines(better, _(slip.reason.text, **slip.reason.values) if slip.reason else "")
    return ""


def plan_sheet(_: Language, table: TableView, plan: Plan) -> Sheet:
    """Its buttons depend on the cards alone, so no tap moves one."""
    game = table.view
    plan = planning.with_new_ranks(game, plan)
    order = planning.as_played(game, plan)

    def key(label: str, value: str, is_chosen: bool = False) -> Button:
        return Button(label, Press("plan", table.id, value), "chosen" if is_chosen else "plain", stays=True)

    held = sorted(planning.held_ranks(game), key=lambda rank: rank not in ranks_of(game.hand))
    ranks = [key(step(game, rank), RANK_LETTERS[rank], rank in order[: plan.chosen]) for rank in held]
    keeps = table.me.profile.keeps_plan
    habits = [
        key(_("At once"), "once" if plan.waits else "wait", not plan.waits),
        key(_("In all my games"), "drop" if keeps else "keep", keeps),
    ]
    stop = Button(_("⏹ Stop"), Press("plan", table.id, "stop"))
    return Sheet(
        _("⏩ Play for me"),
        [
            Section(lines=plain(plan_in_full(_, table, plan)).splitlines()),
            Section(_("Tap the cards in the order you want."), buttons=[*ranks, key(_("↩ Undo"), "undo")]),
            Section(buttons=[stop] if table.live else [*habits, stop]),
        ],
    )
