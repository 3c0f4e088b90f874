"""The buttons that make moves."""

from core.cards import RANK_LETTERS
from core.computer.lowest import next_swap
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Stack, Swap
from tgbot.chat.buttons.play import BestCardsUp, MakeMove, Snap
from tgbot.chat.screen import Button, Keyboard, rows
from tgbot.views.table_view import TableView
from tgbot.wording.language import Language
from tgbot.wording.table_text import move_label

_MOST_PLAYS = 72  # Telegram takes 100 buttons in all


def _button(_: Language, table: TableView, move: Move) -> Button:
    flame = " 🔥" if move in table.burning else ""
    return Button(move_label(_, table.view, move) + flame, MakeMove(table.id, table.me.token, str(move)).data)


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
            _("⚡ Snap: {cards}", cards=move_label(_, table.view, play)),
            Snap(table.id, table.me.token, RANK_LETTERS[play.rank] * play.count).data,
            "danger",
        )
        for play in table.view.snaps
        if table.live
    ]
    return rows(buttons, 2)
