"""Presenting a table to one of its players: one message a game, edited until a new one is called for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, get_args
from zlib import crc32

from msgspec.structs import replace

from tgbot.actions.people.arrival import set_reachable
from tgbot.actions.play.absence import turn_shown
from tgbot.actions.play.moves import waiting_tables
from tgbot.actions.timing.presence import Permission, permission
from tgbot.chat.delivery.files import chart_of, legend_of, own_cards_picture, picture_of, table_picture_call
from tgbot.chat.delivery.reconciler import LEFTOVER_WAITS, Leftovers, Picture, Presented, Showing
from tgbot.chat.screen import Above, PageKind, Screen
from tgbot.chat.screens.play.private import (
    Extras,
    follows_moves,
    private_screen,
    superseded_screen,
)
from tgbot.chat.screens.play.recount import Story, whole_story
from tgbot.chat.state import briefings
from tgbot.chat.state.cursor import Cursor
from tgbot.chat.state.people import lead_on_from
from tgbot.chat.state.tables import SeatChat, TableChat, open_page_of
from tgbot.model.journal import Entry
from tgbot.model.limits import DELETABLE_FOR, MINUTE
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.store import codec
from tgbot.views.table_view import TableView, seen_by, table_view
from tgbot.wording.labels import Labels
from tgbot.wording.rule_sheet import table_rules
from tgbot.wording.table_text import fits_a_caption
from tgbot.wording.teaching import Term, new_terms
from tgbot.wording.text import lines, paragraphs

_LONGEST_STORY = 200  # journal entries; more than a message holds


class Reader(NamedTuple):
    """What matters of a player beyond this table."""

    allowed: Permission
    has_next_game: bool = False


def has_chart(table: Table) -> bool:
    """With no group to show it in, the chart goes with each player's result."""
    return table.stage == "finished" and table.home.has_result and not table.home.has_log


def journal_needed_from(table: Table, index: int, cursor: Cursor) -> int:
    start = 0 if _wanted_above(table.seats[index], cursor) == "story" else min(cursor.start, table.journal)
    return 0 if has_chart(table) else max(start, table.journal - _LONGEST_STORY)


def _wanted_above(seat: TableSeat, cursor: Cursor) -> PageKind | None:
    kept = SeatChat.of(seat)
    is_due = kept.opened and kept.opened.serial == kept.serial != cursor.above_serial
    return kept.opened.kind if is_due and kept.opened and kept.opened.kind in get_args(Above) else None


def is_old_holders(table: Table, index: int, cursor: Cursor) -> bool:
    joined = table.seats[index].joined
    return joined > (table.dealt or 0) and cursor.opened < joined


def new_holders_cursor(table: Table, index: int) -> Cursor:
    start = max((each.place for each in table.takeovers if each.seat == index), default=table.journal)
    return Cursor(opened=table.seats[index].joined, start=start, end=start)


class PrivateChat:
    """One look at how far behind a seat's chat is. `entries` is the journal from `journal_needed_from` on."""

    def __init__(
        self, table: Table, index: int, cursor: Cursor, entries: Sequence[Entry], now: float, bot: str
    ) -> None:
        self._table, self._index, self._cursor, self._entries = table, index, cursor, entries
        self._seat, self._now, self._bot = table.seats[index], now, bot
        self._user, self._kept = self._seat.user or 0, SeatChat.of(self._seat)
        self._mine = table_view(table, index, now)
        mine = [entry for entry in self._since(cursor.end) if entry.seat == index]
        self.tapped = any(entry.move and entry.by == "tap" for entry in mine)
        self._played_for = any(entry.move and entry.by not in ("tap", "autopilot") for entry in mine)
        missed = any(entry.by == "timeout" for entry in mine)
        is_asked_for = self._kept.serial != cursor.serial
        self._late = self.tapped and not is_asked_for and _has_walked_off(table, self._seat, now)
        self.turned = is_asked_for or self._late or missed
        self._start = self._story_start()
        self._taught = cursor.taught + (cursor.teaching if self.tapped else ())
        self._terms = self._new_terms() if self._seat.profile.newcomer and self._seat.wait else []

    @property
    def needs_player(self) -> bool:
        """Most messages can do without the player's own document, and are a trip to Redis quicker for it."""
        return self.tapped or not self.reader().allowed.send

    def reader(self, acted: float = 0) -> Reader:
        is_live = self._table.live and self._seat.wait is not None
        return Reader(permission(self._seat.profile, acted, self._now, live=is_live))

    def read_player(self, work: UnitOfWork) -> Reader:
        for player in work.players([self._user]):
            reader = self.reader(player.acted_at)
            if not self.tapped or self._seat.wait:
                return reader
            has_others = any(other != self._table.id for other in player.tables)
            return Reader(
                reader.allowed,
                has_others and any(other.id != self._table.id for other in waiting_tables(work, player)),
            )
        return self.reader()

    def news_to_hold(self, reader: Reader) -> Callable[[UnitOfWork], None] | None:
        if not ((morning := reader.allowed.held_until) and self._has_news):
            return None
        return partial(briefings.hold, user=self._user, table_id=self._table.id, until=morning)

    def present(self, reader: Reader) -> Presented:
        cursor, serial = self._cursor, self._kept.serial
        # The daily deal's result has a message of its own, which is all that an attempt in the app leaves.
        has_own_result = self._table.home.is_daily and self._table.stage == "finished"
        may_post = reader.allowed.send and not (has_own_result and cursor.slot.current is None)
        is_new = may_post and (self.turned or cursor.slot.current is None)
        after = self._caught_up(reader, is_new)
        screen, picture = self._content(after, may_post)
        showing = Showing(
            screen,
            self._rings(reader),
            may_post,
            anew=is_new,
            picture=picture,
            clears_above=self.tapped or (is_new and cursor.above_serial != serial),
            leftovers=Leftovers(superseded_screen(self._mine).text, can_wait=self._has_next_message),
        )
        plain = replace(cursor, plain_serial=serial)
        if may_post and has_chart(self._table) and not picture and cursor.part != "done":
            # A chart that the result has no room for goes above it, and stays.
            caption = Screen(paragraphs(Labels(self._mine).title, legend_of(self._mine)))
            chart = Picture(partial(chart_of, self._table, self._entries))
            showing = Showing(
                caption, anew=True, final=True, optional=True, picture=chart, leftovers=showing.leftovers
            )
            return Presented(showing, replace(cursor, part="done"), more=True)
        if is_new and (above := self._above(showing)):
            return Presented(above, replace(cursor, above_serial=serial), more=True, if_no_picture=plain)
        return Presented(showing, after, if_no_picture=plain)

    def note_shown(self, reader: Reader, did: str, cursor: Cursor, work: UnitOfWork) -> None:
        """All that follows from the chat's having been caught up, in one commit."""
        table, seat, user, posted = self._table, self._seat, self._user, did == "post"
        # In quiet hours a prompt may have no message yet. Its clock starts all the same.
        is_shown = cursor.asking and cursor.serial == self._kept.serial
        if seat.wait and seat.wait.started is None and is_shown:
            turn_shown(work, table.id, self._index, seat.token)
        if posted and not seat.profile.reachable:
            set_reachable(work, user, True)
        if self.tapped:
            lead_on_from(work, user, table.id if reader.has_next_game else "")
        was = self._cursor
        is_held = reader.allowed.held_until and self._has_news
        if did in ("post", "edit") and not is_held and (self.tapped or was.asking or was.held):
            settled = self.tapped or (seat.wait is None and (was.asking or posted))
            briefings.caught_up(work, user, table.id, seen=self.tapped or posted, settled=settled)

    @property
    def _story(self) -> Story:
        return self._story_from(self._start)

    def _story_from(self, start: int) -> Story:
        # Why an earlier holder of the seat moved is their own affair.
        era = max(
            (at + 1 for at, each in enumerate(self._table.takeovers) if each.seat == self._index), default=0
        )
        entries = [seen_by(entry, self._index if entry.era >= era else None) for entry in self._since(start)]
        return Story(entries, cut=start < self._table.journal - len(self._entries))

    def _new_terms(self) -> list[Term]:
        events = (event for entry in self._story.entries for event in entry.events)
        return new_terms(Labels(self._mine).language, self._mine.view, events, self._taught)

    @property
    def _has_news(self) -> bool:
        """Whether this is worth a word in the morning, should it be night."""
        return self.turned or self._played_for or self._cursor.held or self._cursor.slot.current is None

    @property
    def _has_next_message(self) -> bool:
        table = self._table
        is_moving = (
            table.stage == "playing" and not table.paused and (table.clock or DELETABLE_FOR) <= LEFTOVER_WAITS
        )
        return is_moving and table.has_player(self._user)

    def _since(self, place: int) -> Sequence[Entry]:
        return self._entries[max(place - self._table.journal + len(self._entries), 0) :]

    def _story_start(self) -> int:
        """Only the player's own tap moves the story on, so what was done for them stays until then."""
        cursor, seat = self._cursor, self._seat
        if self.tapped:
            return cursor.end
        if not self.turned:
            return cursor.start
        told = self._since(cursor.start)
        first = self._table.journal - len(told)
        taps = [
            place
            for place, entry in enumerate(told, first)
            if entry.seat == self._index and entry.move and entry.by == "tap"
        ]
        read_to = min(seat.last_own, seat.last_move, cursor.end - 1)
        return max(cursor.start - 1, read_to, *taps) + 1

    def _caught_up(self, reader: Reader, is_new: bool) -> Cursor:
        cursor, seat, opened = self._cursor, self._seat, self._kept.opened
        stays = not (self.tapped or self.turned)
        has_moved_on = opened is not None and opened.kind == "next" and opened.token == seat.token
        return replace(
            cursor,
            serial=self._kept.serial,
            start=self._start,
            end=self._table.journal,
            opened=max(self._now, seat.joined) if is_new else cursor.opened,
            asking=seat.wait is not None,
            taught=self._taught,
            teaching=tuple(term.key for term in self._terms),
            leads_on=cursor.leads_on and not has_moved_on if stays else reader.has_next_game,
            held=cursor.held and not (is_new or self.tapped) if reader.allowed.send else self._has_news,
        )

    def _content(self, after: Cursor, may_post: bool) -> tuple[Screen, Picture | None]:
        mine, story, kept, page = self._mine, self._story, self._kept, open_page_of(self._seat)
        terms, trouble = (
            lines(*(f"📖 {term.line}" for term in self._terms)),
            TableChat.of(self._table).log_trouble,
        )
        extras = Extras(after.leads_on, kept.reason, log_trouble=trouble, terms=terms)
        extras = extras._replace(page=page.kind, chosen=page.chosen) if page else extras
        picture = self._picture() if after.plain_serial != kept.serial else None
        # Nothing turns a picture into a text, and at night no new message may take its place.
        current = self._cursor.slot.current
        has_to_stay = current is not None and bool(current.picture) and not may_post
        if current and has_to_stay and not picture:
            failed = after.plain_serial == kept.serial
            picture = Picture(partial(picture_of, mine), current.picture if failed else _checksum(mine, True))
        if picture:
            legend = legend_of(mine) if self._shows_table else ""
            screen = private_screen(mine, story, self._bot, extras._replace(legend=legend, is_caption=True))
            if fits_a_caption(screen.text):
                return screen, picture
            if has_to_stay:
                return screen._replace(text=screen.text.partition("\n")[0]), picture
        return private_screen(mine, story, self._bot, extras), None

    @property
    def _shows_table(self) -> bool:
        """A picture that is not redrawn for others' moves has only the player's own cards."""
        is_on_turn = self._table.game.turn == self._index and self._seat.wait is not None
        return is_on_turn or follows_moves(self._mine) or not self._table.has_player(self._user)

    def _picture(self) -> Picture | None:
        mine = self._mine
        if has_chart(self._table):
            return Picture(partial(chart_of, self._table, self._entries), _checksum(mine, True) ^ 1)
        if not (self._seat.profile.pictures and self._table.has_player(self._user)):
            return None
        draw = picture_of if self._shows_table else own_cards_picture
        return Picture(partial(draw, mine), _checksum(mine, self._shows_table))

    def _above(self, below: Showing) -> Showing | None:
        asked, mine = _wanted_above(self._seat, self._cursor), self._mine
        above = below._replace(ring=False, goes_above=True, picture=None)
        if asked is None:
            return None
        if asked == "rules":
            return above._replace(screen=Screen(table_rules(Labels(mine).language, mine)))
        if asked == "story":
            return above._replace(screen=Screen(whole_story(mine, self._story_from(0), self._bot)))
        screen, upload, *_rest = table_picture_call(mine)
        if upload and self._cursor.plain_serial == self._kept.serial:
            return above._replace(screen=upload.instead)
        return above._replace(screen=screen, picture=upload and Picture(upload.make))

    def _rings(self, reader: Reader) -> bool:
        table, seat = self._table, self._seat
        is_called = self._late or (self.turned and self._kept.reason != "update")
        has_passed = table.stage == "playing" and seat.wait is None and not table.warned
        return reader.allowed.ring and is_called and (self._kept.reason == "handed_over" or not has_passed)


def _has_walked_off(table: Table, seat: TableSeat, now: float) -> bool:
    """A turn that follows the player's own tap is shown by an edit, unless it has been held up."""
    wait = seat.wait
    return bool(
        wait and table.home.has_clock and not (wait.started or wait.move_at) and now - wait.asked > MINUTE
    )


def _checksum(mine: TableView, shows_table: bool) -> int:
    game, labels = mine.view, Labels(mine)
    own = game.hand, game.seats[game.me or 0], game.me in game.ready, labels.plain_title, labels.language.code
    rest = game.seats, game.pile, game.stock, game.turn, game.direction, game.phase, labels.plain_names
    return crc32(codec.body([own, rest if shows_table else None])) | 2
