"""The named rule sets. A preset never changes its meaning: records name one and list only what differs."""

from collections.abc import Mapping

from core.cards import RANK_LETTERS, RANKS, NotationError, parse_rank
from core.rules import OPTIONS, Power, Rules, RulesError

JOKER_POWERS: tuple[Power, ...] = ("wild", "invisible", "reverse")


def _preset(name: str, powers: dict[str, str], **options: object) -> Rules:
    rules = Rules(name, ((),) * len(RANKS))
    for letter, names in {"2": "wild reset", "T": "wild burn", "X": " ".join(JOKER_POWERS), **powers}.items():
        rules = rules.with_powers(parse_rank(letter), *names.split())
    for option, value in options.items():
        rules = rules.with_option(option, value)
    return rules


PRESETS = {
    rules.preset: rules
    for rules in (
        _preset("sevens", {"3": "wild invisible", "7": "wild lower"}, opener="4", ending="first_out"),
        _preset("fives", {"5": "wild lower"}, four="together", draw="when_stuck", after_pickup="same"),
        _preset("classic", {}, opener="3", free_pickup=True, pickup_takes_face_up=True),
        _preset(
            "pub",
            {"3": "wild invisible", "7": "lower", "8": "skip"},
            opener="4",
            burn_on_lower=False,
            free_pickup=True,
        ),
        _preset("chance", {"5": "wild lower"}, draw="any_time", free_pickup=True, ending="first_out"),
    )
}
DEFAULT_PRESET = "sevens"


def read_rules(spec: Mapping[str, object]) -> Rules:
    """A preset and its overrides, as a record writes them."""
    name = spec.get("preset", DEFAULT_PRESET)
    if not isinstance(name, str) or (name := name.strip().lower()) not in PRESETS:
        raise RulesError(f"unknown preset {name!r}: the presets are {', '.join(PRESETS)}")
    rules = PRESETS[name]
    for option, value in spec.items():
        if option == "powers":
            rules = _read_powers(rules, value)
        elif option != "preset":
            rules = rules.with_option(option, value.strip() if isinstance(value, str) else value)
    return rules


def _read_powers(rules: Rules, spec: object) -> Rules:
    if not isinstance(spec, dict) or not all(isinstance(names, list) for names in spec.values()):
        raise RulesError('powers must look like {"8": ["wild", "skip"]}')
    named = set()
    for letter, names in spec.items():
        try:
            rank = parse_rank(letter)
        except NotationError as error:
            raise RulesError(f"powers: {error}") from None
        if rank in named:
            raise RulesError(f"powers: the rank {RANK_LETTERS[rank]} appears twice")
        named.add(rank)
        rules = rules.with_powers(rank, *names)
    return rules


def write_rules(rules: Rules) -> dict[str, object]:
    base = PRESETS[rules.preset]
    spec: dict[str, object] = {"preset": rules.preset}
    spec |= {name: getattr(rules, name) for name in OPTIONS if getattr(rules, name) != getattr(base, name)}
    if powers := {RANK_LETTERS[r]: list(rules.powers[r]) for r in RANKS if rules.powers[r] != base.powers[r]}:
        spec["powers"] = powers
    return spec
