"""What the bot will do for the reader, and how to change that."""

from core.moves import Flip
from tgbot.chat.buttons.people import OpenSettings
from tgbot.chat.buttons.play import ComeBack
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import lines
from tgbot.chat.screens.play.keyboards import plan_offer
from tgbot.model.limits import TURNS_BEFORE_PLANS
from tgbot.model.screen import Button, Keyboard
from tgbot.views.table_view import TableView


def next_turn(_: Language, table: TableView) -> tuple[str, Keyboard]:
    """For a reader who holds cards and is not being asked."""
    me = table.me
    if table.paused or table.seats[table.view.me or 0].absent:
        text = lines(
            _("You missed two turns in a row.") if me.on_autopilot else "",
            _("The game is paused until someone is back.")
            if table.paused
            else _("The stand-in plays for you."),
        )
        return text, [[Button(_("I am back"), ComeBack(table.id).data, "success")]]
    if table.home.is_practice:
        return "", []
    if me.profile.asking == "autopilot":
        return _("The stand-in plays for you."), [[Button(_("Automatic moves"), OpenSettings("asking").data)]]
    return plan_offer(_, table) if me.profile.turns >= TURNS_BEFORE_PLANS else ("", [])


def prompt_note(_: Language, table: TableView) -> str:
    """For a reader who is being asked."""
    wait = table.me.wait
    if not (wait and wait.move_at):
        return ""
    if isinstance(table.view.legal[0], Flip):
        return _("Any flip is as good as another. Unless you pick one, I will in a few minutes.")
    return _("That is your only move. Unless you make it, I will in a few minutes.")
