"""Presenting the lesson, and the cards that have been seen."""

from functools import lru_cache, partial
from zlib import crc32

from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.reconciler import Picture, Showing
from tgbot.chat.screens.lesson import end_screen, lesson_names, lesson_title, step_screen
from tgbot.chat.screens.teaching import seen_screen
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.teaching import LESSON, SEEN, Learner, has_seen_open
from tgbot.model.player import Player
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.views.moments import Seen
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.language import Language, language
from tgbot.wording.lesson import STEPS, scenes
from tgbot.wording.table_text import fits_a_caption


@presents(LESSON)
def _lesson(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    if (player := work.player(live.chat)) is None:
        return None
    _, step = language(player.profile.language), Learner.of(player).step
    screen = step_screen(_, step) if step < len(STEPS) else end_screen(_, _table_to_go_to(work, player))
    picture = Picture(partial(_draw, _, step), crc32(f"{_.code} {step}".encode()))
    return Showing(screen, picture=picture if fits_a_caption(screen.text) else None)


def _table_to_go_to(work: UnitOfWork, player: Player) -> TableView | None:
    """Their newest with other people, or else a lobby in one of their groups."""
    for table, index in reversed(work.seats_of(player)):
        if table.has_player(player.id) and not table.home.is_solo:
            return table_view(table, index, work.now)
    tables = work.tables(each for group in work.groups(player.groups[-1:]) for each in group.tables)
    return next((table_view(table, None, work.now) for table in tables if table.stage == "lobby"), None)


@lru_cache(maxsize=2 * len(STEPS))
def _draw(_: Language, step: int) -> bytes:
    from tgbot.chat.screens.pictures.table import draw_table  # Pillow loads when it is needed

    return draw_table(scenes()[step].game, lesson_names(_), lesson_title(_, step), _)


@presents(SEEN)
def _seen(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing:
    table = work.table(live.about)
    index = table.seat_of(live.chat) if table else None
    if table is None or index is None or not has_seen_open(table.seats[index]):
        return Showing(None, final=True)
    screen = seen_screen(table_view(table, index, work.now), Seen(work.journal(table)))
    return Showing(screen, may_post=live.is_pending)
