"""Naming those who have held a seat."""

from tgbot.views.seats import in_era
from tgbot.views.table_view import TableView
from tgbot.wording.labels import Labels


def labels_in_era(labels: Labels, table: TableView, era: int) -> Labels:
    return Labels(in_era(table, era), labels.language) if era < len(table.takeovers) else labels


def with_earlier_holders(labels: Labels, table: TableView, seat: int) -> str:
    earlier = [
        labels_in_era(labels, table, era).names[seat]
        for era, takeover in enumerate(table.takeovers)
        if takeover.seat == seat
    ]
    name = labels.names[seat]
    return labels.language("{name} (for {names})", name=name, names=", ".join(earlier)) if earlier else name
