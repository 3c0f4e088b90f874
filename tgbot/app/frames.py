"""The words and buttons around the cards, from views."""

import regex

from core.cards import RANK_LETTERS, RANKS
from core.computer.lowest import next_swap
from core.rules import Power, Rules
from core.view import View
from tgbot.actions import talk
from tgbot.actions.league.places import losers, shared_places
from tgbot.actions.play.moves import waiting_tables
from tgbot.app.choices import choices_of
from tgbot.app.protocol import (
    Button,
    Clock,
    Games,
    Open,
    Person,
    Place,
    Press,
    Replay,
    Result,
    Rewind,
    Row,
    Section,
    Sheet,
    Table,
)
from tgbot.app.steps import fanned, is_swapping, written
from tgbot.app.visitors import Reader
from tgbot.model.league.review import Review
from tgbot.model.unit_of_work import TOKEN_LENGTH
from tgbot.timezones.zones import is_zone
from tgbot.views.moments import Seen
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.labels import Labels, losers_title
from tgbot.wording.language import Language
from tgbot.wording.times import plain_moment

_REPLAYS_LISTED = 10
_MEDALS = {1: "🏆", 2: "🥈", 3: "🥉"}
# A card has room for one sign, and that is for the power that changes the most.
_SIGNS: tuple[Power, ...] = (
    "burn",
    "attack",
    "reverse",
    "skip",
    "lower",
    "invisible",
    "reset",
    "again",
    "wild",
)
_INITIAL = regex.compile(r"(?=[\w\p{Extended_Pictographic}])\X")


def table_frame(table: TableView, labels: Labels, onward: list[Button], may_talk: bool) -> Table:
    """Without its board, which is for the caller to add."""
    _, me = labels.language, _seat_of(table)
    # The rest of a token counts the journal, and so the swaps that others have made.
    token = table.me.token[:TOKEN_LENGTH] if table.seat else ""
    is_playing = table.stage == "playing" and me is not None
    return Table(
        id=table.id,
        title=labels.plain_title,
        me=me,
        people=_people(table, labels),
        powers=_signs(table.rules),
        board=None,
        status=status_of(table, labels),
        clocks=_clocks(table),
        token=token,
        choices=list(choices_of(_, table, token)) if is_playing and not table.paused else [],
        buttons=_buttons(_, table, token, onward),
        menu=_menu(_, table),
        reactions=_reactions(table) if is_playing else [],
        longest_remark=talk.LONGEST_REMARK if is_playing and may_talk else 0,
        result=_result(table, labels) if table.stage == "finished" else None,
    )


def status_of(table: TableView, labels: Labels) -> str:
    _ = labels.language
    if table.stage == "lobby":
        return _("Waiting for the deal")
    if table.stage != "playing":
        return _("That game is over.")
    game = table.view
    if table.paused:
        return _("The game is paused until someone is back.")
    if game.turn is None:
        if is_swapping(game):
            return _("Your turn")
        swapping = (index for index, seat in enumerate(game.seats) if seat.size and index not in game.ready)
        return _("Still swapping: {names}", names=", ".join(labels.plain_names[each] for each in swapping))
    if game.turn == game.me:
        return _("Your turn")
    return _("Waiting for {name}", name=labels.plain_names[game.turn])


def _seat_of(table: TableView) -> int | None:
    return table.game.me if table.game else None


def _is_asked(table: TableView) -> bool:
    return any(each.seat == _seat_of(table) for each in table.awaited)


def _people(table: TableView, labels: Labels) -> list[Person]:
    def person(name: str, absence: str) -> Person:
        initial = _INITIAL.search(name)
        return Person(name, initial[0].upper() if initial else "?", absence)

    absences = ("🏖" if seat.away else "💤" if seat.absent else "" for seat in table.seats)
    return list(map(person, labels.plain_names, absences))


def _signs(rules: Rules) -> dict[str, str]:
    special = (rank for rank in RANKS if rules.powers[rank])
    return {RANK_LETTERS[rank]: min(rules.powers[rank], key=_SIGNS.index) for rank in special}


def _clocks(table: TableView) -> list[Clock]:
    """A move that is about to be made for somebody gets a clock like any other, or it would show."""
    if table.stage != "playing" or table.paused:
        return []
    clocks = {each.seat: each.until for each in table.awaited}
    if (turn := table.view.turn) is not None and turn not in clocks:
        clocks[turn] = table.now + table.clock if table.clock and not table.seats[turn].computer else None
    return [Clock(seat, until, table.clock) for seat, until in clocks.items()]


def _buttons(_: Language, table: TableView, token: str, onward: list[Button]) -> list[Button]:
    me = _seat_of(table)
    if table.stage == "finished":
        again = [Button(_("Rematch"), Press("rematch", table.id), "primary")] if table.home.has_result else []
        return [Button(_("Replay"), Rewind(table.id)), *onward, *(again if me is not None else [])]
    if table.stage == "lobby":
        deal = Button(_("Deal"), Press("deal", table.id), "primary")
        return [*onward, deal] if table.seat and len(table.seats) > 1 else onward
    if table.stage != "playing" or me is None or not table.view.seats[me].size:
        return onward
    if table.paused or table.seats[me].absent:
        return [Button(_("I'm back"), Press("back", table.id), "primary")]
    if is_swapping(table.view):
        return (
            [Button(_("✨ Best cards up"), Press("best", table.id, token))] if next_swap(table.view) else []
        )
    if _is_asked(table):
        return [Button(_("💡 Hint"), Press("hint", table.id, token))] if table.home.has_hints else []
    return onward


def _menu(_: Language, table: TableView) -> list[Button]:
    me, buttons = _seat_of(table), [Button(_("Rules"), Press("rules", table.id))]
    if table.game:
        buttons.append(Button(_("Cards seen"), Press("cards", table.id)))
    if table.stage == "playing" and me is not None and table.view.seats[me].size:
        buttons.append(Button(_("Leave the game…"), Press("leave", table.id)))
    return buttons


def _reactions(table: TableView) -> list[Button]:
    if (highlight := table.highlight) is None:
        return []
    offered = talk.REACTIONS[highlight.kind, highlight.seat == table.view.me]
    return [Button(each, Press("react", table.id, each)) for each in offered]


def _result(table: TableView, labels: Labels) -> Result:
    _, game = labels.language, table.view
    places, winner = shared_places(game), game.places[0]
    last = losers(game, [index for index, seat in enumerate(table.seats) if not seat.computer])

    def place(seat: int) -> Place:
        if seat in last and seat != winner:
            medal, _space, title = losers_title(_, table.style.game).partition(" ")
            return Place(seat, medal, title)
        cards = game.seats[seat].size
        note = (
            _("left") if seat in game.resigned else _.plural("{n} card", "{n} cards", cards) if cards else ""
        )
        return Place(seat, _MEDALS.get(places[seat], str(places[seat])), note)

    won = winner == game.me
    headline = _("You won!") if won else _("{name} wins", name=labels.plain_names[winner])
    return Result(headline, won, [place(seat) for seat in game.places])


def onward_buttons(reader: Reader, table_id: str) -> list[Button]:
    """For when the table has nothing to ask: the next game that waits, or else the time zone."""
    _, player = reader.language, reader.player
    if player is None:
        return []
    if others := [table for table in waiting_tables(reader.work, player) if table.id != table_id]:
        return [Button(_("Next game ▸"), Open(others[0].id))]
    return [] if player.profile.zone else _zone_offer(reader)


def _zone_offer(reader: Reader) -> list[Button]:
    _, zone, now = reader.language, reader.device_zone, reader.work.now
    if reader.player is None or not is_zone(zone):
        return []
    time, known = plain_moment(_, now, now, zone), reader.player.profile.zone
    if known and plain_moment(_, now, now, known) == time:
        return []
    return [Button(_("🕒 It is {time} here", time=time), Press("zone", value=zone))]


def games_frame(reader: Reader) -> Games:
    work, player = reader.work, reader.player
    if player is None:
        return Games([], [], [])
    pressing = [table.id for table in waiting_tables(work, player)]
    rows = []
    for table, index in work.seats_of(player):
        view = table_view(table, index, work.now)
        labels = Labels(view, reader.language)
        row = Row(labels.plain_title, status_of(view, labels), Open(table.id), _is_asked(view))
        rows.append((pressing.index(table.id) if table.id in pressing else len(pressing), not row.waits, row))
    finished = []
    for table in work.tables(list(player.past_tables)[::-1][:_REPLAYS_LISTED]):
        if table.stage == "finished":
            view = table_view(table, table.seat_of(player.id), work.now)
            labels = Labels(view, reader.language)
            when = plain_moment(reader.language, table.active, work.now, player.profile.zone)
            finished.append(
                Row(labels.plain_title, f"{_result(view, labels).headline} · {when}", Rewind(table.id))
            )
    return Games(
        [row for *_order, row in sorted(rows, key=lambda each: each[:2])], finished, _zone_offer(reader)
    )


def replay_frame(table: TableView, labels: Labels, review: Review | None) -> Replay:
    """Without its steps, which are for the caller to add."""
    _, me, status, buttons = labels.language, _seat_of(table), "", []
    if me is not None and (review is None or review.stage == "failed"):
        buttons = [Button(_("🔎 Review my play"), Press("review", table.id))]
    elif review and review.stage == "working":
        status = _("I am looking again at each of your choices…")
    elif review and not review.slips:
        status = _("Nothing stands out: I found no play that was clearly better than yours.")
    return Replay(
        table.id, labels.plain_title, me, _people(table, labels), _signs(table.rules), [], status, buttons
    )


def review_marks(_: Language, review: Review | None) -> dict[int, str]:
    """By how many moves had been made."""
    return {slip.index: _("Better: {move}", move=slip.better) for slip in review.slips} if review else {}


def cards_sheet(labels: Labels, game: View, seen: Seen) -> Sheet:
    _ = labels.language
    heaps = [(_("Pile"), written(game.pile[::-1])), (_("Burned"), fanned(seen.burned))]
    heaps += [
        (_("{name} picked up", name=labels.plain_names[seat]), fanned(cards))
        for seat, cards in sorted(seen.picked_up.items())
        if seat != game.me
    ]
    sections = [Section(title, cards=cards) for title, cards in heaps if cards]
    return Sheet(_("Cards seen"), sections or [Section(lines=[_("Pile empty")])])
