"""The lobby: one message, edited in place until the deal."""

from core.computer.levels import LEVELS
from core.presets import PRESETS
from core.rules import MAX_SEATS, MIN_SEATS
from tgbot.chat.buttons.lobby import (
    AddComputer,
    ChooseClock,
    ChooseRules,
    Deal,
    Join,
    LeaveLobby,
    NewGame,
    OpenSubmenu,
)
from tgbot.chat.buttons.rules import OpenEditor
from tgbot.chat.screens.labels import LEVEL_NAMES, Labels, game_name
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, bot_link, choice, lines, paragraphs, rows
from tgbot.chat.screens.rules.wording import preset_label, presets_overview, summary
from tgbot.chat.screens.times import duration
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.model.screen import Button, Keyboard, Screen
from tgbot.views.table_view import TableView

_CLOCKS = (30, MINUTE, 5 * MINUTE, 2 * HOUR, 4 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, None)


def lobby_screen(table: TableView, bot: str) -> Screen:
    labels = Labels(table)
    _ = labels.language
    name = game_name(table.style.game)
    heading = bold(_("{game}, table {number}", game=name, number=table.number) if table.number else name)
    terms = lines(summary(_, table.rules), clock_line(_, table))
    if table.game:
        players = _("Playing: {names}", names=", ".join(labels.names))
        where = _("Your cards are in your private chat with @{bot}.", bot=bot)
        return Screen(paragraphs(lines(heading, players), terms, where))
    if table.stage != "lobby":
        return Screen(
            lines(heading, _("This table closed before the deal.")), [[Button(_("New game"), NewGame().data)]]
        )
    missing = [index for index, seat in enumerate(table.seats) if not seat.reachable]
    text = paragraphs(
        lines(_("{game}: who is in?", game=heading), *_seats(labels, table)),
        terms,
        presets_overview(_) if table.submenu == "rules" else "",
        lines(_more_cards(_, table), _next_call(labels, table, missing)),
    )
    start = [[Button(_("Open the bot and press Start"), url=bot_link(bot, "join"))]] if missing else []
    seating = [
        Button(_("Join"), Join(table.id).data, "primary"),
        Button(_("Leave"), LeaveLobby(table.id).data),
    ]
    return Screen(
        text, [seating, *start, *_choices(_, table), [Button(_("Deal"), Deal(table.id).data, "success")]]
    )


def moved_down_screen(table: TableView) -> Screen:
    return Screen(Labels(table).language("Continued below ↓"))


def clock_line(_: Language, table: TableView) -> str:
    if table.clock is None:
        return _("⏱ No clock: take your time.")
    if table.live:
        return _("⏱ Live: {time} a turn. The clock runs at night too.", time=duration(_, table.clock))
    return _("⏱ {time} a turn, not counting your night.", time=duration(_, table.clock))


def _seats(labels: Labels, table: TableView) -> list[str]:
    _ = labels.language
    return [
        f"{number}. {name}" + (" · " + _("host") if seat.host else "") + ("" if seat.reachable else " ⏳")
        for number, (name, seat) in enumerate(zip(labels.names, table.seats, strict=True), 1)
    ]


def _more_cards(_: Language, table: TableView) -> str:
    players = sum(seat.reachable for seat in table.seats)
    dealt = table.rules.enough_for(players)
    if dealt.packs != table.rules.packs:
        return _(
            "{players} players need more cards: I will deal from {n} packs.", players=players, n=dealt.packs
        )
    if dealt.jokers != table.rules.jokers:
        return _("{players} players need more cards: I will add the jokers.", players=players)
    return ""


def _next_call(labels: Labels, table: TableView, missing: list[int]) -> str:
    _ = labels.language
    if missing:
        return _(
            "⏳ {names}: press Start in my private chat, or I cannot deal you in.",
            names=labels.list_of(missing),
        )
    if len(table.seats) < MIN_SEATS:
        return _("Waiting for players: {least} to {most} can play.", least=MIN_SEATS, most=MAX_SEATS)
    if len(table.seats) == MAX_SEATS:
        return _("This table is full. Join opens the next one.")
    return _("Any player can deal when everyone is in.")


def _choices(_: Language, table: TableView) -> Keyboard:
    table_id, back = table.id, Button(_("‹ Back"), OpenSubmenu(table.id, "").data)
    if table.submenu == "rules":
        presets = [
            choice(preset_label(_, name), ChooseRules(table_id, name).data, rules == table.rules)
            for name, rules in PRESETS.items()
        ]
        return rows([*presets, Button(_("House rules…"), OpenEditor(table_id).data), back], 2)
    if table.submenu == "clock":
        clocks = [
            choice(
                duration(_, clock) if clock else _("No clock"),
                ChooseClock(table_id, f"{clock}s" if clock else "none").data,
                clock == table.clock,
            )
            for clock in _CLOCKS
        ]
        return rows([*clocks, back], 3)
    if table.submenu == "computers":
        add = [Button(f"+ {_(LEVEL_NAMES[level])}", AddComputer(table_id, level).data) for level in LEVELS]
        remove = (
            [Button(_("Remove one"), AddComputer(table_id, "").data)]
            if any(seat.computer for seat in table.seats)
            else []
        )
        return [add, [*remove, back]]
    return [
        [
            choice(_("Play over days"), ChooseClock(table_id, "slow").data, not table.live),
            choice(_("Play now"), ChooseClock(table_id, "live").data, table.live),
        ],
        [
            Button(_("🃏 Rules"), OpenSubmenu(table_id, "rules").data),
            Button(_("⏱ Clock"), OpenSubmenu(table_id, "clock").data),
            Button(_("🤖 Add bot"), OpenSubmenu(table_id, "computers").data),
        ],
    ]
