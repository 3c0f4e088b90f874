"""Giving a set a name, which is typed."""

from tgbot.actions.refusal import Refusal
from tgbot.actions.rules import keeping
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.rules.opened import OpenedSet
from tgbot.chat.handlers.rules.telling import tell, tell_changes
from tgbot.chat.handlers.rules.typed import folded, presets_by_spelling, spellings
from tgbot.chat.screen import Screen
from tgbot.chat.screens.rules import news
from tgbot.chat.screens.rules.sets import NAME_LIMIT, name_question, sets_page
from tgbot.model.limits import MINUTE
from tgbot.model.rule_sets import Naming
from tgbot.names import plain_name
from tgbot.timezones.durations import read_lengths
from tgbot.wording.labels import LEVEL_NAMES
from tgbot.wording.language import LANGUAGES, language

_ANSWER_WITHIN = 10 * MINUTE


def ask_for_name(request: Request, opened: OpenedSet) -> Screen:
    if opened.is_draft:
        keeping.check_room(opened.book)
    until = request.work.now + _ANSWER_WITHIN
    request.work.add(Naming(request.player.id, opened.owner.id, opened.set_id, until))
    return name_question(opened.editor)


def stop_naming(request: Request) -> None:
    for naming in request.work.get_many(Naming, [request.player.id]):
        request.work.delete(naming)


def take_name(request: Request, text: str) -> bool:
    """Whether this plain text was the answer to our question."""
    work = request.work
    naming = work.get(Naming, request.player.id)
    if naming is None or naming.until <= work.now:
        return False
    opened = OpenedSet(request, naming.owner, naming.set_id)
    name, old = _checked(opened, text), opened.rule_set.name
    work.delete(naming)
    tell_changes(work, opened.book)
    if opened.is_draft:
        opened.save_draft(name)
        tell(request, opened.owner, lambda _, who: news.added(_, who, opened.rule_set))
    elif name != old:
        keeping.rename_set(work, opened.owner, opened.book, opened.rule_set, name)
        tell(request, opened.owner, lambda _, who: news.renamed(_, who, old, name))
    request.reply(sets_page(opened.editor, opened.book.sets, opened.draft_id()))
    return True


def _checked(opened: OpenedSet, text: str) -> str:
    name = plain_name(text, NAME_LIMIT)
    if name != plain_name(text, 2 * NAME_LIMIT) or not any(map(str.isalpha, name)):
        raise Refusal("name_unusable", n=NAME_LIMIT)
    levels = {folded(language(code)(level)) for level in LEVEL_NAMES.values() for code in LANGUAGES}
    if folded(name) in {*presets_by_spelling(), *levels, "none"} or read_lengths(name):
        raise Refusal("name_reserved")
    if any(
        spellings(name) & spellings(each.name) for each in opened.book.sets if each is not opened.rule_set
    ):
        raise Refusal("name_taken")
    return name
