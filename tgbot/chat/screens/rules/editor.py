"""The editor's pages for the rules of one set."""

from html import escape
from typing import NamedTuple

from core.cards import JOKER, RANK_LETTERS, RANKS, Rank, parse_rank, show_rank
from core.options import Option, Topic
from core.powers import clash
from core.presets import JOKER_POWERS, PRESETS
from core.rules import OPTION_DESCRIPTIONS, POWERS, PowersClash
from tgbot.actions.rules.changes import EIGHT
from tgbot.chat.buttons.rules import EditRules
from tgbot.chat.screen import Button, Screen, choice, rows
from tgbot.model.group import Style
from tgbot.model.limits import HOUR
from tgbot.model.rule_sets import RuleSet
from tgbot.wording import rules as words
from tgbot.wording.labels import group_name
from tgbot.wording.language import Language
from tgbot.wording.rule_sheet import power_line, powers_text, snap_limit
from tgbot.wording.text import bold, lines, paragraphs

_UNDO_OFFERED_FOR = HOUR
_MOST_LINES = 8  # of the summary, on the first page


class Editor(NamedTuple):
    """What every page of the editor is drawn from."""

    language: Language
    chat: int
    style: Style | None  # None for a person's own sets
    rule_set: RuleSet  # with no name while it is a draft
    set_id: str  # as buttons carry it
    now: float

    def data(self, page: str, setting: str = "") -> str:
        return EditRules(self.chat, page, setting, self.set_id).data

    def back(self, page: str = "main") -> list[Button]:
        return [Button(self.language("‹ Back"), self.data(page))]

    @property
    def heading(self) -> str:
        _ = self.language
        if self.style is None:
            return bold(_("Your own rules"))
        return bold(_("House rules: {group}", group=escape(group_name(_, self.style.title), quote=False)))

    @property
    def summary(self) -> str:
        return lines(self.heading, words.summary(self.language, self.rule_set.rules, self.rule_set.name))


def rank_of_page(page: str) -> Rank | None:
    return parse_rank(page) if page in list(RANK_LETTERS) else None


def rules_page(editor: Editor, page: str) -> Screen | None:
    """A page is named after an option, a topic or a rank, or has a name of its own."""
    if page in OPTION_DESCRIPTIONS:
        return _option(editor, page)
    if page in Topic.__members__:
        return _topic(editor, Topic[page])
    if (rank := rank_of_page(page)) is not None:
        return _rank(editor, rank)
    draw = {
        "main": _main,
        "presets": _presets,
        "variants": _variants,
        "options": _topics,
        "powers": _powers,
    }.get(page)
    return draw(editor) if draw else None


def clash_reason(_: Language, error: PowersClash) -> str:
    return _(
        "“{first}” and “{second}” cannot share a card. {why}",
        first=words.power_labels(_, error.first),
        second=words.power_labels(_, error.second),
        why=_(clash(error.first, error.second) or ""),
    )


def _main(editor: Editor) -> Screen:
    _, rule_set, told = editor.language, editor.rule_set, editor.summary.splitlines()
    if len(told) > _MOST_LINES:
        told[_MOST_LINES - 1 :] = [_("… and {n} more", n=len(told) - _MOST_LINES + 1)]
    pages = {
        "presets": _("Presets ›"),
        "variants": _("Variants ›"),
        "powers": _("Card powers ›"),
        "options": _("More options ›"),
        "sets": _("Rule sets ›"),
    }
    buttons = [Button(label, editor.data(page)) for page, label in pages.items()]
    if rule_set.can_undo and editor.now - rule_set.changed < _UNDO_OFFERED_FOR:
        buttons.append(Button(_("↶ Undo"), editor.data("main", f"undo={rule_set.edits}")))
    return Screen(lines(*told), [*rows(buttons, 2), [Button(_("Done"), editor.data("done"), "success")]])


def _presets(editor: Editor) -> Screen:
    _, rules = editor.language, editor.rule_set.rules
    buttons = [
        choice(_(words.PRESET_NAMES[name]), editor.data("main", f"preset={name}"), rules == preset)
        for name, preset in PRESETS.items()
    ]
    return Screen(paragraphs(editor.heading, words.presets_overview(_)), rows(buttons + editor.back(), 2))


def _variants(editor: Editor) -> Screen:
    """The four of the Fives sheet, and the ending."""
    _, rules = editor.language, editor.rule_set.rules
    eights, fours = rules.powers[EIGHT] == JOKER_POWERS, rules.deal == 4
    jokers = f"{bold(show_rank(JOKER))}: {words.rank_meaning(_, rules, JOKER)}"
    variants = [
        (_("Jokers"), jokers, rules.jokers, f"jokers={not rules.jokers}"),
        (
            _("Eights as jokers"),
            _("An 8 is wild and invisible, and reverses."),
            eights,
            f"eights={not eights}",
        ),
        (_("Stacking"), words.meaning(_, "stacking", True), rules.stacking, f"stacking={not rules.stacking}"),
        (_("Four-four-four"), words.meaning(_, "deal", 4), fours, f"deal={3 if fours else 4}"),
    ]
    told = lines(*(f"{bold(name)} · {line}" for name, line, *_rest in variants))
    switches = [choice(name, editor.data("variants", change), on) for name, _line, on, change in variants]
    keyboard = [*rows(switches, 2), _choices(editor, "ending", "variants"), editor.back()]
    return Screen(paragraphs(editor.heading, told), keyboard)


def _options_of(topic: Topic) -> dict[str, Option]:
    return {name: option for name, option in OPTION_DESCRIPTIONS.items() if option.topic is topic}


def _topics(editor: Editor) -> Screen:
    _ = editor.language
    told = (
        f"{bold(_(topic.value))}: " + " · ".join(_(option.label) for option in _options_of(topic).values())
        for topic in Topic
    )
    buttons = [Button(f"{_(topic.value)} ›", editor.data(topic.name)) for topic in Topic]
    return Screen(paragraphs(editor.heading, *told), rows(buttons + editor.back(), 2))


def _topic(editor: Editor, topic: Topic) -> Screen:
    """A switch flips in place, and is explained as it is when on. Any other option opens its choices."""
    _, told, buttons = editor.language, [], []
    for name, option in _options_of(topic).items():
        value, label = getattr(editor.rule_set.rules, name), _(option.label)
        if option.is_switch:
            state = _("on") if value else _("off")
            told.append(lines(f"{bold(label)} · {state}", words.meaning(_, name, True)))
            buttons.append(choice(label, editor.data(topic.name, f"{name}={not value}"), value))
        else:
            told.append(lines(bold(label), words.meaning(_, name, value)))
            buttons.append(Button(f"{label} ›", editor.data(name)))
    warning = snap_limit(_, editor.rule_set.rules) if topic is Topic.FOUR else ""
    text = paragraphs(f"{editor.heading} › {_(topic.value)}", *told, warning)
    return Screen(text, [*rows(buttons, 1), editor.back("options")])


def _option(editor: Editor, name: str) -> Screen:
    _, option = editor.language, OPTION_DESCRIPTIONS[name]
    told = (
        f"{bold(_label(_, name, each.value))} · {words.meaning(_, name, each.value)}"
        for each in option.choices
    )
    buttons = _choices(editor, name, option.topic.name)
    are_numbers = not any(each.label for each in option.choices)
    keyboard = [*rows(buttons, 3 if are_numbers else 2), editor.back(option.topic.name)]
    return Screen(paragraphs(bold(_(option.label)), *told), keyboard)


def _choices(editor: Editor, name: str, page: str) -> list[Button]:
    now = getattr(editor.rule_set.rules, name)
    return [
        choice(
            _label(editor.language, name, each.value),
            editor.data(page, f"{name}={each.value}"),
            each.value == now,
        )
        for each in OPTION_DESCRIPTIONS[name].choices
    ]


def _label(_: Language, name: str, value: object) -> str:
    option = OPTION_DESCRIPTIONS[name]
    if option.is_switch:
        return _("on") if value else _("off")
    return _(label) if (label := option.choice(value).label) else str(value)


def _powers(editor: Editor) -> Screen:
    _ = editor.language
    ranks = [Button(show_rank(rank), editor.data(RANK_LETTERS[rank])) for rank in RANKS]
    text = paragraphs(
        editor.heading, powers_text(_, editor.rule_set.rules), _("Tap a rank to change its powers.")
    )
    return Screen(text, [*rows(ranks, 5), editor.back()])


def _rank(editor: Editor, rank: Rank) -> Screen:
    _, has, letter = editor.language, editor.rule_set.rules.powers[rank], RANK_LETTERS[rank]
    buttons = [
        choice(words.power_labels(_, power), editor.data(letter, f"{power}={power not in has}"), power in has)
        for power in POWERS
    ]
    told = lines(*(power_line(_, power) for power in POWERS))
    text = paragraphs(bold(_("Powers of the {rank}", rank=show_rank(rank))), told)
    return Screen(text, rows(buttons + editor.back("powers"), 2))
