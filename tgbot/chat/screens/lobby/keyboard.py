"""A lobby's buttons. Options take the place of the middle row, so Join and Deal never move far."""

from typing import Literal
from urllib.parse import quote

from core.computer.levels import LEVELS
from core.presets import PRESETS
from core.rules import MAX_SEATS
from tgbot.chat.buttons.lobby import (
    AddComputer,
    CancelLobby,
    ChooseBrisk,
    ChooseClock,
    ChooseName,
    ChooseRules,
    ChooseSelfDeal,
    ChooseShort,
    ChooseStart,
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
from tgbot.chat.buttons.teaching import Learn
from tgbot.chat.screen import Button, Keyboard, Submenu, bot_link, choice, rows
from tgbot.model.group import GAME_NAMES
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.timezones.moments import read_start
from tgbot.views.table_view import TableView
from tgbot.wording.labels import LEVEL_NAMES, Labels, game_name
from tgbot.wording.language import Language
from tgbot.wording.rules import preset_label, set_name
from tgbot.wording.times import duration, plain_moment

LINK_PREFIX = "t_"

_CLOCKS = (30, MINUTE, 5 * MINUTE, 2 * HOUR, 4 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 3 * DAY, 7 * DAY, None)
_SLOW_WAITS = (HOUR, 6 * HOUR, DAY)
_LIVE_WAITS = (5 * MINUTE, 15 * MINUTE, HOUR)
_EVENING = ("19:00", "20:00", "21:00")
_COUNTS_OFFERED = 6


class LobbyPage(TableView, frozen=True):
    submenu: Submenu | None
    rule_sets: tuple[tuple[str, str], ...]
    secret: str  # of the link, for a reader who is seated
    roll_call: str
    not_here: tuple[int, ...]  # who would be left out for that
    not_invited: tuple[tuple[str, str], ...]  # first and last names
    hosts_zone: str | None
    is_close_together: bool


def table_link(table: LobbyPage, bot: str) -> str:
    return bot_link(bot, f"{LINK_PREFIX}{table.id}_{table.secret}")


def group_keyboard(labels: Labels, table: LobbyPage, bot: str) -> Keyboard:
    _ = labels.language
    seating = [Button(_("Join"), Join(table.id).data, "primary"), _leave(_, table)]
    if question := _question(_, table):
        return [seating, *question]
    if choices := _submenu(labels, table):
        return [seating, *choices, [_back(_, table), _deal(_, table)]]
    # Start comes first: no lesson can be sent before it.
    helping = press_start_button(_, bot) if _is_someone_missing(table) else learn_button(_)
    return [seating, _pace_and_options(_, table), [helping], [_deal(_, table)]]


def private_keyboard(labels: Labels, table: LobbyPage, bot: str, sets_up: bool) -> Keyboard:
    _ = labels.language
    deal = [_deal(_, table)] if offers_deal_in_private(table) else []
    if (sets_up or table.submenu == "deal") and (question := _question(_, table)):
        return question
    if sets_up and (choices := _submenu(labels, table)):
        return [*choices, [_back(_, table), *deal]]
    keyboard = []
    if table.roll_call == "made" and table.me.user in table.not_here:
        return [[Button(_("I am here"), Join(table.id).data, "primary"), _leave(_, table)]]
    if table.home.is_by_invitation and len(table.seats) < MAX_SEATS:
        text = _("Play {game} with me!", game=game_name(table.style.game))
        url = (
            f"https://t.me/share/url?url={quote(table_link(table, bot), safe='')}&text={quote(text, safe='')}"
        )
        keyboard.append([Button(_("Share the link"), style="primary" if sets_up else "", url=url)])
    if sets_up:
        keyboard.append(_pace_and_options(_, table))
    if table.me.profile.newcomer:
        keyboard.append([learn_button(_)])
    elif not sets_up:
        keyboard.append([Button(_("How to play"), HowToPlay(table.id).data)])
    return [*keyboard, [_leave(_, table), *deal]]


def offers_deal_in_private(table: LobbyPage) -> bool:
    """The first to accept an invitation would tap it, and leave the others out."""
    if table.roll_call:
        return False
    return not (table.lobby.holds_seats if table.home.is_by_invitation else table.lobby.undecided)


def learn_button(_: Language) -> Button:
    return Button(_("🎓 Learn in two minutes"), Learn().data)


def press_start_button(_: Language, bot: str) -> Button:
    return Button(_("Open the bot and press Start"), url=bot_link(bot, "join"))


def _is_someone_missing(table: LobbyPage) -> bool:
    return not all(seat.reachable for seat in table.seats)


def _deal(_: Language, table: LobbyPage) -> Button:
    return Button(_("Deal"), Deal(table.id).data, "success")


def _leave(_: Language, table: LobbyPage) -> Button:
    return Button(_("Leave"), LeaveLobby(table.id).data)


def _back(_: Language, table: LobbyPage) -> Button:
    is_nested = table.submenu != "more"
    return _opens(_("‹ Back"), table, "more" if is_nested else "")


def _opens(label: str, table: LobbyPage, submenu: Submenu | Literal[""]) -> Button:
    return Button(label, OpenSubmenu(table.id, submenu).data)


def _question(_: Language, table: LobbyPage) -> Keyboard:
    """The harmless answer is at the bottom, where a second tap may land."""
    if table.submenu == "cancel":
        cancel = Button(_("Cancel the game"), CancelLobby(table.id).data, "danger")
        return [[cancel], [_opens(_("‹ Back"), table, "")]]
    if table.submenu == "deal" and (_is_someone_missing(table) or table.lobby.holds_seats or table.not_here):
        without = Button(_("Deal without them"), DealWithout(table.id).data, "danger")
        return [[without], [_opens(_("Wait for them"), table, "")]]
    return []


def _pace_and_options(_: Language, table: LobbyPage) -> list[Button]:
    label, pace = (_("Play over days"), "slow") if table.live else (_("Make it live"), "live")
    return [Button(label, ChooseClock(table.id, pace).data), _opens(_("⚙️ Options"), table, "more")]


def _submenu(labels: Labels, table: LobbyPage) -> Keyboard:
    _ = labels.language
    match table.submenu:
        case "more":
            return _options(_, table)
        case "rules":
            return [*_rules(_, table), [Button(_("How to play"), HowToPlay(table.id).data)]]
        case "clock":
            return rows([_clock(_, table, clock) for clock in _CLOCKS], 3)
        case "computers":
            add = [
                Button(f"+ {_(LEVEL_NAMES[level])}", AddComputer(table.id, level).data) for level in LEVELS
            ]
            remove = Button(_("Remove one"), AddComputer(table.id, "").data)
            return [add, [remove]] if any(seat.computer for seat in table.seats) else [add]
        case "self_deal":
            return _start(_, table)
        case "remove":
            people = [
                Button(f"✕ {name}", RemoveFromLobby(table.id, seat.user).data)
                for name, seat in zip(labels.plain_names, table.seats, strict=True)
                if seat.user and not (seat.host and table.home.is_by_invitation)
            ]
            return rows(people, 2)
    return []


def _options(_: Language, table: LobbyPage) -> Keyboard:
    terms, game = table.terms, table.style.game
    following = GAME_NAMES[(GAME_NAMES.index(game) + 1) % len(GAME_NAMES)]
    name = Button(_("Name: {game}", game=game_name(game)), ChooseName(table.id, following).data)
    has_others = sum(not seat.computer for seat in table.seats) > 1
    buttons = [
        _opens(_("🃏 Rules"), table, "rules"),
        _opens(_("⏱ Clock"), table, "clock"),
        _opens(_("🕗 Start time"), table, "self_deal"),
        _opens(_("🤖 Add bot"), table, "computers"),
        choice(_("Short game"), ChooseShort(table.id, not terms.short).data, terms.short),
        None if table.live else choice(_("Brisk"), ChooseBrisk(table.id, not terms.brisk).data, terms.brisk),
        name if table.home.is_by_invitation else Button(_("🔔 Notify me"), Subscribe().data),
        _opens(_("Remove…"), table, "remove") if has_others else None,
        _opens(_("Cancel…"), table, "cancel"),
    ]
    return rows([button for button in buttons if button], 2)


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


def _start(_: Language, table: LobbyPage) -> Keyboard:
    lobby, least, zone = table.lobby, max(len(table.seats), 1) + 1, table.hosts_zone
    times = sorted(time for hour in _EVENING if zone for time in read_start(hour, table.now, zone))
    hours = [
        choice(
            plain_moment(_, time, table.now, zone), ChooseStart(table.id, time).data, time == lobby.deal_at
        )
        for time in times
    ]
    waits = [
        Button(_("In {time}", time=duration(_, wait)), ChooseSelfDeal(table.id, 0, wait).data)
        for wait in (_LIVE_WAITS if table.live else _SLOW_WAITS)
    ]
    counts = [
        choice(_("{n} players", n=count), ChooseSelfDeal(table.id, count).data, count == lobby.deal_with)
        for count in range(least, least + _COUNTS_OFFERED)
        if count <= MAX_SEATS or not table.home.is_by_invitation
    ]
    by_hand = choice(
        _("When we tap Deal"), ChooseSelfDeal(table.id).data, not (lobby.deal_with or lobby.deal_at)
    )
    return [*rows(hours, 3), waits, *rows(counts, 3), [by_hand]]
