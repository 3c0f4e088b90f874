"""A lobby's buttons. A submenu takes the place of the rows of choices, so Join and Deal are always there."""

from urllib.parse import quote

from core.computer.levels import LEVELS
from core.presets import PRESETS
from core.rules import MAX_SEATS
from tgbot.chat.buttons.lobby import (
    AddComputer,
    ChooseBrisk,
    ChooseClock,
    ChooseRules,
    ChooseSelfDeal,
    ChooseShort,
    Deal,
    DealWithout,
    HowToPlay,
    Join,
    LeaveLobby,
    OpenSubmenu,
    RemoveFromLobby,
    Subscribe,
)
from tgbot.chat.buttons.rules import OpenEditor
from tgbot.chat.screen import Button, Keyboard, Submenu, bot_link, choice, rows
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.views.table_view import TableView
from tgbot.wording.labels import LEVEL_NAMES, Labels
from tgbot.wording.language import Language
from tgbot.wording.rules import preset_label, set_name
from tgbot.wording.times import duration

LINK_PREFIX = "t_"

_CLOCKS = (30, MINUTE, 5 * MINUTE, 2 * HOUR, 4 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, None)
_SLOW_WAITS = (HOUR, 6 * HOUR, DAY)
_LIVE_WAITS = (2 * MINUTE, 5 * MINUTE, 15 * MINUTE)
_COUNTS_OFFERED = 6


class LobbyPage(TableView, frozen=True):
    submenu: Submenu | None
    rule_sets: tuple[tuple[str, str], ...]
    secret: str  # of the link, for a reader who is seated


def table_link(table: LobbyPage, bot: str) -> str:
    return bot_link(bot, f"{LINK_PREFIX}{table.id}_{table.secret}")


def group_keyboard(labels: Labels, table: LobbyPage, bot: str) -> Keyboard:
    _ = labels.language
    seating = [
        Button(_("Join"), Join(table.id).data, "primary"),
        Button(_("Leave"), LeaveLobby(table.id).data),
        Button(_("🔔 Notify me"), Subscribe().data),
    ]
    start = [[press_start_button(_, bot)]] if _is_someone_missing(table) else []
    return [seating, *start, *(_question(_, table) or [*_choices(labels, table), [_deal(_, table)]])]


def private_keyboard(labels: Labels, table: LobbyPage, bot: str, sets_up: bool) -> Keyboard:
    _, top = labels.language, []
    if table.home.is_by_invitation and len(table.seats) < MAX_SEATS:
        link, text = (quote(each, safe="") for each in (table_link(table, bot), _("Play Shithead with me!")))
        top = [
            [
                Button(
                    _("Share the link"), style="primary", url=f"https://t.me/share/url?url={link}&text={text}"
                )
            ]
        ]
    choices = _choices(labels, table) if sets_up else [[Button(_("How to play"), HowToPlay(table.id).data)]]
    last_row = [Button(_("Leave"), LeaveLobby(table.id).data)]
    last_row += [_deal(_, table)] if offers_deal_in_private(table) else []
    return [*top, *(_question(_, table) or [*choices, last_row])]


def offers_deal_in_private(table: LobbyPage) -> bool:
    """The first to accept an invitation would tap it, and leave the others out."""
    return not (table.lobby.holds_seats if table.home.is_by_invitation else table.lobby.undecided)


def press_start_button(_: Language, bot: str) -> Button:
    return Button(_("Open the bot and press Start"), url=bot_link(bot, "join"))


def _is_someone_missing(table: LobbyPage) -> bool:
    return not all(seat.reachable for seat in table.seats)


def _deal(_: Language, table: LobbyPage) -> Button:
    return Button(_("Deal"), Deal(table.id).data, "success")


def _question(_: Language, table: LobbyPage) -> Keyboard:
    """The harmless answer is at the bottom, where a second tap on Deal may land."""
    if table.submenu != "deal" or not (_is_someone_missing(table) or table.lobby.holds_seats):
        return []
    return [
        [Button(_("Deal without them"), DealWithout(table.id).data, "danger")],
        [Button(_("Wait for them"), OpenSubmenu(table.id, "").data)],
    ]


def _choices(labels: Labels, table: LobbyPage) -> Keyboard:
    _ = labels.language
    back = Button(_("‹ Back"), OpenSubmenu(table.id, "").data)
    match table.submenu:
        case "rules":
            return [*_rules(_, table), [Button(_("How to play"), HowToPlay(table.id).data), back]]
        case "clock":
            return rows([*(_clock(_, table, clock) for clock in _CLOCKS), back], 3)
        case "computers":
            add = [
                Button(f"+ {_(LEVEL_NAMES[level])}", AddComputer(table.id, level).data) for level in LEVELS
            ]
            remove = Button(_("Remove one"), AddComputer(table.id, "").data)
            return [add, [remove, back] if any(seat.computer for seat in table.seats) else [back]]
        case "more":
            return [
                [Button(_("Start by itself…"), OpenSubmenu(table.id, "self_deal").data)],
                [Button(_("Remove someone…"), OpenSubmenu(table.id, "remove").data)],
                [back],
            ]
        case "self_deal":
            return _self_deal(_, table, back)
        case "remove":
            people = [
                Button(f"✕ {name}", RemoveFromLobby(table.id, seat.user).data)
                for name, seat in zip(labels.plain_names, table.seats, strict=True)
                if seat.user and not (seat.host and table.home.is_by_invitation)
            ]
            return [*rows(people, 2), [back]]
    return _main_choices(_, table)


def _main_choices(_: Language, table: LobbyPage) -> Keyboard:
    brisk = choice(_("Brisk"), ChooseBrisk(table.id, not table.terms.brisk).data, table.terms.brisk)
    short = _("Short") if table.terms.short else _("Short game")  # a phone has no room for the tick as well
    return [
        [
            choice(_("Play over days"), ChooseClock(table.id, "slow").data, not table.live),
            choice(_("Play now"), ChooseClock(table.id, "live").data, table.live),
        ],
        [
            Button(_("🃏 Rules"), OpenSubmenu(table.id, "rules").data),
            Button(_("⏱ Clock"), OpenSubmenu(table.id, "clock").data),
            Button(_("🤖 Add bot"), OpenSubmenu(table.id, "computers").data),
        ],
        [
            choice(short, ChooseShort(table.id, not table.terms.short).data, table.terms.short),
            *([] if table.live else [brisk]),
            Button(_("More…"), OpenSubmenu(table.id, "more").data),
        ],
    ]


def _rules(_: Language, table: LobbyPage) -> Keyboard:
    sets = [
        choice(set_name(_, name), ChooseRules(table.id, set_id).data, set_id == table.terms.rule_set)
        for set_id, name in table.rule_sets
    ]
    in_force = None if table.terms.rule_set else table.rules
    presets = [
        choice(
            preset_label(_, name),
            ChooseRules(table.id, name).data,
            in_force == (rules.with_option("stock", "none") if table.terms.short else rules),
        )
        for name, rules in PRESETS.items()
    ]
    return [*rows(sets, 2), *rows([*presets, Button(_("House rules…"), OpenEditor(table.id).data)], 2)]


def _clock(_: Language, table: LobbyPage, clock: int | None) -> Button:
    data = ChooseClock(table.id, f"{clock}s" if clock else "none").data
    return choice(duration(_, clock) if clock else _("No clock"), data, clock == table.clock)


def _self_deal(_: Language, table: LobbyPage, back: Button) -> Keyboard:
    lobby, least = table.lobby, max(len(table.seats), 1) + 1
    counts = [
        choice(_("{n} players", n=count), ChooseSelfDeal(table.id, count).data, count == lobby.deal_with)
        for count in range(least, least + _COUNTS_OFFERED)
        if count <= MAX_SEATS or not table.home.is_by_invitation
    ]
    waits = [
        Button(_("In {time}", time=duration(_, wait)), ChooseSelfDeal(table.id, 0, wait).data)
        for wait in (_LIVE_WAITS if table.live else _SLOW_WAITS)
    ]
    by_hand = choice(_("Neither"), ChooseSelfDeal(table.id).data, not (lobby.deal_with or lobby.deal_at))
    return [*rows(counts, 3), waits, [by_hand, back]]
