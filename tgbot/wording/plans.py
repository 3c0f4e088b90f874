"""What the bot will play for the reader, in words."""

from collections.abc import Iterable
from math import inf

from core.cards import Rank, ranks_of, show_rank
from core.moves import Flip, Play
from core.view import View
from tgbot.actions.play import planning
from tgbot.actions.play.automatic import routine_play
from tgbot.model.limits import MINUTE
from tgbot.model.seat import Plan
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.table_text import move_label, several
from tgbot.wording.text import bold, lines
from tgbot.wording.times import moment

FACE_UP = "▲"


def plan_line(_: Language, table: TableView) -> str:
    """For a reader who is not being asked."""
    game, plan = table.view, table.me.lasting_plan
    if table.me.plan:
        return _("⏩ Play for me, next turn only: {order}", order=_in_order(game, table.me.plan))
    if plan is None or not planning.held_ranks(game):
        return ""
    if not (order := planning.as_played(game, plan)):
        return _("⏩ Play for me will ask, as all your cards are new to it.")
    new = ", ".join(show_rank(rank) for rank in plan.new if rank not in order)
    return lines(
        _("⏩ Play for me: {order}", order=_in_order(game, order)),
        _("New, and not in the order yet: {cards}", cards=new) if new else "",
        "" if plan.waits and not table.live else when_it_plays(_, table, plan),
    )


def plan_in_full(_: Language, table: TableView, plan: Plan) -> str:
    order = planning.as_played(table.view, plan)
    has_face_up = not set(order) <= set(ranks_of(table.view.hand))
    return lines(
        _("⏩ I play the first that fits: {order}", order=_in_order(table.view, order)),
        _("{mark} is face up, for when your hand is empty.", mark=FACE_UP) if has_face_up else "",
        when_it_plays(_, table, plan),
        _("The turn is yours if a new card may be better, or the next player has one card left."),
    )


def prompt_note(_: Language, table: TableView) -> str:
    """For a reader who is being asked: why, and what happens if they do not answer."""
    game, wait = table.view, table.me.wait
    if wait is None:
        return ""
    if wait.move_at:
        if isinstance(game.legal[0], Flip):
            return _("Any flip is as good as another. Unless you pick one, I will in a few minutes.")
        return _("That is your only move. Unless you make it, I will in a few minutes.")
    if (
        wait.plan_at
        and (plan := table.me.lasting_plan)
        and (play := planning.first_that_fits(game, plan.order))
    ):
        return _will_play(_, table, play, min(wait.plan_at, wait.brisk_at or inf))
    if not wait.brisk_at or wait.brisk_at > (table.until or inf):
        return _doubt(_, table)
    if play := routine_play(game) if game.phase == "play" else None:
        return lines(_doubt(_, table), _will_play(_, table, play, wait.brisk_at))
    return _("⏩ At about {time} I will tap Ready for you.", time=_about(_, table, wait.brisk_at))


def step(game: View, rank: Rank) -> str:
    """The cards that a plan would play of this rank."""
    in_hand, face_up = ranks_of(game.hand).count(rank), ranks_of(game.up).count(rank)
    together = game.rules.across_zones and not game.stock and in_hand == len(game.hand)
    count = 1 if "wild" in game.rules.powers[rank] else in_hand + face_up if together else in_hand or face_up
    return FACE_UP * (not in_hand) + several(rank, count)


def when_it_plays(_: Language, table: TableView, plan: Plan) -> str:
    if plan.waits and not table.live:
        return _("I ask you first, and play if you are asleep or slow to answer.")
    return _("I play at once, without asking.")


def _will_play(_: Language, table: TableView, play: Play, time: float) -> str:
    cards = bold(move_label(_, table.view, play))
    return _("⏩ At about {time} I will play {cards} for you.", time=_about(_, table, time), cards=cards)


def _about(_: Language, table: TableView, time: float) -> str:
    return moment(_, time // MINUTE * MINUTE, table.now, table.me.profile.zone)


def _doubt(_: Language, table: TableView) -> str:
    game = table.view
    plan = Plan(table.me.plan) if table.me.plan else table.me.lasting_plan
    if plan is None or not any(isinstance(move, Play) for move in game.legal):
        return ""
    play = planning.first_that_fits(game, plan.order)
    new = planning.better_new_rank(game, plan, play)
    if play is None:
        if new is None:
            return _("⏩ Nothing in my order fits, so you choose.")
        return _(
            "⏩ Your new {card} fits, but is not in my order yet, so you choose.",
            card=show_rank(new),
        )
    cards = move_label(_, game, play)
    if new is None:
        return _("⏩ I would have played {cards}, but the next player has one card left.", cards=cards)
    return _(
        "⏩ I would have played {cards}, but your new {card} may be better.", cards=cards, card=show_rank(new)
    )


def _in_order(game: View, order: Iterable[Rank]) -> str:
    return " → ".join(bold(step(game, rank)) for rank in order)
