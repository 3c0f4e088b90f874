"""The editor of a group's rules."""

from html import escape

from core.cards import RANK_LETTERS, RANKS, Rank, parse_rank, show_rank
from core.presets import JOKER_POWERS, PRESETS
from core.rules import OPTIONS, POWERS, PowersClash, Rules
from tgbot.chat.buttons.rules import EditRules
from tgbot.chat.screens.labels import game_name, group_name, losers_title
from tgbot.chat.screens.language import LANGUAGES, N_, Language, language
from tgbot.chat.screens.layout import bold, choice, lines, paragraphs, rows
from tgbot.chat.screens.rules import wording as words
from tgbot.model.group import GAME_NAMES, Style
from tgbot.model.screen import Button, Screen

EIGHT = parse_rank("8")
OPTION_NAMES = {
    "deal": N_("Cards dealt"),
    "packs": N_("Packs"),
    "opener": N_("Who starts"),
    "four": N_("Four of a kind"),
    "burn_on_lower": N_("Burning on “lower”"),
    "draw": N_("Drawing"),
    "after_pickup": N_("After a pickup"),
    "free_pickup": N_("Pickup by choice"),
    "pickup_takes_face_up": N_("Face-up pickup"),
}


def clash_reason(_: Language, clash: PowersClash) -> str:
    first, second = _(words.POWER_NAMES[clash.first]), _(words.POWER_NAMES[clash.second])
    if "burn" in (clash.first, clash.second):
        why = _("A burn clears the pile and keeps the turn, which leaves the other power nothing to do.")
    elif "skip" in (clash.first, clash.second):
        why = _("One keeps the turn and the other passes it on.")
    else:
        why = _("Each says something different about what may follow.")
    return _("“{first}” and “{second}” cannot share a card. {why}", first=first, second=second, why=why)


class Editor:
    def __init__(self, _: Language, chat: int, style: Style, rules: Rules) -> None:
        self._language, self._chat, self._style, self._rules = _, chat, style, rules

    def page(self, name: str) -> Screen | None:
        if name in OPTION_NAMES:
            return self._option(name)
        if name in list(RANK_LETTERS):
            return self._rank(parse_rank(name))
        pages = {"main": self._main, "options": self._options, "powers": self._powers, "group": self._group}
        return self._done() if name == "done" else pages[name]() if name in pages else None

    def _data(self, page: str, change: str = "") -> str:
        return EditRules(self._chat, page, change).data

    def _back(self, page: str = "main") -> list[Button]:
        return [Button(self._language("‹ Back"), self._data(page))]

    def _heading(self) -> str:
        _ = self._language
        return bold(_("House rules: {group}", group=escape(group_name(_, self._style.title), quote=False)))

    def _main(self) -> Screen:
        _, rules = self._language, self._rules
        eights = rules.powers[EIGHT] == JOKER_POWERS
        variants = [
            (_("Jokers"), words.powers_line(_, rules, RANKS[-1]), rules.jokers, f"jokers={not rules.jokers}"),
            (
                _("Eights as jokers"),
                _("An 8 is wild and invisible, and reverses."),
                eights,
                f"eights={not eights}",
            ),
            (
                _("Stacking"),
                words.meaning(_, "stacking", True),
                rules.stacking,
                f"stacking={not rules.stacking}",
            ),
            (
                _("Four-four-four"),
                words.meaning(_, "deal", 4),
                rules.deal == 4,
                f"deal={3 if rules.deal == 4 else 4}",
            ),
        ]
        endings = [(_("First out wins"), "first_out"), (_("Last one loses"), "last_in")]
        text = paragraphs(
            lines(self._heading(), words.summary(_, rules)),
            lines(_("<i>Start from a preset</i>"), words.presets_overview(_)),
            lines(_("<i>Add variants</i>"), *(f"{bold(name)} · {line}" for name, line, *_rest in variants)),
        )
        presets = [Button(self._preset_label(name), self._data("main", f"preset={name}")) for name in PRESETS]
        keyboard = [
            *rows(presets, 3),
            *rows([choice(name, self._data("main", change), on) for name, _line, on, change in variants], 2),
            [choice(name, self._data("main", f"ending={end}"), rules.ending == end) for name, end in endings],
            [
                Button(_("More options ›"), self._data("options")),
                Button(_("Card powers ›"), self._data("powers")),
            ],
            [
                Button(_("Group settings ›"), self._data("group")),
                Button(_("Done"), self._data("done"), "success"),
            ],
        ]
        return Screen(text, keyboard)

    def _preset_label(self, name: str) -> str:
        _ = self._language
        label = _(words.PRESET_NAMES[name])
        if name != self._rules.preset:
            return label
        return f"✓ {label}" if self._rules == PRESETS[name] else _("↺ Reset")

    def _options(self) -> Screen:
        _ = self._language
        told = (
            f"{bold(_(name))}: {words.meaning(_, key, getattr(self._rules, key))}"
            for key, name in OPTION_NAMES.items()
        )
        buttons = [Button(_(name), self._data(key)) for key, name in OPTION_NAMES.items()]
        return Screen(paragraphs(self._heading(), lines(*told)), rows(buttons + self._back(), 2))

    def _option(self, key: str) -> Screen:
        _ = self._language
        marks = dict(zip(OPTIONS[key], "ABC", strict=False))
        told = (f"{bold(mark)} · {words.meaning(_, key, value)}" for value, mark in marks.items())
        buttons = [
            choice(mark, self._data("options", f"{key}={value}"), value == getattr(self._rules, key))
            for value, mark in marks.items()
        ]
        return Screen(paragraphs(bold(_(OPTION_NAMES[key])), *told), [buttons, self._back("options")])

    def _powers(self) -> Screen:
        _, rules = self._language, self._rules
        told = (words.powers_line(_, rules, rank) for rank in words.special_ranks(rules))
        ranks = [Button(show_rank(rank), self._data(RANK_LETTERS[rank])) for rank in RANKS]
        text = paragraphs(self._heading(), lines(*told), _("Tap a rank to change its powers."))
        return Screen(text, [*rows(ranks, 5), self._back()])

    def _rank(self, rank: Rank) -> Screen:
        _, has, letter = self._language, self._rules.powers[rank], RANK_LETTERS[rank]
        told = (f"{bold(_(words.POWER_NAMES[power]))}: {_(words.POWER_MEANINGS[power])}" for power in POWERS)
        buttons = [
            choice(
                _(words.POWER_NAMES[power]), self._data(letter, f"{power}={power not in has}"), power in has
            )
            for power in POWERS
        ]
        text = paragraphs(bold(_("Powers of the {rank}", rank=show_rank(rank))), lines(*told))
        return Screen(text, [*rows(buttons, 2), self._back("powers")])

    def _group(self) -> Screen:
        _, style = self._language, self._style
        speaks = language(style.language)
        text = paragraphs(
            self._heading(),
            lines(
                _(
                    "The game is called {game}. The loser's title: {title}",
                    game=game_name(style.game),
                    title=losers_title(_, style.game),
                ),
                _("🌐 Language: {language}", language=speaks.name),
                _("A quiet log tells the same story in as few messages as possible."),
            ),
        )
        keyboard = [
            *rows(
                [choice(game_name(g), self._data("group", f"game={g}"), g == style.game) for g in GAME_NAMES],
                2,
            ),
            *rows(
                [
                    choice(language(c).name, self._data("group", f"language={c}"), c == speaks.code)
                    for c in LANGUAGES
                ],
                2,
            ),
            [
                choice(
                    _("Quiet log"), self._data("group", f"quiet_log={not style.quiet_log}"), style.quiet_log
                )
            ],
            self._back(),
        ]
        return Screen(text, keyboard)

    def _done(self) -> Screen:
        _ = self._language
        saved = _("Saved for the group's next deal. Games under way keep their rules.")
        return Screen(
            paragraphs(lines(self._heading(), words.summary(_, self._rules)), saved), [self._back()]
        )
