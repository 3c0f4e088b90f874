"""The buttons that make and plan moves."""

from core.cards import RANK_LETTERS, Rank, show_card, show_rank
from core.computer.levels import suggest_plan
from core.computer.lowest import next_swap
from core.moves import Draw, Flip, Move, Pickup, Play, Ready, Stack, Swap
from core.view import View
from tgbot.actions.play.automatic import plan_step
from tgbot.chat.buttons.play import BestCardsUp, MakeMove, PlanNextTurn
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import lines, rows
from tgbot.model.screen import Button, Keyboard
from tgbot.views.table_view import TableView

_MOST_PLAYS = 72  # Telegram takes 100 buttons in all
_PLAN_SHOWN = 4  # ranks, on the button that accepts a suggestion


def label(_: Language, game: View, move: Move) -> str:
    match move:
        case Play(rank, count):
            return _several(rank, count)
        case Stack(rank, count):
            return _("Stack {cards}", cards=_several(rank, count))
        case Flip(index):
            return (
                _("🙈 Flip {number}", number=index + 1)
                if len(game.legal) > 1
                else _("🙈 Flip your last card")
            )
        case Draw():
            return _("🎲 Draw from the stock")
        case Pickup(None):
            return _.plural("Pick up {n} card", "Pick up {n} cards", len(game.pile))
        case Pickup(int(rank)):
            return _("Pick up + {rank}", rank=show_rank(rank))
        case Swap(hand, up):
            return f"{show_card(hand)} ⇄ {show_card(up)}"
    return _("Ready")


def _several(rank: Rank, count: int) -> str:
    return " ".join([show_rank(rank)] * count) if count < 3 else f"{show_rank(rank)} ×{count}"


def _button(_: Language, table: TableView, move: Move) -> Button:
    flame = " 🔥" if move in table.burning else ""
    return Button(label(_, table.view, move) + flame, MakeMove(table.id, table.me.token, str(move)).data)


def turn_keyboard(_: Language, table: TableView) -> Keyboard:
    legal = table.view.legal
    plays = [move for move in legal if isinstance(move, Play)]
    if len(plays) > _MOST_PLAYS:  # only with most of three packs in one hand
        plays = [play for play in plays if play.count <= 4 or Play(play.rank, play.count + 1) not in legal]
    keyboard = rows([_button(_, table, play) for play in plays], 4)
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


def plan_offer(_: Language, table: TableView) -> tuple[str, Keyboard]:
    """Each button carries the whole plan that it would make, so tapping twice changes nothing."""
    game, plan = table.view, list(table.me.plan)
    suggested = suggest_plan(game)
    if not suggested:
        return "", []

    def button(text: str, ranks: list[Rank]) -> Button:
        return Button(
            text, PlanNextTurn(table.id, table.me.token, "".join(RANK_LETTERS[rank] for rank in ranks)).data
        )

    def step(rank: Rank) -> str:
        return _several(rank, plan_step(game, rank).count)

    rest = sorted(rank for rank in suggested if rank not in plan)
    if plan:
        order = _(", else ").join(f"<b>{step(rank)}</b>" for rank in plan)
        text = _("⏩ On your turn I will play {order}. Otherwise I will ask you.", order=order)
        more = [button(_("else {cards}", cards=step(rank)), [*plan, rank]) for rank in rest]
        return text, [*rows(more, 3), [button(_("✖ Clear the plan"), [])]]
    order = " → ".join(map(step, suggested[:_PLAN_SHOWN])) + (" → …" if suggested[_PLAN_SHOWN:] else "")
    text = lines(
        _("⏩ <b>Plan your next turn</b>, and I will play the first that fits."),
        _("Take this order, or tap your own:") if len(suggested) > 1 else "",
    )
    own = [button(step(rank), [rank]) for rank in rest] if len(suggested) > 1 else []
    return text, [
        [button(_("Plan: {order}", order=order), suggested)._replace(style="primary")],
        *rows(own, 5),
    ]
