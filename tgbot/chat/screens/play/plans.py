"""A plan in words, and the buttons that make one."""

from collections.abc import Iterable
from math import ceil

from core.cards import RANK_LETTERS, Rank, ranks_of, show_rank
from core.view import View
from tgbot.actions.play import planning
from tgbot.chat.buttons.play import AmendPlan, ClearPlan, TakePlan
from tgbot.chat.screen import Button, Keyboard, rows
from tgbot.model.seat import Plan
from tgbot.views.table_view import TableView
from tgbot.wording.language import N_, Language
from tgbot.wording.table_text import several
from tgbot.wording.text import bold, lines

_SHOWN = 4  # ranks, on a button
_PLACES = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭"
_DOUBTS: dict[planning.Doubt, str] = {
    "nothing_fits": N_("⏩ Nothing in your plan fits. It goes on after this move."),
    "new_rank": N_("⏩ A new card may be better than your plan. It goes on after this move."),
    "last_card": N_("⏩ The next player has one card left, so your plan waits. It goes on after this move."),
}


def plan_offer(_: Language, table: TableView) -> tuple[str, Keyboard]:
    """The keyboard's shape depends on the cards alone, so no tap moves a button."""
    game, plan, token = table.view, table.me.lasting_plan, table.me.token
    if not (held := planning.held_ranks(game)):
        return "", []
    order = [rank for rank in plan.order if rank in held] if plan else []

    def rank_button(rank: Rank) -> Button:
        place = f"{_PLACES[order.index(rank)]} " if rank in order else ""
        return Button(place + _step(game, rank), AmendPlan(table.id, token, RANK_LETTERS[rank]).data)

    width = ceil(len(held) / ceil(len(held) / 6)) if held else 1  # so that no button is left alone
    clear = _("✖ Clear the plan") if table.me.has_plan else _("✓ No plan")
    keyboard = [
        [_amend_button(_, table, plan) if plan else _take_button(_, table)],
        *rows([rank_button(rank) for rank in held if len(held) > 1], width),
        [Button(clear, ClearPlan(table.id).data)],
    ]
    return _plan_text(_, table, has_ranks_to_tap=len(held) > 1), keyboard


def why_asked(_: Language, table: TableView) -> str:
    """For a reader on turn."""
    game, plan = table.view, table.me.lasting_plan
    if table.me.plan:
        return _("⏩ Nothing in your plan fits.")
    if plan is None or not planning.held_ranks(game):
        return ""
    doubt = planning.consult(game, plan)
    return _(_DOUBTS[doubt]) if isinstance(doubt, str) else ""


def _take_button(_: Language, table: TableView) -> Button:
    suggested = planning.suggested_order(table.view)
    order = _shortened([_step(table.view, rank) for rank in suggested], " → ")
    data = TakePlan(table.id, table.me.token, "".join(RANK_LETTERS[rank] for rank in suggested)).data
    return Button(_("Plan: {order}", order=order), data, "primary")


def _amend_button(_: Language, table: TableView, plan: Plan) -> Button:
    data = AmendPlan(table.id, table.me.token).data
    if missing := _missing(plan):
        return Button(_("Add to the plan: {cards}", cards=_shortened(missing, ", ")), data, "primary")
    return Button(_("Keep this order"), data, "primary") if plan.new else Button(_("✓ The plan is on"), data)


def _plan_text(_: Language, table: TableView, has_ranks_to_tap: bool) -> str:
    game, plan = table.view, table.me.lasting_plan
    if table.me.plan:
        text = _("⏩ On your next turn I will play {order}.", order=_in_words(_, game, table.me.plan))
        return lines(text, _("If none of these fits, I will ask you."), *_exceptions(_, table))
    if plan is None:
        return lines(
            _("⏩ <b>Plan ahead</b>: turn after turn, I will play the first that fits."),
            _("Take this order, or tap your own:") if has_ranks_to_tap else "",
        )
    missing = ", ".join(_missing(plan))
    held = planning.held_ranks(game)
    if not (order := [rank for rank in plan.order if rank in held]):
        text = _("⏩ You hold no card of your plan, so I will ask you.")
        return lines(text, *_exceptions(_, table))
    return lines(
        _("⏩ Turn after turn I will play {order}.", order=_in_words(_, game, order)),
        _("A rank that you have played keeps its place, should it come back.")
        if order != list(plan.order)
        else "",
        _("New, and not in the plan: {cards}", cards=missing) if missing else "",
        _("I will ask if none fits, a new card may be better, or the next player has one card left."),
        *_exceptions(_, table),
    )


def _exceptions(_: Language, table: TableView) -> list[str]:
    return [
        _("With no choice, I move for you.") if table.asking != "ask" else "",
        _("While you sleep, Brisk makes routine moves without asking.") if table.brisk_for_me else "",
    ]


def _missing(plan: Plan) -> list[str]:
    return [show_rank(rank) for rank in plan.new if rank not in plan.order]


def _in_words(_: Language, game: View, order: Iterable[Rank]) -> str:
    return _(", else ").join(bold(_step(game, rank)) for rank in order)


def _shortened(parts: list[str], between: str) -> str:
    return between.join(parts[:_SHOWN] + ["…"] * (len(parts) > _SHOWN))


def _step(game: View, rank: Rank) -> str:
    """The cards that a plan would play of this rank."""
    if "wild" in game.rules.powers[rank]:
        return show_rank(rank)
    in_hand, face_up = ranks_of(game.hand).count(rank), ranks_of(game.up).count(rank)
    together = game.rules.across_zones and not game.stock and in_hand == len(game.hand)
    return several(rank, in_hand + face_up if together else in_hand or face_up)
