"""The lobby: one message, edited in place until the deal."""

from core.computer.levels import LEVELS
from core.presets import PRESETS
from core.rules import MAX_SEATS, MIN_SEATS
from tgbot.message import Button, Keyboard, Screen
from tgbot.screens.cast import LEVEL_NAMES, Cast, game_name
from tgbot.screens.language import Language
from tgbot.screens.layout import bold, bot_link, choice, lines, paragraphs, rows
from tgbot.screens.rules import preset_label, presets_overview, summary
from tgbot.screens.times import duration
from tgbot.tables.limits import DAY, HOUR, MINUTE
from tgbot.tables.scene import Scene

_CLOCKS = (30, MINUTE, 5 * MINUTE, 2 * HOUR, 4 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, None)


def lobby_screen(scene: Scene, bot: str) -> Screen:
    cast = Cast(scene)
    _ = cast.language
    name = game_name(scene.style.game)
    heading = bold(_("{game}, table {number}", game=name, number=scene.number) if scene.number else name)
    terms = lines(summary(_, scene.rules), clock_line(_, scene))
    if scene.game:
        players = _("Playing: {names}", names=", ".join(cast.names))
        where = _("Your cards are in your private chat with @{bot}.", bot=bot)
        return Screen(paragraphs(lines(heading, players), terms, where))
    if scene.stage != "lobby":
        return Screen(
            lines(heading, _("This table closed before the deal.")), [[Button(_("New game"), "new")]]
        )
    missing = [index for index, face in enumerate(scene.faces) if not face.reachable]
    text = paragraphs(
        lines(_("{game}: who is in?", game=heading), *_seats(cast, scene)),
        terms,
        presets_overview(_) if scene.drawer == "rules" else "",
        lines(_more_cards(_, scene), _next_step(cast, scene, missing)),
    )
    start = [[Button(_("Open the bot and press Start"), url=bot_link(bot, "join"))]] if missing else []
    seating = [Button(_("Join"), f"join:{scene.id}", "primary"), Button(_("Leave"), f"leave:{scene.id}")]
    return Screen(
        text, [seating, *start, *_choices(_, scene), [Button(_("Deal"), f"deal:{scene.id}", "success")]]
    )


def moved_down_screen(scene: Scene) -> Screen:
    return Screen(Cast(scene).language("Continued below ↓"))


def clock_line(_: Language, scene: Scene) -> str:
    if scene.clock is None:
        return _("⏱ No clock: take your time.")
    if scene.live:
        return _("⏱ Live: {time} a turn.", time=duration(_, scene.clock))
    return _("⏱ {time} a turn, not counting your night.", time=duration(_, scene.clock))


def _seats(cast: Cast, scene: Scene) -> list[str]:
    _ = cast.language
    return [
        f"{number}. {name}" + (" · " + _("host") if face.host else "") + ("" if face.reachable else " ⏳")
        for number, (name, face) in enumerate(zip(cast.names, scene.faces, strict=True), 1)
    ]


def _more_cards(_: Language, scene: Scene) -> str:
    players = sum(face.reachable for face in scene.faces)
    dealt = scene.rules.enough_for(players)
    if dealt.packs != scene.rules.packs:
        return _(
            "{players} players need more cards: I will deal from {n} packs.", players=players, n=dealt.packs
        )
    if dealt.jokers != scene.rules.jokers:
        return _("{players} players need more cards: I will add the jokers.", players=players)
    return ""


def _next_step(cast: Cast, scene: Scene, missing: list[int]) -> str:
    _ = cast.language
    if missing:
        return _(
            "⏳ {names}: press Start in my private chat, or I cannot deal you in.",
            names=cast.list_of(missing),
        )
    if len(scene.faces) < MIN_SEATS:
        return _("Waiting for players: {least} to {most} can play.", least=MIN_SEATS, most=MAX_SEATS)
    if len(scene.faces) == MAX_SEATS:
        return _("This table is full. Join opens the next one.")
    return _("Any player can deal when everyone is in.")


def _choices(_: Language, scene: Scene) -> Keyboard:
    table, back = scene.id, Button(_("‹ Back"), f"drawer:{scene.id}:")
    if scene.drawer == "rules":
        presets = [
            choice(preset_label(_, name), f"preset:{table}:{name}", rules == scene.rules)
            for name, rules in PRESETS.items()
        ]
        return rows([*presets, Button(_("House rules…"), f"edit:{table}"), back], 2)
    if scene.drawer == "clock":
        clocks = [
            choice(
                duration(_, clock) if clock else _("No clock"),
                f"clock:{table}:{f'{clock}s' if clock else 'none'}",
                clock == scene.clock,
            )
            for clock in _CLOCKS
        ]
        return rows([*clocks, back], 3)
    if scene.drawer == "computers":
        add = [Button(f"+ {_(LEVEL_NAMES[level])}", f"bot:{table}:{level}") for level in LEVELS]
        remove = (
            [Button(_("Remove one"), f"bot:{table}:")] if any(face.computer for face in scene.faces) else []
        )
        return [add, [*remove, back]]
    return [
        [
            choice(_("Play over days"), f"clock:{table}:slow", not scene.live),
            choice(_("Play now"), f"clock:{table}:live", scene.live),
        ],
        [
            Button(_("🃏 Rules"), f"drawer:{table}:rules"),
            Button(_("⏱ Clock"), f"drawer:{table}:clock"),
            Button(_("🤖 Add bot"), f"drawer:{table}:computers"),
        ],
    ]
