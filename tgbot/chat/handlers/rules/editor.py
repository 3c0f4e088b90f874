"""Opening the editor, and its buttons.

It lives in the private chat: a group takes only 20 edits a minute, and would watch every one.
"""

from core.rules import PowersClash
from tgbot.actions.people import groups
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.actions.rules.changes import apply_setting
from tgbot.actions.rules.sets import Owner, chosen, default_rules
from tgbot.chat.buttons.lobby import Subscribe
from tgbot.chat.buttons.rules import EditRules, OpenEditor
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.naming import ask_for_name, stop_naming
from tgbot.chat.handlers.rules.opened import OpenedSet
from tgbot.chat.handlers.rules.rights import may_delete, may_edit, may_set_up
from tgbot.chat.handlers.rules.telling import note_change, tell, tell_changes
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.rules import news, sets
from tgbot.chat.screens.rules.editor import clash_reason, rank_of_page, rules_page
from tgbot.chat.screens.rules.group_settings import group_settings_page
from tgbot.chat.state.lobbies import open_submenu
from tgbot.chat.state.queued import MenuUpdate, send
from tgbot.chat.state.tables import TableChat
from tgbot.model.group import GAME_NAMES, Group
from tgbot.model.limits import DAY
from tgbot.model.player import Grant
from tgbot.model.table import Table
from tgbot.wording.language import LANGUAGES

_MOST_LOBBIES = 6  # that the last page offers


@on_command("settings", "group")
def group_settings_command(request: Request) -> None:
    _ = request.language
    text = _(
        "The host or an admin can change this group's rules, language and log. Yours are in @{bot}.",
        bot=request.bot,
    )
    buttons = Button(_("Group settings"), OpenEditor("").data), Button(_("🔔 Notify me"), Subscribe().data)
    request.reply(Screen(text, [[button] for button in buttons]))


@on_tap(OpenEditor)
def edit_tap(request: Request, table_id: str) -> None:
    work, origin = request.work, request.origin
    owner: Owner = request.player if origin.in_private else request.group
    lobby = _lobby_meant(request, owner, table_id)
    if isinstance(owner, Group) and not (
        may_edit(request, owner) and (lobby is None or may_set_up(request, owner, lobby))
    ):
        raise Refusal("host_or_admin_only")
    if lobby and TableChat.of(lobby).submenu:
        open_submenu(work, lobby, None)
    request.player.grant = Grant(owner.id, lobby.id if lobby else None, work.now + DAY, origin.thread)
    if origin.in_private:
        open_editor(request)
    else:
        request.open_private_chat("rules")


def _lobby_meant(request: Request, owner: Owner, table_id: str) -> Table | None:
    """The one that the button names, or else in a group the sender's own."""
    for lobby in keeping.lobbies_of(request.work, owner):
        is_own = lobby.host == request.user and lobby.home.thread == request.origin.thread
        if lobby.id == table_id or (not table_id and is_own and isinstance(owner, Group)):
            return lobby
    return None


def open_editor(request: Request) -> None:
    """In a new message, for the group or person that the sender last asked about."""
    grant = request.player.grant
    if grant is None or grant.until <= request.work.now:
        raise Refusal("no_right_to_edit")
    stop_naming(request)
    request.reply(_page(request, OpenedSet(request, grant.chat, ""), "main"))


@on_tap(EditRules)
def editor_tap(request: Request, chat: int, page: str, setting: str, set_id: str = "") -> None:
    opened = OpenedSet(request, chat, set_id)
    stop_naming(request)
    name, _equals, value = setting.partition("=")
    if page == "group" and setting:
        _restyle(request, opened.owner, name, value)
    elif name == "delete":
        _delete(request, opened)
        opened = OpenedSet(request, chat, default_rules(request.work, opened.owner).set_id)
    elif name == "lobby":
        _use_in_lobby(request, opened, value)
    elif setting:
        _change(request, opened, page, setting)
    request.replace(_page(request, opened, page))


def _page(request: Request, opened: OpenedSet, page: str) -> Screen:
    editor = opened.editor
    if page == "sets":
        return sets.sets_page(editor, opened.book.sets, opened.draft_id())
    if page == "rename":
        return ask_for_name(request, opened)
    if page == "done":
        return _done(request, opened)
    if page == "group" and editor.style:
        return group_settings_page(editor, editor.style)
    if page == "delete" and not opened.is_draft:
        return sets.delete_question(editor)
    if page == "share" and not opened.is_draft:
        keeping.share_set(request.work, opened.book, opened.rule_set)
        return sets.share_page(editor, request.bot)
    if screen := rules_page(editor, page):
        return screen
    raise dead_button()


def _change(request: Request, opened: OpenedSet, page: str, setting: str) -> None:
    work, owner, book, rule_set = request.work, opened.owner, opened.book, opened.rule_set
    before, was_draft = rule_set.rules, opened.is_draft
    usual = before if before == default_rules(work, owner).rules else None
    note_change(request, owner, book, rule_set)
    try:
        apply_setting(rule_set, setting, rank_of_page(page))
    except PowersClash as clash:
        raise Refusal("powers_clash", reason=clash_reason(request.language, clash)) from None
    if rule_set.rules == before:
        return
    if was_draft:
        opened.save_draft()
    book.default, rule_set.changed = rule_set.id, work.now
    work.add(book)
    keeping.update_lobbies(work, owner, rule_set, usual, opened.may_change)
    if opened.lobby:
        keeping.put_in_lobby(work, opened.lobby, chosen(rule_set))


def _delete(request: Request, opened: OpenedSet) -> None:
    if opened.is_draft:
        raise Refusal("set_gone")
    if not may_delete(request, opened.owner):
        raise Refusal("no_right_to_delete")
    tell_changes(request.work, opened.book)
    keeping.delete_set(request.work, opened.owner, opened.book, opened.rule_set)
    tell(request, opened.owner, lambda _, who: news.deleted(_, who, opened.rule_set))


def _use_in_lobby(request: Request, opened: OpenedSet, table_id: str) -> None:
    lobby = next(
        (each for each in keeping.lobbies_of(request.work, opened.owner) if each.id == table_id), None
    )
    if lobby is None or opened.is_draft:
        raise Refusal("lobby_closed_since")
    if not opened.may_change(lobby):
        raise Refusal("host_or_admin_only")
    keeping.put_in_lobby(request.work, lobby, chosen(opened.rule_set))


def _done(request: Request, opened: OpenedSet) -> Screen:
    work, rule_set = request.work, opened.rule_set
    tell_changes(work, opened.book)
    others = [each for each in keeping.lobbies_of(work, opened.owner) if each.rules != rule_set.rules]
    mine = [(each.id, each.number) for each in others if opened.may_change(each)][:_MOST_LOBBIES]
    is_default = default_rules(work, opened.owner).set_id == rule_set.id
    return sets.done_page(opened.editor, is_default, bool(others), mine)


def _restyle(request: Request, group: Owner, name: str, value: str) -> None:
    if not isinstance(group, Group):
        raise dead_button()
    if name == "game" and value in GAME_NAMES:
        groups.restyle(request.work, group, game=value)
    elif name == "language" and value in LANGUAGES:
        groups.restyle(request.work, group, language=value)
        send(request.work, MenuUpdate(value, chat=group.id))
    elif name == "quiet_log":
        groups.restyle(request.work, group, quiet_log=value == "True")
    elif name == "table_talk":
        groups.restyle(request.work, group, table_talk=value == "True")
    else:
        raise dead_button()
