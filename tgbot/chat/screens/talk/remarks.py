"""Reactions, the question before a remark is passed on, and the remark's line."""

from html import escape

from tgbot.chat.buttons.talk import AnswerDraft, React
from tgbot.chat.screens.layout import bold, lines
from tgbot.model.screen import Button, Screen
from tgbot.model.talk import Draft, HighlightKind
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language

# By what happened, and whether it was the reader's own move.
_REACTIONS: dict[tuple[HighlightKind, bool], tuple[str, ...]] = {
    ("burn", True): ("😎", "😈", "🎉"),
    ("burn", False): ("👏", "😮", "😤"),
    ("pickup", True): ("😭", "😤", "🙃"),
    ("pickup", False): ("😂", "😈", "🫂"),
}
REACTIONS = frozenset(each for offered in _REACTIONS.values() for each in offered)


def reaction_row(table: TableView) -> list[Button]:
    if (highlight := table.highlight) is None:
        return []
    offered = _REACTIONS[highlight.kind, highlight.seat == table.view.me]
    return [Button(each, React(table.id, highlight.place, each).data) for each in offered]


def remark_line(table: TableView, name: str, place: int) -> str:
    """Empty once the remark has been deleted."""
    said = (each.text for each in table.remarks if each.place == place)
    return next((_line(name, text) for text in said), "")


def draft_question(table: TableView, draft: Draft) -> Screen:
    labels = Labels(table)
    _ = labels.language
    where = (
        _("It goes into the log of {table}.", table=labels.title)
        if table.home.has_log
        else _("The others at {table} see it in their next message.", table=labels.title)
    )
    text = lines(
        bold(_("Say this at the table?")), _line(labels.names[table.view.me or 0], draft.text), where
    )
    say = Button(_("Say it"), AnswerDraft(draft.token, "yes").data, "primary")
    return Screen(text, [[say, Button(_("No"), AnswerDraft(draft.token, "no").data)]])


def draft_outcome(_: Language, was_said: bool) -> Screen:
    return Screen(_("💬 Said at the table.") if was_said else _("Not sent."))


def _line(name: str, text: str) -> str:
    return f"💬 {name}: {escape(text, quote=False)}"
