"""The table and its moves in words."""

import re
from functools import partial
from html import unescape
from itertools import groupby

from core.cards import JOKER, RANKS, Cards, Rank, rank_of, show_card, show_cards, show_rank
from core.moves import Draw, Flip, Move, Pickup, Play, Stack, Swap
from core.view import SeatView, View
from tgbot.model.limits import MINUTE
from tgbot.views.table_view import Awaited, PublicSeat, TableView
from tgbot.wording.labels import Labels
from tgbot.wording.language import N_, Language
from tgbot.wording.text import bold, length, lines, paragraphs
from tgbot.wording.times import duration, moment, rough_duration

_CAPTION = 1024
_POP_UP = 200
_AWAY = N_("🏖 {name} is away until {time}")
_ASLEEP = N_("🌙 {name} is asleep until {time}")
_TAG = re.compile("<[^>]*>")
_FACE_DOWN = "🟦"  # bright on a dark theme too


def needed(_: Language, game: View, wild: bool = True) -> str:
    """What goes on the pile now: the run of ranks, then any special card outside it."""
    rules, to_beat = game.rules, None if game.to_beat is None else rank_of(game.to_beat)
    ranks = [rank for rank in RANKS if rank != JOKER or rules.jokers or rank == to_beat]
    fitting = [rank for rank in ranks if rules.fits(rank, to_beat)]
    if not wild:  # a last face-down card, where nobody may go out on a wild one
        tame = [show_rank(rank) for rank in fitting if "wild" not in rules.powers[rank]]
        return ", ".join(tame) or _("nothing")
    if to_beat is None or fitting == ranks:
        return _("any card")
    shown = show_rank(to_beat)
    if "attack" in rules.powers[to_beat]:
        run, text = [], ""
    elif "lower" not in rules.powers[to_beat]:
        run, text = [rank for rank in ranks if rank >= to_beat], _("{rank} or higher", rank=shown)
    elif to_beat in fitting:
        run, text = [rank for rank in ranks if rank <= to_beat], _("{rank} or lower", rank=shown)
    else:
        run, text = [rank for rank in ranks if rank < to_beat], _("lower than {rank}", rank=shown)
    others = ", ".join(show_rank(rank) for rank in fitting if rank not in run)
    if run and others:
        return _("{run}, or {others}", run=text, others=others)
    return text if run else others or _("nothing")


def signs_legend(_: Language) -> str:
    return _("✋ cards in hand · {down} a face-down card · 🏖 away · 💤 the stand-in plays", down=_FACE_DOWN)


def may_not_finish_on_wild(game: View, playable: int) -> bool:
    is_last = game.seats[game.me or 0].size == playable and not (game.hand and game.stock)
    return is_last and bool(game.pile) and not game.rules.finish_on_wild


def holds_barred_wilds(game: View) -> bool:
    """Whether all that the reader has left is one wild rank, which fits but may not all be played."""
    cards = game.hand + game.up if game.rules.across_zones else game.hand or game.up
    ranks = set(map(rank_of, cards))
    is_wild = len(ranks) == 1 and "wild" in game.rules.powers[min(ranks)]
    return is_wild and may_not_finish_on_wild(game, len(cards)) and bool(game.rules.fitting(cards, game.pile))


def pile_line(_: Language, game: View) -> str:
    stock = _("Stock {n}", n=game.stock)
    if not game.pile:
        return f"{_('Pile empty')} · {stock}"
    # The cards that could make four of a kind, and the card to beat when it lies under them.
    top = bytes(next(groupby(reversed(game.pile), rank_of))[1])[::-1]
    shown = show_cards(top)
    if game.to_beat is not None and game.to_beat not in top:
        shown = _("{top} over {card}", top=shown, card=show_card(game.to_beat))
    return (
        f"{_.plural('Pile {top} ({n} card)', 'Pile {top} ({n} cards)', len(game.pile), top=shown)} · {stock}"
    )


def waiting_line(labels: Labels, table: TableView) -> str:
    _, game = labels.language, table.view
    if table.stage != "playing" or table.paused:
        return ""
    if game.turn is not None:
        return _("Next: {name}", name=labels.names[game.turn])
    swapping = [index for index, seat in enumerate(game.seats) if seat.size and index not in game.ready]
    return _("Still swapping: {names}", names=labels.list_of(swapping))


def awaited_people(table: TableView) -> list[Awaited]:
    return [each for each in table.awaited if not table.seats[each.seat].computer]


def ago(_: Language, table: TableView, time: float) -> str:
    """The reader's app keeps this current, as "2 hours ago", so the message needs no edits."""
    then = _TAG.sub("", _("at {time}", time=moment(_, time, table.now, table.me.profile.zone)))
    return f'<tg-time unix="{int(time)}" format="r">{then}</tg-time>'


def wait_in_full(labels: Labels, table: TableView) -> str:
    """Who is awaited, since when and until when. It is all public, and the same for a forced move."""
    _, awaited, line = labels.language, awaited_people(table), waiting_line(labels, table)
    if not (line and awaited):
        return line
    at = partial(moment, _, now=table.now, zone=table.me.profile.zone)
    since, until = min(each.since for each in awaited), max(each.until or 0 for each in awaited)
    when = ago(_, table, since)
    parts = [line, when if table.view.turn is not None else _("asked {when}", when=when)]
    parts += [_("⏱ until {time}", time=at(until // MINUTE * MINUTE))] if until else []
    resting = [
        _(
            _AWAY if table.seats[each.seat].away else _ASLEEP,
            name=labels.names[each.seat],
            time=at(each.resting_until),
        )
        for each in awaited
        if each.resting_until
    ]
    return lines(" · ".join(parts), *resting)


def deadline(_: Language, table: TableView) -> str:
    """The reader's own. Nothing for a move that the bot will make sooner."""
    wait = table.me.wait
    if wait is None or wait.move_at or wait.plan_at or not (table.clock and table.until):
        return ""
    if not table.live:
        # The clock starts a moment after the prompt is sent, and those seconds are not worth an edit.
        until = table.until // MINUTE * MINUTE
        return _("⏱ Until {time}", time=moment(_, until, table.now, table.me.profile.zone))
    left = max(table.until - table.now, 1)
    if wait.started is None or left > 0.9 * table.clock:
        return _("⏱ {time} a turn", time=duration(_, table.clock))
    return _("⏱ {time} left", time=rough_duration(_, left))


def other_seats(labels: Labels, table: TableView) -> str:
    """In the order of play: from the reader on, or else from whoever is on turn."""
    _, game, count = labels.language, table.view, len(table.seats)
    first = (game.turn or 0) if game.me is None else game.me
    is_my_turn = game.me is not None and game.me == game.turn
    marked, mark = (game.after(first), _("← next")) if is_my_turn else (game.turn, _("← to play"))
    result = []
    for index in ((first + step * game.direction) % count for step in range(count)):
        if index == game.me:
            continue
        seat = game.seats[index]
        cards = f"✋{seat.hand}  {_on_table(seat)}".rstrip() + _absence(table.seats[index])
        state = cards if seat.size else _("left") if index in game.resigned else _("🏁 out")
        result.append(f"{labels.names[index]}  {state}" + (f"  {mark}" if index == marked else ""))
    return lines(*result)


def _on_table(seat: SeatView) -> str:
    return f"{show_cards(seat.up)}  {_FACE_DOWN * seat.down}".strip()


def _absence(seat: PublicSeat) -> str:
    return " 🏖" if seat.away else " 💤" if seat.absent else ""


def my_cards(_: Language, game: View, briefly: bool = False) -> str:
    """`briefly` names only those that are played next."""
    assert game.me is not None
    _hand, up, down, _size = game.seats[game.me]
    if briefly:
        up, down = (b"" if game.hand else up), (0 if game.hand or up else down)
    on_table = [
        _("Face up: {cards}", cards=show_cards(up) if game.hand else bold(show_cards(up))) if up else "",
        _("Face down: {cards}", cards=_FACE_DOWN * down) if down else "",
    ]
    hand = _("Your hand: {cards}", cards=bold(show_cards(game.hand))) if game.hand else ""
    return lines(hand, *on_table)


def table_text(table: TableView) -> str:
    """All that the picture of the table shows."""
    labels, game = Labels(table), table.view
    _ = labels.language
    if game.turn is None:
        to_play = waiting_line(labels, table)
    elif game.opening is not None:
        to_play = _("Open with {rank}", rank=show_rank(game.opening))
    else:
        to_play = _("To play: {cards}", cards=needed(_, game))
    return paragraphs(
        lines(bold(labels.title), pile_line(_, game), to_play),
        other_seats(labels, table),
        "" if game.me is None else my_cards(_, game),
    )


def fits_a_caption(text: str) -> bool:
    return length(unescape(_TAG.sub("", text))) <= _CAPTION


def hand_pop_up(table: TableView) -> str:
    """Plain text, shortened step by step until it fits."""
    _, game = Labels(table).language, table.view
    if not game.hand:
        return _("Your hand is empty.")
    texts = [_("Your hand: {cards}", cards=write(game.hand)) for write in (show_cards, _by_suits, _by_counts)]
    return next(text for text in texts if length(text) <= _POP_UP)


def _by_suits(hand: Cards) -> str:
    return " ".join(
        "".join(map(show_card, cards))
        if rank == JOKER
        else show_rank(rank) + "".join(show_card(c)[-1] for c in cards)
        for rank, cards in groupby(hand, rank_of)
    )


def _by_counts(hand: Cards) -> str:
    return " ".join(f"{show_rank(rank)}×{len(list(cards))}" for rank, cards in groupby(hand, rank_of))


def move_label(_: Language, game: View, move: Move) -> str:
    match move:
        case Play(rank, count) if 0 < len(game.hand) < count:
            return _("{cards} + {n} face up", cards=several(rank, len(game.hand)), n=count - len(game.hand))
        case Play(rank, count):
            return several(rank, count)
        case Stack(rank, count):
            return _("Stack {cards}", cards=several(rank, count))
        case Flip(index):
            return (
                _("🙈 Flip {number}", number=index + 1)
                if len(game.legal) > 1
                else _("🙈 Flip your last card")
            )
        case Draw():
            return _("🎲 Draw from the stock")
        case Pickup(None):
            kept = len(game.pile.translate(None, game.rules.attack_cards))
            return _.plural("Pick up {n} card", "Pick up {n} cards", kept) if kept else _("Take the pile")
        case Pickup(int(rank)):
            return _("Pick up + {rank}", rank=show_rank(rank))
        case Swap(hand, up):
            return f"{show_card(hand)} ⇄ {show_card(up)}"
    return _("Ready")


def several(rank: Rank, count: int) -> str:
    return " ".join([show_rank(rank)] * count) if count < 3 else f"{show_rank(rank)} ×{count}"


def task(_: Language, game: View) -> str:
    """What the reader has to do now."""
    if game.phase == "swap":
        return _("choose your face-up cards")
    if game.opening is not None:
        return _("start with your {rank}", rank=show_rank(game.opening))
    cards = needed(_, game)
    if any(isinstance(move, Flip) for move in game.legal):
        if may_not_finish_on_wild(game, 1):
            cards = needed(_, game, wild=False)
        return _("flip a card") if cards == _("any card") else _("flip, and hope for {cards}", cards=cards)
    can_play = any(isinstance(move, Play) for move in game.legal)
    if not holds_barred_wilds(game):
        return (
            _("play {cards}", cards=cards)
            if can_play
            else _("you need {cards}, and nothing fits", cards=cards)
        )
    if can_play:
        return _("play, but keep one card, as you cannot go out on a wild one")
    return _("you cannot go out on a wild card")


def result_headline(labels: Labels, table: TableView) -> str:
    _, winner = labels.language, table.view.places[0]
    if winner == table.view.me:
        return _("🏆 You won in {table}!", table=labels.title)
    return _("Game over in {table}: {name} wins", table=labels.title, name=labels.names[winner])
