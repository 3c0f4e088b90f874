"""What anyone who has followed a game can know of its cards."""

from core.cards import in_order, show_cards
from tgbot.chat.buttons.teaching import HideSeen
from tgbot.chat.screen import Button, Screen
from tgbot.views.moments import Seen
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels
from tgbot.wording.text import bold, lines, paragraphs


def seen_screen(table: TableView, seen: Seen) -> Screen:
    labels, game = Labels(table), table.view
    _ = labels.language
    pile = _("Pile, top card first: {cards}", cards=show_cards(game.pile[::-1]))
    burned = _("Burned: {cards}", cards=show_cards(in_order(seen.burned)))
    held = [
        _(
            "{name} picked up, and still holds: {cards}",
            name=labels.names[seat],
            cards=show_cards(in_order(cards)),
        )
        for seat, cards in sorted(seen.picked_up.items())
        if cards and seat != game.me
    ]
    text = paragraphs(
        bold(_("Cards seen in {table}", table=labels.title)),
        pile if game.pile else _("Pile empty"),
        burned if seen.burned else _("Nothing has been burned"),
        lines(*held),
    )
    return Screen(text, [[Button(_("Close"), HideSeen(table.id).data)]])
