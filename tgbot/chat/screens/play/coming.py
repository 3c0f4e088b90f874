"""What the bot will do for the reader, and how to change that."""

from math import inf

from core.moves import Flip
from tgbot.actions.play.automatic import routine_play
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import ClearPlan, ComeBack
from tgbot.chat.screen import Button, Keyboard
from tgbot.chat.screens.play.keyboards import snap_keyboard
from tgbot.chat.screens.play.plans import plan_offer, why_asked
from tgbot.model.limits import TURNS_BEFORE_PLANS
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.table_text import move_label
from tgbot.wording.text import lines
from tgbot.wording.times import moment


def next_turn(_: Language, table: TableView) -> tuple[str, Keyboard]:
    """For a reader who holds cards and is not being asked."""
    me = table.me
    if table.paused or table.seats[table.view.me or 0].absent:
        text = lines(
            _("You missed two turns in a row.") if me.on_autopilot else "",
            _("The game is paused until someone is back.") if table.paused else _stand_in(_, table),
        )
        return text, [[Button(_("I am back"), ComeBack(table.id).data, "success")]]
    if table.home.is_solo:
        return "", []
    if me.profile.asking == "autopilot":
        clear = [[Button(_("✖ Clear the plan"), ClearPlan(table.id).data)]] if me.has_plan else []
        return _stand_in(_, table), [*clear, [Button(_("Automatic moves"), OpenSettings("asking").data)]]
    offered = me.has_plan or me.profile.turns >= TURNS_BEFORE_PLANS
    text, keyboard = plan_offer(_, table) if offered else ("", [])
    # A chat keeps its lower edge still, so a row that comes and goes at the top moves no other.
    return text, snap_keyboard(_, table) + keyboard


def prompt_note(_: Language, table: TableView) -> str:
    """For a reader who is being asked."""
    if table.view.phase == "swap":
        return _unless_answered(_, table)
    return lines(why_asked(_, table), _unless_answered(_, table))


def _stand_in(_: Language, table: TableView) -> str:
    if table.me.has_plan:
        return _("Your plan comes first, and the stand-in plays the rest.")
    return _("The stand-in plays for you.")


def _unless_answered(_: Language, table: TableView) -> str:
    game, wait = table.view, table.me.wait
    if wait and wait.move_at:
        if isinstance(game.legal[0], Flip):
            return _("Any flip is as good as another. Unless you pick one, I will in a few minutes.")
        return _("That is your only move. Unless you make it, I will in a few minutes.")
    if not (wait and wait.brisk_at) or wait.brisk_at > (table.until or inf):
        return ""
    time = moment(_, wait.brisk_at, table.now, table.me.profile.zone)
    if play := routine_play(game):
        return _(
            "Brisk: from {time} I will play {cards} for you.", time=time, cards=move_label(_, game, play)
        )
    return _("Brisk: from {time} I will finish this for you.", time=time)
