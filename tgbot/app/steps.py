"""Boards, and the way from one to the next, as the page draws them."""

import re
from collections import Counter
from collections.abc import Iterator
from html import unescape

from core import events
from core.cards import Cards, rank_of, show_rank, write_card
from core.view import View
from tgbot.app.protocol import HIDDEN, Board, Carried, Effect, SeatCards, Step
from tgbot.model.journal import Entry
from tgbot.views.moments import Moment, Scene
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.story import Narrator
from tgbot.wording.table_text import needed

_TAG = re.compile("<[^>]*>")


def plain(html: str) -> str:
    """Wording that is shared with the chat comes as Telegram's HTML."""
    return unescape(_TAG.sub("", html))


def written(cards: Cards) -> list[str]:
    return [write_card(card) for card in cards]


def fanned(cards: Cards) -> list[str]:
    """Low ranks first. Within a rank, the card that a move takes first comes last, and so lies on top."""
    return written(bytes(sorted(cards, key=lambda card: (rank_of(card), -card))))


def board_of(_: Language, scene: Scene) -> Board:
    game = scene.game
    seats = [_seat(_, scene, index) for index in range(len(game.seats))]
    return Board(
        seats, game.stock, written(game.pile), scene.burned, game.turn, game.direction, _takes(_, game)
    )


def _seat(_: Language, scene: Scene, index: int) -> SeatCards:
    game, seat = scene.game, scene.game.seats[index]
    if not seat.size:
        return SeatCards([], [], [], _("left") if index in game.resigned else _("🏁 out"))
    note = _("✓ ready") if game.phase == "swap" and index in game.ready else ""
    if scene.revealed:
        hand, up, down = scene.revealed[index]
        return SeatCards(fanned(hand), fanned(up), written(down), note)
    return SeatCards(
        fanned(game.hand) if index == game.me else [HIDDEN] * seat.hand,
        fanned(seat.up) or [HIDDEN] * (seat.size - seat.hand - seat.down),
        [HIDDEN] * seat.down,
        note,
    )


def is_swapping(game: View) -> bool:
    return game.phase == "swap" and bool(game.hand) and game.me not in game.ready


def _takes(_: Language, game: View) -> str:
    if game.turn is None:
        return _("Tap two cards to swap them") if is_swapping(game) else ""
    if game.opening is not None:
        return _("Open with {rank}", rank=show_rank(game.opening))
    return _("To play: {cards}", cards=needed(_, game))


class Teller:
    def __init__(self, table: TableView, labels: Labels, bot: str) -> None:
        self._table, self._language = table, labels.language
        self._narrator = Narrator(table, bot, labels)

    def text(self, entry: Entry | None) -> str:
        return plain(" · ".join(self._narrator.lines(entry))) if entry else ""

    def step(self, moment: Moment, mark: str = "") -> Step:
        board = board_of(self._language, moment.after)
        return Step([*self._events(moment), *_refill(moment)], self.text(moment.entry), board, mark)

    def _events(self, moment: Moment) -> Iterator[Carried | Effect]:
        entry = moment.entry
        if entry.announcement == "dealt":
            yield Effect("deal")
        for remark in self._table.remarks:
            if remark.place == entry.remark:
                yield Effect("say", entry.seat, remark.text)
        if swap := moment.swap:
            yield Carried([write_card(swap.hand)], f"hand:{entry.seat}", f"up:{entry.seat}", with_next=True)
            yield Carried([write_card(swap.up)], f"up:{entry.seat}", f"hand:{entry.seat}")
        for event in entry.events:
            yield from (each for each in _acted(event) if isinstance(each, Effect) or each.cards)


def _acted(event: events.Event) -> list[Carried | Effect]:
    match event:
        case events.Played(seat, cards, source, face_up, drawn):
            named = len(cards) - face_up - drawn
            return [
                Carried(written(cards[:named]), _place(source, seat), "pile"),
                Carried(written(cards[named:]), _place("up" if face_up else "stock", seat), "pile"),
            ]
        case events.Missed(seat, card, source, pile):
            return [
                Carried([write_card(card)], _place(source, seat), "pile"),
                Effect("miss", seat),
                Carried([*written(pile), write_card(card)], "pile", f"hand:{seat}"),
            ]
        case events.PickedUp(seat, pile, face_up):
            return [
                Carried(written(pile), "pile", f"hand:{seat}"),
                Carried(written(face_up), f"up:{seat}", f"hand:{seat}"),
            ]
        case events.Stacked(seat, cards):
            return [Carried(written(cards), f"hand:{seat}", f"up:{seat}")]
        case events.Burned(seat, cards):
            return [Effect("burn", seat), Carried(written(cards), "pile", "burned")]
        case events.Discarded(cards=cards):
            return [Carried(written(cards), "pile", "burned")]
        case events.Opened():
            return [Effect("open")]
        case events.Reversed():
            return [Effect("reverse")]
        case events.Skipped(seats):
            return [Effect("skip", seat, "⏭️") for seat in seats]
        case events.Snapped(seat):
            return [Effect("snap", seat, "⚡")]
        case events.WentOut(seat):
            return [Effect("out", seat)]
    return []


def _place(source: events.Source, seat: int) -> str:
    return source if source == "stock" else f"{source}:{seat}"


def _refill(moment: Moment) -> Iterator[Carried]:
    """No event tells of it, since its cards are secret."""
    for event in moment.entry.events:
        if isinstance(event, events.Stacked):
            spent = event.cards
        elif isinstance(event, events.Played) and event.source == "hand":
            spent = event.cards[: len(event.cards) - event.face_up - event.drawn]
        else:
            continue
        before, after = (_hand(scene, event.seat) for scene in (moment.before, moment.after))
        kept = before - Counter([HIDDEN] * len(spent) if HIDDEN in before else written(spent))
        if drawn := list((after - kept).elements()):
            yield Carried(drawn, "stock", f"hand:{event.seat}")


def _hand(scene: Scene, seat: int) -> Counter[str]:
    if scene.revealed:
        return Counter(written(scene.revealed[seat].hand))
    return Counter(
        written(scene.game.hand) if seat == scene.game.me else [HIDDEN] * scene.game.seats[seat].hand
    )
