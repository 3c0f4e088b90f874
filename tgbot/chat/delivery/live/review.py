"""Delivering a review: one message that says how it stands, then a picture for each finding."""

from collections.abc import Sequence

from core.computer.review import view_before
from tgbot.actions.league import reviews
from tgbot.chat.delivery.files import game_record
from tgbot.chat.delivery.live.presenters import Showing, presents
from tgbot.chat.screens.league.review import review_screen, slip_caption
from tgbot.model.journal import Entry
from tgbot.model.league.review import Review
from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.messages.outgoing import ReviewPicture
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.table_view import table_view
from tgbot.wording.labels import Labels


@presents(reviews.SUBJECT)
def _review(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    review = work.get(Review, live.about)
    table = work.table(review.table) if review else None
    if review is None or table is None:
        return None
    labels = Labels(table_view(table, review.seat, work.now))

    def send_pictures(posting: UnitOfWork) -> None:
        for slip in review.slips:
            caption = slip_caption(labels.language, review.goal, slip)
            posting.send(ReviewPicture(table.id, review.seat, slip.index, caption, chat=live.chat))

    return Showing(review_screen(labels, review), final=review.stage != "working", on_posted=send_pictures)


def position_of(table: Table, journal: Sequence[Entry], seat: int, move: int) -> bytes:
    """The table as the seat saw it before that move."""
    from tgbot.chat.screens.pictures.table import draw_table

    labels = Labels(table_view(table, seat, table.active))
    _, seen = labels.language, view_before(game_record(table, journal), move)
    return draw_table(seen, labels.plain_names, _("Review"), _)
