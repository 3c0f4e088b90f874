"""The reader's legal moves, each with the cards to pick for it."""

from collections.abc import Iterator

from core.cards import RANK_LETTERS, Rank, parse_card
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Stack, Swap
from tgbot.app import protocol
from tgbot.app.protocol import Choice
from tgbot.app.steps import fanned, is_swapping
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.table_text import move_label


def choices_of(_: Language, table: TableView, token: str) -> Iterator[Choice]:
    game = table.view
    hand, up = fanned(game.hand), fanned(game.up)

    def request(move: Move, snap: bool = False) -> protocol.Move:
        return protocol.Move(table.id, token, str(move), snap)

    def of_rank(rank: Rank, count: int) -> list[str]:
        return [*_slots("hand", hand, rank), *_slots("up", up, rank)][:count]

    if is_swapping(game):
        for i, mine in enumerate(hand):
            for j, shown in enumerate(up):
                swap = Swap(parse_card(mine), parse_card(shown))
                yield Choice("swap", [f"hand:{i}", f"up:{j}"], "", request(swap))
        yield Choice("ready", [], _("Ready"), request(Ready()))
    for move in game.legal:
        words = move_label(_, game, move)
        match move:
            case Play(rank, count):
                words = _("Play {cards}", cards=words) + (" 🔥" if move in table.burning else "")
                yield Choice("play", of_rank(rank, count), words, request(move))
            case Stack(rank, count):
                yield Choice("stack", of_rank(rank, count), words, request(move))
            case Flip(index):
                yield Choice("flip", [f"down:{index}"], words, request(move))
            case Draw():
                yield Choice("draw", [], words, request(move))
            case Pickup(rank):
                slots = [] if rank is None else _slots("up", up, rank)[:1]
                yield Choice("pickup", slots, words, request(move))
    for play in game.snaps if table.live else ():
        words = _("⚡ Snap: {cards}", cards=move_label(_, game, play))
        yield Choice("snap", of_rank(play.rank, play.count), words, request(play, snap=True))


def _slots(zone: str, cards: list[str], rank: Rank) -> list[str]:
    """In the order in which moves take them."""
    return [f"{zone}:{i}" for i, card in enumerate(cards) if card[0] == RANK_LETTERS[rank]][::-1]
