"""Opening the editor and a group's settings, and their buttons.

They live in the private chat: a group takes only 20 edits a minute, and would watch every one.
"""

from core.rules import PowersClash
from tgbot.actions.people.preferences import restyle_group
from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import editing, keeping, opening
from tgbot.actions.rules.changes import WouldReplace
from tgbot.actions.rules.opening import OpenedSet
from tgbot.actions.rules.sets import default_rules
from tgbot.chat.buttons.lobby import Subscribe
from tgbot.chat.buttons.rules import EditRules, OpenEditor, OpenGroupSettings
from tgbot.chat.handlers.registry import on_command, on_tap
from tgbot.chat.handlers.request import Request, dead_button
from tgbot.chat.handlers.rules.typed import is_reserved, stored_name
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.rules import group_settings, sets
from tgbot.chat.screens.rules.editor import Editor, clash_reason, rank_of_page, rules_page
from tgbot.chat.state.lobbies import open_submenu
from tgbot.chat.state.queued import MenuUpdate, send
from tgbot.chat.state.tables import TableChat
from tgbot.model.group import GAME_NAMES, Group
from tgbot.wording.language import LANGUAGES

FIRST_PAGES = {"rules": "main", "group": "group"}  # by the payload of the link that leads there
_MOST_LOBBIES = 6  # that the last page offers


@on_command("settings", "group")
def group_settings_command(request: Request) -> None:
    _ = request.language
    text = _("The host or an admin can change this group's settings. Yours are in @{bot}.", bot=request.bot)
    buttons = (
        Button(_("Group settings"), OpenGroupSettings().data),
        Button(_("🔔 Notify me"), Subscribe().data),
    )
    request.reply(Screen(text, [[button] for button in buttons]))


@on_tap(OpenGroupSettings)
def group_settings_tap(request: Request) -> None:
    opening.ask_to_edit(request.work, request.actor, "")
    request.open_private_chat("group")


@on_tap(OpenEditor)
def edit_tap(request: Request, table_id: str) -> None:
    lobby = opening.ask_to_edit(request.work, request.actor, table_id)
    if lobby and TableChat.of(lobby).submenu:
        open_submenu(request.work, lobby, None)
    if request.origin.in_private:
        open_editor(request, "main")
    else:
        request.open_private_chat("rules")


def open_editor(request: Request, page: str) -> None:
    """In a new message, for the group or person that the sender last asked about."""
    work, actor = request.work, request.actor
    editing.stop_naming(work, actor)
    request.reply(_page(request, OpenedSet(work, actor, opening.last_asked(work, actor)), page))


@on_tap(EditRules)
def editor_tap(request: Request, chat: int, page: str, setting: str, set_id: str = "") -> None:
    work, actor = request.work, request.actor
    opened = OpenedSet(work, actor, chat, set_id)
    editing.stop_naming(work, actor)
    name, _equals, value = setting.partition("=")
    try:
        if page == "group" and setting:
            _restyle(request, chat, name, value)
        elif name == "delete":
            editing.delete(opened, value)
            opened = OpenedSet(work, actor, chat, default_rules(work, opened.owner).set_id)
        elif name == "lobby":
            editing.use_in_lobby(opened, value)
        elif setting:
            editing.change(opened, setting, rank_of_page(page))
    except PowersClash as clash:
        raise Refusal("powers_clash", reason=clash_reason(request.language, clash)) from None
    except WouldReplace as asked:
        request.replace(
            sets.replace_question(_editor(request, opened), asked.preset, opened.draft_id(asked.preset))
        )
    else:
        request.replace(_page(request, opened, page))


def take_name(request: Request, text: str) -> bool:
    """Whether this plain text was the answer to our question."""
    if opened := editing.being_named(request.work, request.actor):
        editing.give_name(opened, stored_name(text), is_reserved)
        request.reply(_page(request, opened, "sets"))
    return opened is not None


def _editor(request: Request, opened: OpenedSet) -> Editor:
    style = opened.owner.style if isinstance(opened.owner, Group) else None
    return Editor(request.language, opened.owner.id, style, opened.rule_set, opened.set_id, request.work.now)


def _page(request: Request, opened: OpenedSet, page: str) -> Screen:
    editor = _editor(request, opened)
    match page:
        case "sets":
            return sets.sets_page(editor, opened.book.sets, opened.draft_id())
        case "rename":
            editing.start_naming(opened)
            return sets.name_question(editor)
        case "done":
            return _done(editor, opened)
        case "delete" if not opened.is_draft:
            return sets.delete_question(editor)
        case "share" if not opened.is_draft:
            editing.share(opened)
            return sets.share_page(editor, request.bot)
    if editor.style and page in group_settings.PAGES:
        return group_settings.PAGES[page](editor._replace(set_id=""), editor.style)
    if screen := rules_page(editor, page):
        return screen
    raise dead_button()


def _done(editor: Editor, opened: OpenedSet) -> Screen:
    work, rule_set = opened.work, opened.rule_set
    editing.finish(work, opened.book)
    others = [each for each in keeping.lobbies_of(work, opened.owner) if each.rules != rule_set.rules]
    mine = [(each.id, each.number) for each in others if opened.may_change(each)][:_MOST_LOBBIES]
    return sets.done_page(editor, default_rules(work, opened.owner).set_id == rule_set.id, bool(others), mine)


def _restyle(request: Request, chat: int, name: str, value: str) -> None:
    work, actor = request.work, request.actor
    if name == "game" and value in GAME_NAMES:
        restyle_group(work, actor, chat, game=value)
    elif name == "language" and value in LANGUAGES:
        send(work, MenuUpdate(value, chat=restyle_group(work, actor, chat, language=value).id))
    elif name in ("quiet_log", "table_talk"):
        restyle_group(work, actor, chat, **{name: value == "True"})
    else:
        raise dead_button()
