"""The buttons that make moves."""

from itertools import groupby

from core.cards import RANK_LETTERS, Card, Rank, show_card
from core.computer.lowest import next_swap
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Stack, Swap
from tgbot.chat.buttons.play import BestCardsUp, ChooseSwap, MakeMove, Snap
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
    keyboard: Keyboard = []
    in_a_row = 2 if is_wordy else 4
    for _rank, same in groupby(plays, lambda play: play.rank):  # a rank is not split over two rows
        buttons = [_button(_, table, play) for play in same]
        if keyboard and len(keyboard[-1]) + len(buttons) <= in_a_row:
            keyboard[-1] += buttons
        else:
            keyboard += rows(buttons, in_a_row)
    for kind, width in ((Flip, 3), (Stack, 2), (Draw, 1), (Pickup, 2)):
        keyboard += rows([_button(_, table, move) for move in legal if isinstance(move, kind)][:16], width)
    return keyboard


def swap_keyboard(_: Language, table: TableView) -> Keyboard:
    token = table.me.token
    best = [Button(_("✨ Best cards up"), BestCardsUp(table.id, token).data)] if next_swap(table.view) else []
    change = Button(_("Change"), ChooseSwap(table.id, token).data)
    return [*filter(None, [best]), [_button(_, table, Ready())._replace(style="success"), change]]


def swap_choices(_: Language, table: TableView, chosen: Card | None) -> Keyboard:
    """The cards in hand, or once one is chosen, those that it can change places with."""
    game, token = table.view, table.me.token
    if chosen is None:
        hand = dict.fromkeys(game.hand)
        return rows([Button(show_card(card), ChooseSwap(table.id, token, card).data) for card in hand], 5)
    return rows([_button(_, table, Swap(chosen, up)) for up in dict.fromkeys(game.up) if up != chosen], 3)


def rank_keyboard(_: Language, table: TableView, rank: Rank) -> Keyboard:
    moves = [move for move in table.view.legal if isinstance(move, Play | Stack) and move.rank == rank]
    return rows([_button(_, table, move)._replace(style="primary") for move in moves], 2)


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
