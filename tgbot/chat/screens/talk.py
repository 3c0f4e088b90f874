"""Reactions, the question before a remark is passed on, and the remark's line."""

from tgbot.actions.talk import REACTIONS
from tgbot.chat.buttons.talk import AnswerDraft, React
from tgbot.chat.screen import Button, Screen
from tgbot.model.talk import Draft
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.story import remark_line
from tgbot.wording.text import bold, lines


def reaction_row(table: TableView) -> list[Button]:
    if (highlight := table.highlight) is None:
        return []
    offered = REACTIONS[highlight.kind, highlight.seat == table.view.me]
    return [Button(each, React(table.id, highlight.place, each).data) for each in offered]


def draft_question(table: TableView, draft: Draft) -> Screen:
    labels = Labels(table)
    _ = labels.language
    where = (
        _("It goes into the log of {table}.", table=labels.title)
        if table.home.has_log and not table.home.cup
        else _("The others at {table} see it in their next message.", table=labels.title)
    )
    text = lines(
        bold(_("Say this at the table?")), remark_line(labels.names[table.view.me or 0], draft.text), where
    )
    say = Button(_("Say it"), AnswerDraft(draft.token, "yes").data, "primary")
    return Screen(text, [[say, Button(_("No"), AnswerDraft(draft.token, "no").data)]])


def draft_outcome(_: Language, was_said: bool) -> Screen:
    return Screen(_("💬 Said at the table.") if was_said else _("Not sent."))
