"""The journal as lines of text: the group's log, and "since your last turn"."""

from html import escape
from typing import assert_never

from core import events
from core.cards import rank_of, show_card, show_cards
from tgbot.model.journal import Announcement, By, Entry
from tgbot.names import tell_apart
from tgbot.views.seats import in_era
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels, labels_in_era
from tgbot.wording.language import N_
from tgbot.wording.times import moment

_FOR_YOU = N_("{move} (Play for me)")
_REASONS: dict[By, str] = {
    "plan": _FOR_YOU,
    "forced": N_("{move} (no choice)"),
    "routine": _FOR_YOU,
    "brisk": _FOR_YOU,
    "snap": _FOR_YOU,
    "timeout": N_("⏰ {move} (out of time: the stand-in chose)"),
    "autopilot": N_("{move} (the stand-in)"),
}
_ANNOUNCEMENTS: dict[Announcement, str] = {
    "dealt": N_("The cards are dealt."),
    "autopilot": N_("💤 {name} missed two turns. The stand-in plays until they tap anything."),
    "back": N_("👋 {name} is back"),
    "away": N_("🏖 {name} is away until {time}. The clock will wait."),
    "away_stand_in": N_("🏖 {name} is away until {time}. The stand-in will play."),
    "unreachable": N_("📵 {name}: I cannot message you. Open @{bot} and press Start. Your clock still runs."),
    "unreachable_again": N_("📵 I cannot message {name}, whose clock still runs."),
    "account_deleted": N_("💤 {name} has left Telegram. The stand-in takes over."),
    "left_group": N_("{name} is no longer in the group, and can finish this game in private."),
    "new_host": N_("{name} is the host now."),
    "paused": N_("⏸ Everyone is away, so the game is paused until someone is back."),
    "resumed": N_("▶️ The game goes on."),
    "closing": N_("⌛ Nobody has played for a long time. The table closes on {time} unless someone does."),
    "abandoned": N_("The table was closed, as nobody was playing."),
    "round_ends": N_("⌛ This round ends by {time}. Then the stand-in finishes for everyone."),
    "round_over": N_("⌛ The round's time is up, so the stand-in finishes for everyone."),
    "cut_short": N_("Only computers are left, so all but the one with the fewest cards give up."),
    "restored": N_("♻️ This game was restored from a backup, and goes on from here. Later moves are undone."),
}


def cancellation(labels: Labels, table: TableView, seat: int | None) -> str:
    _ = labels.language
    if table.cancelled_by is None:
        return _("The game was cancelled.")
    outsider = escape(tell_apart([(table.cancelled_by, "")])[0], quote=False)
    return _("{name} cancelled the game.", name=outsider if seat is None else labels.names[seat])


class Narrator:
    """Entries must have passed `views.journal.seen_by` for the table's reader."""

    def __init__(self, table: TableView, bot: str = "", labels: Labels | None = None) -> None:
        self._table, self._bot, self._labels = table, bot, labels or Labels(table)
        self._me = table.game.me if table.game else None
        self._earlier: dict[int, Narrator] = {}

    def lines(self, entry: Entry) -> list[str]:
        _ = self._labels.language
        if entry.era < len(self._table.takeovers):
            return self._in_era(entry.era).lines(entry)
        if entry.announcement:
            line = self._announcement(entry, entry.announcement)
            return [line] if line else []
        lines: list[str] = []
        for event in entry.events:
            match event:
                case events.Burned():
                    lines[-1] = self._burn(lines[-1], event)
                case events.Reversed():
                    lines[-1] = _("🔄 {move}: the direction reverses", move=lines[-1])
                case events.Readied():
                    if entry.by != "tap" or event.seat == self._me:
                        lines.append(self._ready(event.seat))
                case events.Missed() if self._ended_on_wild(event, entry):
                    lines.append(_("{move} (no going out on a wild card)", move=self._action(event)))
                case events.Played() | events.Missed() | events.PickedUp() | events.Stacked():
                    lines.append(self._action(event))
                case _:
                    lines += filter(None, [self._outcome(event)])
        if lines and entry.by != "tap":
            lines[0] = _(_REASONS[entry.by], move=lines[0])
        return lines

    def _in_era(self, era: int) -> "Narrator":
        """A move keeps the name of whoever made it."""
        if era not in self._earlier:
            labels = labels_in_era(self._labels, self._table, era)
            self._earlier[era] = Narrator(in_era(self._table, era), self._bot, labels)
        return self._earlier[era]

    def _announcement(self, entry: Entry, announcement: Announcement) -> str:
        _, table = self._labels.language, self._table
        zone = table.seat.profile.zone if table.seat else None
        name = "" if entry.seat is None else self._labels.names[entry.seat]
        if announcement == "cancelled":
            return cancellation(self._labels, table, entry.seat)
        if announcement == "round_ends" and table.stage != "playing":
            return ""
        if entry.remark is not None:
            return _remark_at(table, name, entry.remark)
        if announcement == "taken_over":
            before = labels_in_era(self._labels, table, entry.era - 1).names[entry.seat or 0]
            return _("🪑 {name} takes over from {holder}", name=name, holder=before)
        if self._me is not None:
            # Whoever reads in private can be messaged after all.
            if announcement == "dealt" or (announcement.startswith("unreachable") and entry.seat == self._me):
                return ""
            # The rest of the message says how these stand now.
            if announcement in ("paused", "resumed") or (announcement == "back" and entry.seat == self._me):
                return ""
            if announcement == "autopilot" and entry.seat == self._me:
                return _("💤 You missed two turns, and the stand-in took your seat.")
            announcement = "unreachable_again" if announcement == "unreachable" else announcement
        if announcement == "unreachable" and (user := table.seats[entry.seat or 0].user):
            name = f'<a href="tg://user?id={user}">{name}</a>'
        time = moment(_, entry.until, table.now, zone) if entry.until else ""
        return _(_ANNOUNCEMENTS[announcement], name=name, time=time, bot=self._bot)

    def _ended_on_wild(self, miss: events.Missed, entry: Entry) -> bool:
        """Otherwise a wild card misses only on an attack."""
        powers = self._table.rules.powers[rank_of(miss.card)]
        attacked = any(isinstance(event, events.Discarded) for event in entry.events)
        return "wild" in powers and ("attack" in powers or not attacked)

    def _ready(self, seat: int) -> str:
        _ = self._labels.language
        if seat == self._me:
            return _("You are ready")
        return _("{name} is ready", name=self._labels.names[seat])

    def _burn(self, move: str, burn: events.Burned) -> str:
        _, n = self._labels.language, len(burn.cards)
        if burn.four_of_a_kind:
            return _.plural(
                "🔥 {move}: four of a kind burns {n} card",
                "🔥 {move}: four of a kind burns {n} cards",
                n,
                move=move,
            )
        return _.plural("🔥 {move}: burns {n} card", "🔥 {move}: burns {n} cards", n, move=move)

    def _action(self, event: events.Played | events.Missed | events.PickedUp | events.Stacked) -> str:
        _, mine, name = self._labels.language, event.seat == self._me, self._labels.names[event.seat]
        if isinstance(event, events.Stacked):
            text = N_("You stacked {cards} face up") if mine else N_("{name} stacked {cards} face up")
            return _(text, name=name, cards=show_cards(event.cards))
        if isinstance(event, events.Played):
            named = len(event.cards) - event.face_up - event.drawn
            move = self._play(event.source, mine, name, show_cards(event.cards[:named]))
            text = N_("{move} + the face-up {cards}") if event.face_up else N_("{move} + {cards}, just drawn")
            return _(text, move=move, cards=show_cards(event.cards[named:])) if event.cards[named:] else move
        if isinstance(event, events.Missed):
            move, n = self._play(event.source, mine, name, show_card(event.card)), len(event.pile) + 1
            if mine:
                return _.plural(
                    "{move}, and you picked up {n} card", "{move}, and you picked up {n} cards", n, move=move
                )
            return _.plural("{move} and picked up {n} card", "{move} and picked up {n} cards", n, move=move)
        n = len(event.pile) + len(event.face_up)
        if not n:  # it was all attack cards
            return _("You took the pile") if mine else _("{name} took the pile", name=name)
        if mine:
            move = _.plural("You picked up {n} card", "You picked up {n} cards", n)
        else:
            move = _.plural("{name} picked up {n} card", "{name} picked up {n} cards", n, name=name)
        return (
            _("{move}, with the face-up {card}", move=move, card=show_cards(event.face_up))
            if event.face_up
            else move
        )

    def _play(self, source: events.Source, mine: bool, name: str, cards: str) -> str:
        if source == "down":
            text = N_("🙈 You flipped {cards}") if mine else N_("🙈 {name} flipped {cards}")
        elif source == "stock":
            text = N_("🎲 You drew {cards}") if mine else N_("🎲 {name} drew {cards}")
        else:
            text = N_("You played {cards}") if mine else N_("{name} played {cards}")
        return self._labels.language(text, name=name, cards=cards)

    def _outcome(
        self,
        event: events.Opened
        | events.Skipped
        | events.WentOut
        | events.Resigned
        | events.StalemateNear
        | events.Snapped
        | events.Discarded
        | events.Ended,
    ) -> str:
        _, names = self._labels.language, self._labels.names
        match event:
            case events.Opened(seat):
                return _("You go first") if seat == self._me else _("{name} goes first", name=names[seat])
            case events.Skipped(seats):
                return _.plural(
                    "⏭ {names} misses a turn",
                    "⏭ {names} miss a turn",
                    len(seats),
                    names=self._labels.list_of(seats),
                )
            case events.WentOut(seat):
                return (
                    _("🏁 You have no cards left")
                    if seat == self._me
                    else _("🏁 {name} has no cards left", name=names[seat])
                )
            case events.Resigned(seat):
                return (
                    _("🚪 You left the game")
                    if seat == self._me
                    else _("🚪 {name} left the game", name=names[seat])
                )
            case events.Snapped(seat, interrupted):
                if interrupted == self._me:
                    return _("⚡ {name} snaps, and takes the turn from you", name=names[seat])
                return (
                    _("⚡ You snap, out of turn")
                    if seat == self._me
                    else _("⚡ {name} snaps, out of turn", name=names[seat])
                )
            case events.Discarded(cards=cards):
                return _("Out of the game: {cards}", cards=show_cards(cards))
            case events.StalemateNear(left):
                return _(
                    "⚠️ Play is going in circles. After {n} more moves without progress, the game ends.",
                    n=left,
                )
            case events.Ended(stalemate=stalemate):
                # An ordinary end needs no line, since the result follows.
                return _("Play went in circles, so the game ends here.") if stalemate else ""
        assert_never(event)


def _remark_at(table: TableView, name: str, place: int) -> str:
    """Empty once the remark has been deleted."""
    said = (each.text for each in table.remarks if each.place == place)
    return next((remark_line(name, text) for text in said), "")


def remark_line(name: str, text: str) -> str:
    return f"💬 {name}: {escape(text, quote=False)}"
