"""The buttons that make moves."""

from core.cards import RANK_LETTERS, Rank, show_card, show_rank
from core.computer.lowest import next_swap
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Stack, Swap
from core.view import View
from tgbot.chat.buttons.play import BestCardsUp, MakeMove, Snap
from tgbot.chat.screens.layout import rows
from tgbot.model.screen import Button, Keyboard
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language

_MOST_PLAYS = 72  # Telegram takes 100 buttons in all


def label(_: Language, game: View, move: Move) -> str:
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


def _button(_: Language, table: TableView, move: Move) -> Button:
    flame = " 🔥" if move in table.burning else ""
    return Button(label(_, table.view, move) + flame, MakeMove(table.id, table.me.token, str(move)).data)


def turn_keyboard(_: Language, table: TableView) -> Keyboard:
    legal = table.view.legal
    plays = [move for move in legal if isinstance(move, Play)]
    if len(plays) > _MOST_PLAYS:  # only with most of three packs in one hand
        plays = [play for play in plays if play.count <= 4 or Play(play.rank, play.count + 1) not in legal]
    is_wordy = any(0 < len(table.view.hand) < play.count for play in plays)
    keyboard = rows([_button(_, table, play) for play in plays], 2 if is_wordy else 4)
    for kind, width in ((Flip, 3), (Stack, 2), (Draw, 1), (Pickup, 2)):
        keyboard += rows([_button(_, table, move) for move in legal if isinstance(move, kind)][:16], width)
    return keyboard


def swap_keyboard(_: Language, table: TableView) -> Keyboard:
    game = table.view
    keyboard: Keyboard = []
    for hand in dict.fromkeys(game.hand):
        swaps = [_button(_, table, Swap(hand, up)) for up in dict.fromkeys(game.up) if up != hand]
        keyboard += rows(swaps, 4 if len(swaps) == 4 else 3)
    best = (
        [Button(_("✨ Best cards up"), BestCardsUp(table.id, table.me.token).data, "primary")]
        if next_swap(game)
        else []
    )
    return [*keyboard, [*best, _button(_, table, Ready())._replace(style="success")]]


def snap_keyboard(_: Language, table: TableView) -> Keyboard:
    """Only in a live game: over days, the race would go to whoever happens to be awake."""
    buttons = [
        Button(
            _("⚡ Snap: {cards}", cards=label(_, table.view, play)),
            Snap(table.id, table.me.token, RANK_LETTERS[play.rank] * play.count).data,
            "danger",
        )
        for play in table.view.snaps
        if table.live
    ]
    return rows(buttons, 2)
