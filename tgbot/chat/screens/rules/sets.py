"""Whole sets: naming, replacing, deleting and sharing one, and a group's news of them."""

from collections.abc import Sequence
from html import escape

from tgbot.chat.buttons.rules import CopyRules
from tgbot.chat.screen import Button, Screen, bot_link, choice, rows
from tgbot.chat.screens.rules.editor import Editor
from tgbot.model.rule_sets import MOST_SETS, NAME_LIMIT, RuleSet, SetNews
from tgbot.wording.language import Language
from tgbot.wording.rules import PRESET_NAMES, differences, rules_name, set_name, set_title, summary
from tgbot.wording.text import bold, lines, paragraphs

LINK_PREFIX = "rules_"


def sets_page(editor: Editor, sets: Sequence[RuleSet], draft_id: str) -> Screen:
    _, current = editor.language, editor.rule_set
    listed = lines(*(f"• {rules_name(_, each.rules, each.name)}" for each in sets))
    advice = _("Tap a set to edit it. /new with its name deals it. There is room for {n}.", n=MOST_SETS)
    buttons = [
        choice(set_name(_, each.name), editor._replace(set_id=each.id).data("main"), each.id == current.id)
        for each in sets
    ]
    if len(sets) < MOST_SETS:
        buttons.append(Button(_("+ New set"), editor._replace(set_id=draft_id).data("main")))
    if current.name:
        about = _("Rename, Share and Delete act on {name}.", name=bold(set_title(_, current.name)))
        actions = [(_("Rename"), "rename"), (_("Share"), "share"), (_("Delete"), "delete")]
    else:
        about = _("A new set is saved when you change a rule or give it a name.")
        actions = [(_("Give it a name"), "rename")]
    return Screen(
        paragraphs(editor.heading, listed, lines(advice if sets else "", about)),
        [*rows(buttons, 2), [Button(label, editor.data(page)) for label, page in actions], editor.back()],
    )


def name_question(editor: Editor) -> Screen:
    question = editor.language("Send me a name for these rules, of up to {n} characters.", n=NAME_LIMIT)
    return Screen(paragraphs(editor.summary, question), [editor.back("sets")])


def delete_question(editor: Editor) -> Screen:
    _ = editor.language
    question = _("Delete this set? Its link will stop working. Open tables keep their rules.")
    delete = Button(_("Delete"), editor.data("sets", f"delete={editor.rule_set.edits}"), "danger")
    return Screen(paragraphs(editor.summary, question), [[delete, *editor.back("sets")]])


def replace_question(editor: Editor, preset: str, draft_id: str) -> Screen:
    _, edits = editor.language, editor.rule_set.edits
    question = _(
        "Start a new set from {preset}, or replace these rules with it?", preset=bold(_(PRESET_NAMES[preset]))
    )
    new = Button(_("+ New set"), editor._replace(set_id=draft_id).data("main"), "primary")
    replace = Button(_("Replace"), editor.data("main", f"preset={preset}.{edits}"), "danger")
    return Screen(paragraphs(editor.summary, question), [[new, replace], editor.back()])


def share_page(editor: Editor, bot: str) -> Screen:
    told = editor.language("Anyone with this link can see the set, and copy it to a group or for themselves:")
    link = bot_link(bot, LINK_PREFIX + editor.rule_set.link)
    return Screen(paragraphs(editor.summary, lines(told, link)), [editor.back("sets")])


def done_page(editor: Editor, is_default: bool, others_open: bool, mine: Sequence[tuple[str, int]]) -> Screen:
    """`mine` has the id and number of each open lobby with other rules that the reader may change."""
    _, name = editor.language, editor.rule_set.name
    if not name:
        told = lines(
            _("Nothing has changed."), _("A new set is saved when you change a rule or give it a name.")
        )
        return Screen(paragraphs(editor.summary, told), [editor.back()])
    told = lines(
        _("Saved. New tables start with these rules.")
        if is_default
        else _("Saved. /new {name} deals these rules.", name=set_title(_, name)),
        _("Games under way keep their rules."),
        _("An open lobby has other rules, and keeps them.") if others_open else "",
    )
    use = [
        Button(
            _("Use in the open lobby") if len(mine) == 1 else _("Use at table {number}", number=number),
            editor.data("done", f"lobby={table_id}"),
        )
        for table_id, number in mine
    ]
    return Screen(paragraphs(editor.summary, told), [*rows(use, 2), editor.back()])


def offer(_: Language, shared: RuleSet, takers: Sequence[tuple[int, str]], bot: str | None) -> Screen:
    """What a link shows: a button for each (chat, label). With `bot`, any other group can be picked too."""
    buttons = [Button(label, CopyRules(shared.link, chat).data) for chat, label in takers]
    if bot:
        url = f"https://t.me/{bot}?startgroup={LINK_PREFIX}{shared.link}"
        buttons.append(Button(_("Copy to another group…"), url=url))
    return Screen(
        lines(_("A rule set has been shared:"), summary(_, shared.rules, shared.name)), rows(buttons, 1)
    )


def news(_: Language, editors_name: str, told: SetNews) -> Screen:
    """A deleted set comes with its rules, so that it can be made again."""
    who, rules, before = escape(editors_name, quote=False), told.rule_set.rules, told.before.rules
    old, name = (bold(set_title(_, each.name)) for each in (told.before, told.rule_set))
    whole = summary(_, rules, told.rule_set.name)
    match told.what:
        case "added":
            return Screen(lines(_("✏️ {who} added a rule set:", who=who), whole))
        case "deleted":
            return Screen(lines(_("🗑 {who} deleted a rule set:", who=who), whole))
        case "renamed":
            return Screen(_("✏️ {who} renamed {old} to {new}.", who=who, old=old, new=name))
        case "changed":
            # After a change of preset, a list of differences would be longer than the rules.
            changes = differences(_, before, rules) if before.preset == rules.preset else [summary(_, rules)]
            return Screen(lines(_("✏️ {who} changed {name}:", who=who, name=name), *changes))
