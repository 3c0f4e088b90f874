"""Reading and changing a group's rules.

They are changed in the private chat: a group takes only 20 edits a minute, and would watch every one.
"""

from core.cards import RANK_LETTERS, parse_rank
from core.presets import DEFAULT_PRESET, JOKER_POWERS, PRESETS
from core.rules import OPTIONS, POWERS, PowersClash, Rules
from tgbot.actions.lobby import choices
from tgbot.actions.people import groups
from tgbot.actions.play import moves
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.rules import EditRules, OpenEditor, ShowRules
from tgbot.chat.handlers.lobby.seating import hosted_lobby
from tgbot.chat.handlers.lookup import my_tables, tables_here
from tgbot.chat.handlers.registry import on_command, on_command_with_text, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.screens.labels import Labels, table_label
from tgbot.chat.screens.language import LANGUAGES
from tgbot.chat.screens.rules.editor import EIGHT, Editor, clash_reason
from tgbot.chat.screens.rules.wording import rules_text
from tgbot.model.group import GAME_NAMES, Group
from tgbot.model.limits import DAY
from tgbot.model.outgoing import MenuUpdate
from tgbot.model.player import Grant
from tgbot.model.screen import Button, Screen
from tgbot.model.table import Table


@on_command_with_text("rules", "anywhere")
def rules_command(request: Request, preset: str) -> None:
    _, in_private = request.language, request.origin.in_private
    if preset:
        if preset.lower() not in PRESETS:
            raise Refusal("unknown_preset", presets=", ".join(PRESETS))
        request.reply(Screen(rules_text(_, PRESETS[preset.lower()])))
        return
    tables = my_tables(request) if in_private else tables_here(request)
    by_rules = {request.view_of(table).rules: table for table in tables}
    for table in list(by_rules.values())[:5]:
        _show_rules(request, table, named=len(by_rules) > 1)
    if not tables and in_private:
        request.reply(Screen(rules_text(_, PRESETS[DEFAULT_PRESET])))
    elif not tables:
        request.reply(
            Screen(rules_text(_, request.group.rules), [[Button(_("House rules…"), OpenEditor("").data)]])
        )


@on_tap(ShowRules)
def rules_tap(request: Request, table_id: str) -> None:
    _show_rules(request, moves.seat_at(request.work, table_id, request.user)[0], named=True)


def _show_rules(request: Request, table: Table, named: bool) -> None:
    _, shown = request.language, request.view_of(table)
    if request.origin.in_private:
        request.reply(Screen(rules_text(_, shown.rules, Labels(shown).title if named else "")))
        return
    edit = Button(_("House rules…"), OpenEditor(table.id if table.stage == "lobby" else "").data)
    request.reply(Screen(rules_text(_, shown.rules, table_label(_, shown) if named else ""), [[edit]]))


@on_command("settings", "group")
def group_settings_command(request: Request) -> None:
    _ = request.language
    text = _(
        "The host or an admin can change this group's rules, language and log. Yours are in @{bot}.",
        bot=request.bot,
    )
    request.reply(Screen(text, [[Button(_("Group settings"), OpenEditor("").data)]]))


@on_tap(OpenEditor)
def edit_tap(request: Request, table_id: str) -> None:
    group = request.group
    if not table_id:
        hosted = [table for table in tables_here(request) if table.host == request.user]
        table_id = next((table.id for table in hosted if table.stage == "lobby"), "")
        is_unclaimed = group.host is None and not group.tables and not group.games
        if not (hosted or is_unclaimed or request.runs(group.host)):
            raise Refusal("host_or_admin_only")
    if table_id:
        choices.set_submenu(request.work, hosted_lobby(request, table_id), None)
    request.player.grant = Grant(group.id, table_id or None, request.work.now + DAY)
    request.open_private_chat("rules")


def _granted(request: Request, chat: int | None = None) -> tuple[Group, Table | None]:
    """The group that the sender may change, and its lobby if that is still to be dealt."""
    grant = request.player.grant
    group = request.work.group(grant.chat) if grant and request.work.now < grant.until else None
    if not grant or not group or chat not in (None, group.id, group.former_id):
        raise Refusal("no_right_to_edit")
    table = request.work.table(grant.table) if grant.table else None
    return group, table if table and table.stage == "lobby" else None


def open_editor(request: Request) -> None:
    editor_tap(request, _granted(request)[0].id, "main", "")


@on_tap(EditRules)
def editor_tap(request: Request, chat: int, page: str, setting: str) -> None:
    group, table = _granted(request, chat)
    rules = table.rules if table else group.rules
    name, _equals, value = setting.partition("=")
    if page == "group" and setting:
        _restyle(request, group, name, value)
    elif setting:
        try:
            rules = _changed(rules, page, name, value)
        except PowersClash as clash:
            raise Refusal("powers_clash", reason=clash_reason(request.language, clash)) from None
        for each in request.work.tables(group.tables):
            if each is table or (each.stage == "lobby" and each.rules == group.rules):
                choices.set_rules(request.work, each, rules)
        group.rules = rules
    screen = Editor(request.language, group.id, group.style, rules).page(page)
    if screen is None:
        raise dead_button()
    request.replace(screen)


def _changed(rules: Rules, page: str, name: str, value: str) -> Rules:
    if name == "preset" and value in PRESETS:
        return PRESETS[value]
    if name == "eights":
        return rules.with_powers(
            EIGHT, *(JOKER_POWERS if value == "True" else PRESETS[rules.preset].powers[EIGHT])
        )
    if name in POWERS and page in list(RANK_LETTERS):
        rank = parse_rank(page)
        others = [power for power in rules.powers[rank] if power != name]
        return rules.with_powers(rank, *others, *([name] if value == "True" else []))
    for choice in OPTIONS.get(name, ()):
        if str(choice) == value:
            return rules.with_option(name, choice)
    raise dead_button()


def _restyle(request: Request, group: Group, name: str, value: str) -> None:
    if name == "game" and value in GAME_NAMES:
        groups.restyle(request.work, group, game=value)
    elif name == "language" and value in LANGUAGES:
        groups.restyle(request.work, group, language=value)
        request.work.send(MenuUpdate(value, chat=group.id))
    elif name == "quiet_log":
        groups.restyle(request.work, group, quiet_log=value == "True")
    else:
        raise dead_button()
