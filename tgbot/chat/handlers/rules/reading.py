"""/rules, and the button that shows a game's rules."""

from tgbot.actions.actor import my_tables, tables_here
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules.sets import default_rules
from tgbot.chat.buttons.rules import OpenEditor, ShowRules
from tgbot.chat.handlers.play.looking import show_page
from tgbot.chat.handlers.registry import on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.typed import rules_names, split_rules_name
from tgbot.chat.screen import Button, Keyboard, Screen
from tgbot.model.table import Table
from tgbot.wording.labels import Labels, table_label
from tgbot.wording.rule_sheet import rules_text

_MOST_SHEETS = 5


@on_command_with_text("rules", "anywhere")
def rules_command(request: Request, text: str) -> None:
    _, in_private = request.language, request.origin.in_private
    if text:
        named, rest = split_rules_name(request, text)
        if named is None or rest:
            raise Refusal("unknown_rules", names=rules_names(request))
        request.reply(Screen(rules_text(_, named.rules, name=named.name)))
        return
    tables = (
        my_tables(request.work, request.actor) if in_private else tables_here(request.work, request.actor)
    )
    by_rules = {request.view_of(table).rules: table for table in tables}
    for table in list(by_rules.values())[:_MOST_SHEETS]:
        sheet = _sheet(request, table, with_title=len(by_rules) > 1)
        request.reply(Screen(sheet, _edit_button(request, table)))
    if not tables:
        default = default_rules(request.work, request.player if in_private else request.group)
        request.reply(Screen(rules_text(_, default.rules, name=default.name), _edit_button(request, None)))


@on_tap(ShowRules)
def rules_tap(request: Request, table_id: str) -> None:
    show_page(request, table_id, "rules")


def _sheet(request: Request, table: Table, with_title: bool) -> str:
    _, shown = request.language, request.view_of(table)
    title = Labels(shown).title if request.origin.in_private else table_label(_, shown)
    return rules_text(_, shown.rules, title if with_title else "", table.terms.rules_name)


def _edit_button(request: Request, table: Table | None) -> Keyboard:
    _ = request.language
    if request.origin.in_private:
        return [[Button(_("My rule sets…"), OpenEditor("").data)]]
    return [
        [Button(_("House rules…"), OpenEditor(table.id if table and table.stage == "lobby" else "").data)]
    ]
