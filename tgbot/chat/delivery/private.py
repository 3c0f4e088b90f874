"""Catching up a player's private chat: one message a game, edited until its page is turned."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple
from zlib import crc32

from msgspec.structs import replace

from tgbot.actions.timing.disturbance import Permission
from tgbot.chat.delivery import leftovers
from tgbot.chat.delivery.calls import NextCall, Upload, checksum
from tgbot.chat.delivery.files import chart_of, legend_of, picture_of, table_picture_call
from tgbot.chat.screens.layout import paragraphs
from tgbot.chat.screens.play.private import Extras, private_screen, rules_screen
from tgbot.chat.screens.play.recount import Story
from tgbot.chat.screens.play.table_text import fits_a_caption
from tgbot.model.journal import Entry
from tgbot.model.limits import MINUTE
from tgbot.model.messages.cursor import Cursor, Leftover
from tgbot.model.screen import Screen
from tgbot.model.seat import TableSeat
from tgbot.model.table import Table
from tgbot.store import codec
from tgbot.views.journal import seen_by
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.labels import Labels

_LONGEST_STORY = 200  # journal entries; more than a message holds


class Reader(NamedTuple):
    """What matters of a player beyond this table."""

    allowed: Permission
    has_next_game: bool = False
    may_offer_pictures: bool = False


def has_chart(table: Table) -> bool:
    """With no group to show it in, the chart goes with each player's result."""
    return table.stage == "finished" and table.home.has_result and not table.home.has_log


def journal_needed_from(table: Table, cursor: Cursor) -> int:
    return 0 if has_chart(table) else max(min(cursor.start, table.journal), table.journal - _LONGEST_STORY)


def is_caught_up(table: Table, index: int, cursor: Cursor) -> bool:
    return cursor.end == table.journal and cursor.page == table.seats[index].message_serial


def is_old_holders(table: Table, index: int, cursor: Cursor) -> bool:
    joined = table.seats[index].joined
    return joined > (table.dealt or 0) and cursor.opened < joined


def own_cursor(table: Table, index: int, cursor: Cursor) -> Cursor:
    """The stored cursor, unless it is that of someone who held the seat before."""
    if is_old_holders(table, index, cursor):
        start = max((each.place for each in table.takeovers if each.seat == index), default=table.journal)
        return Cursor(opened=table.seats[index].joined, start=start, end=start)
    return replace(leftovers.retire(cursor, cursor.superseded), superseded=None, superseded_end=0)


class PrivateChat:
    """One look at how far behind a seat's chat is. `entries` is the journal from `journal_needed_from` on."""

    def __init__(
        self, table: Table, index: int, cursor: Cursor, entries: Sequence[Entry], now: float, bot: str
    ) -> None:
        self._table, self._index, self._cursor, self._entries = table, index, cursor, entries
        self._seat, self._now, self._bot = table.seats[index], now, bot
        self._mine = table_view(table, index, now)
        mine = [entry for entry in self._since(cursor.end) if entry.seat == index]
        self.tapped = any(entry.move and entry.by == "tap" for entry in mine)
        self._played_for = any(entry.move and entry.by not in ("tap", "autopilot") for entry in mine)
        self._missed = any(entry.by == "timeout" or entry.announcement == "autopilot" for entry in mine)
        is_asked_for = self._seat.message_serial != cursor.page
        self._late = self.tapped and not is_asked_for and _has_walked_off(table, self._seat, now)
        self.turned = is_asked_for or self._late or self._missed
        self._start = self._story_start()

    @property
    def story(self) -> Story:
        entries = [seen_by(entry, self._index) for entry in self._since(self._start)]
        return Story(entries, cut=self._start < self._table.journal - len(self._entries))

    @property
    def has_news(self) -> bool:
        """Whether this is worth a word in the morning, should it be night."""
        cursor = self._cursor
        return self.turned or self._played_for or cursor.held or cursor.message is None

    def next_call(self, reader: Reader) -> NextCall | None:
        cursor, mine = self._cursor, self._mine
        is_new = reader.allowed.send and (self.turned or cursor.message is None)
        if self.tapped or (is_new and cursor.aside_page != self._seat.message_serial):
            cursor = leftovers.retire_aside(cursor)
        if is_new and leftovers.is_crowded(cursor):
            return leftovers.tidying_call(cursor, mine)._replace(more=True)
        after = self._caught_up(cursor, reader, is_new)
        screen, upload, picture = self._content(after, is_new)
        # A chart that the result has no room for goes above it, so the result cannot be an edit.
        is_new = is_new or (reader.allowed.send and self._owes_chart(cursor, bool(picture)))
        after = replace(after, shown=checksum(screen), bare=not screen.keyboard, picture=picture)
        if cursor.message and cursor.picture and not picture and not is_new:
            # Nothing turns a picture back into a text.
            return NextCall(Screen(""), leftovers.retire(cursor, cursor.message).without_message(), more=True)
        if is_new:
            call = self._aside_call(cursor, bool(picture)) or self._post(cursor, after, screen, reader)
        elif cursor.message is None:
            call = NextCall(Screen(""), after.without_message())
        elif (after.shown, picture) != (cursor.shown, cursor.picture):
            keeps_picture = bool(picture) and picture == cursor.picture
            upload = None if keeps_picture else upload
            call = NextCall(
                screen, after, cursor.message, captioned=keeps_picture, if_gone=cursor.abandoned()
            )
        else:
            call = NextCall(Screen(""), after)
        if call.screen is screen and upload:
            plain = replace(cursor, plain_page=self._seat.message_serial)
            call = call._replace(upload=upload, if_no_picture=plain)
        if not leftovers.is_untidy(call.after, mine):
            return None if call.is_empty and call.after == self._cursor else call
        return leftovers.tidying_call(call.after, mine) if call.is_empty else call._replace(then_tidy=True)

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

    def _caught_up(self, cursor: Cursor, reader: Reader, is_new: bool) -> Cursor:
        seat, is_night = self._seat, not reader.allowed.send
        stays = not (self.tapped or self.turned)
        has_moved_on = seat.aside is not None and seat.aside.kind == "next" and seat.aside.token == seat.token
        return replace(
            cursor,
            page=seat.message_serial,
            start=self._start,
            end=self._table.journal,
            asking=seat.wait is not None,
            planning=False,
            leads_on=cursor.leads_on and not has_moved_on if stays else reader.has_next_game,
            offers_pictures=cursor.offers_pictures if stays else reader.may_offer_pictures,
            held=self.has_news if is_night else cursor.held and not (is_new or self.tapped),
        )

    def _content(self, after: Cursor, is_new: bool) -> tuple[Screen, Upload | None, int]:
        """The message, and with a picture, that picture and its checksum."""
        mine, story = self._mine, self.story
        extras = Extras(after.leads_on, after.offers_pictures)
        if (picture := self._picture(is_new)) and after.plain_page != self._seat.message_serial:
            screen = private_screen(mine, story, self._bot, extras, as_caption=True)
            caption = paragraphs(screen.text, legend_of(mine))
            if fits_a_caption(caption):
                return screen._replace(text=caption), Upload("picture.png", picture), _picture_checksum(mine)
        return private_screen(mine, story, self._bot, extras), None, 0

    def _picture(self, is_new: bool) -> Callable[[], bytes] | None:
        if has_chart(self._table):
            return partial(chart_of, self._table, self._entries)
        # An answered picture stays a picture, since a text would have to be a new message.
        has_one = self._cursor.picture and not is_new
        is_wanted = self._seat.profile.pictures and (self._seat.wait or has_one)
        return partial(picture_of, self._mine) if is_wanted and self._table.stage == "playing" else None

    def _owes_chart(self, cursor: Cursor, has_picture: bool) -> bool:
        return has_chart(self._table) and not has_picture and cursor.part != "done"

    def _aside_call(self, cursor: Cursor, has_picture: bool) -> NextCall | None:
        """What goes just above a new message: the rules, the table, or a chart that it has no room for."""
        seat, mine = self._seat, self._mine
        after = replace(cursor, aside_page=seat.message_serial)
        if self._owes_chart(cursor, has_picture):
            chart = Upload("chart.png", partial(chart_of, self._table, self._entries), Screen(""))
            caption = Screen(paragraphs(Labels(mine).title, legend_of(mine)))
            after = replace(leftovers.retire(after, after.message).without_message(), part="done")
            return NextCall(caption, after, more=True, upload=chart, optional=True)
        asked = seat.aside.kind if seat.aside and seat.aside.message_serial == seat.message_serial else None
        if asked not in ("rules", "table") or cursor.aside_page == seat.message_serial:
            return None
        call = NextCall(rules_screen(mine)) if asked == "rules" else table_picture_call(mine)
        if cursor.plain_page == seat.message_serial and call.upload:
            call = NextCall(call.upload.instead or call.screen)
        return call._replace(
            after=replace(after, aside=Leftover(0, self._now, bare=True)),
            more=True,
            if_no_picture=replace(cursor, plain_page=seat.message_serial) if call.upload else None,
        )

    def _post(self, cursor: Cursor, after: Cursor, screen: Screen, reader: Reader) -> NextCall:
        table, seat = self._table, self._seat
        is_called = self._late or (self.turned and seat.reason != "update")
        has_passed = table.stage == "playing" and seat.wait is None and not table.warned
        ring = reader.allowed.ring and (self._missed or (is_called and not has_passed))
        left, opened = leftovers.retire(cursor, cursor.message).leftovers, max(self._now, seat.joined)
        return NextCall(screen, replace(after, message=None, opened=opened, leftovers=left), ring=ring)


def _has_walked_off(table: Table, seat: TableSeat, now: float) -> bool:
    """A turn that follows the player's own tap is shown by an edit, unless it has been held up."""
    wait = seat.wait
    return bool(
        wait and table.home.has_clock and not (wait.started or wait.move_at) and now - wait.asked > MINUTE
    )


def _picture_checksum(mine: TableView) -> int:
    game, labels = mine.view, Labels(mine)
    drawn = game.hand, game.seats, game.pile, game.stock, game.turn, game.ready, game.direction, game.phase
    return crc32(codec.body([*drawn, labels.plain_names, labels.plain_title, labels.language.code])) or 1
