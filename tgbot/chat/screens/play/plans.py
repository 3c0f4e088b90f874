"""Play for me: its buttons, and the page with its order."""

from math import ceil

from core.cards import RANK_LETTERS, ranks_of
from tgbot.actions.play import planning
from tgbot.chat.buttons.play import ClearPlan, InMenu, PlayForMe, PutNext
from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.model.seat import Plan
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.plans import plan_in_full, step
from tgbot.wording.text import bold, paragraphs

_PLACES = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭"
_MOST_IN_A_ROW = 4


def plan_buttons(_: Language, table: TableView) -> list[Button]:
    if not planning.held_ranks(table.view):
        return []
    if table.me.lasting_plan:
        order = Button(_("⏩ Order"), PlayForMe(table.id, "order").data)
        return [order, Button(_("⏹ Stop"), ClearPlan(table.id).data)]
    start = Button(_("⏩ Play for me"), PlayForMe(table.id, "on").data)
    return stop_button(_, table) or [start] * table.me.may_plan


def stop_button(_: Language, table: TableView) -> list[Button]:
    has_use = table.me.has_plan and planning.held_ranks(table.view)
    return [Button(_("⏹ Stop playing for me"), ClearPlan(table.id).data)] if has_use else []


def order_page(labels: Labels, table: TableView, plan: Plan) -> Screen:
    """The keyboard's shape depends on the cards alone, so no tap moves a button."""
    _, game, keeps = labels.language, table.view, table.me.profile.keeps_plan
    plan = planning.with_new_ranks(game, plan)
    order = planning.as_played(game, plan)
    held = sorted(planning.held_ranks(game), key=lambda rank: rank not in ranks_of(game.hand))
    ranks = [
        Button(
            f"{_PLACES[order.index(rank)] if rank in order else ''} {step(game, rank)}".strip(),
            PutNext(table.id, RANK_LETTERS[rank]).data,
        )
        for rank in held
    ]
    at_once = choice(_("At once"), PlayForMe(table.id, "once" if plan.waits else "wait").data, not plan.waits)
    kept = choice(_("In all my games"), PlayForMe(table.id, "drop" if keeps else "keep").data, keeps)
    keyboard = [
        *rows(ranks, ceil(len(held) / ceil(len(held) / _MOST_IN_A_ROW))),  # so that none is left alone
        [] if table.live else [at_once, kept],
        [
            Button(_("↩️ Undo"), PlayForMe(table.id, "undo").data),
            Button(_("⏹ Stop"), ClearPlan(table.id).data),
            Button(_("Done"), InMenu(table.id, "back").data, "primary"),
        ],
    ]
    text = paragraphs(
        bold(labels.title), plan_in_full(_, table, plan), _("Tap the cards in the order you want.")
    )
    return Screen(text, list(filter(None, keyboard)))
