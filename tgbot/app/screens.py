"""What a page can show. Each screen reads what it needs, and gives a frame only when there is news."""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from tgbot.actions.daily.attempts import todays_attempt
from tgbot.actions.play import watching
from tgbot.actions.refusal import Refusal
from tgbot.app import frames, games, protocol, results
from tgbot.app.protocol import Frame, Open
from tgbot.app.steps import Teller, board_of, plain
from tgbot.app.visitors import Reader
from tgbot.model.journal import Entry
from tgbot.model.league.review import Review, review_id
from tgbot.model.stored import Key
from tgbot.model.table import Table
from tgbot.store.documents import Documents
from tgbot.views.daily import replay_of
from tgbot.views.moments import Follower, Moment, whole_game
from tgbot.views.table_view import TableView, table_view
from tgbot.wording.labels import Labels
from tgbot.wording.language import Language
from tgbot.wording.teaching import new_terms

T = TypeVar("T")

_DAILY_REPLAY = re.compile(r"daily-([\d-]{10})-(\d+)")
_STEPS_AT_A_STRETCH = 20  # of a replay, before other pages get their turn


class Ask(Protocol):
    async def __call__(self, query: Callable[[Reader], T], /) -> T: ...


class Screen:
    table = ""  # the one that it shows, if any
    keys: Sequence[Key] = ()  # to fetch ahead
    _digest: int | None = None

    async def frame(self, ask: Ask, documents: Documents) -> Frame | Open | None:
        """Or where to go instead."""
        raise NotImplementedError

    def _is_news(self, content: object) -> bool:
        old, self._digest = self._digest, hash(msgspec.json.encode(content))
        return old != self._digest


class GamesScreen(Screen):
    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        frame = await ask(games.games_frame)
        return frame if self._is_news(frame) else None


class DailyScreen(Screen):
    """A date's first player waits a moment for its cards."""

    async def frame(self, ask: Ask, documents: Documents) -> Open | None:
        attempt = await ask(lambda reader: todays_attempt(reader.work, reader.actor.player(reader.work)))
        return Open(attempt.table, told=None) if attempt else None


class TableScreen(Screen):
    def __init__(self, table: str, told: int | None) -> None:
        self.table, self.keys, self._told = table, [("table", table)], told
        self.is_seated = False
        self._follower: Follower | None = None
        self._terms: set[str] = set()
        self._taught = "", ""  # the decision's token, and its line

    @property
    def journal(self) -> int:
        """How far it has been sent."""
        return self._follower.journal if self._follower else 0

    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        reader, table, view, labels, frame = await ask(self._read)
        me = table.seat_of(reader.actor.user)
        self.is_seated = me is not None
        if table.start is None:
            self._told = 0  # so that the deal is shown
            return frame if self._is_news(frame) else None

        follower, moments, is_fresh = await self._follow(table, me, documents)
        teller, _ = Teller(view, labels, reader.bot), reader.language
        frame = replace(
            frame, board=board_of(_, follower.scene), told=follower.told, latest=teller.text(follower.latest)
        )
        if view.seat and view.me.profile.newcomer and not frame.note:
            frame = replace(frame, note=self._term(_, view, moments))
        if not self._is_news(frame):
            return None
        before = board_of(_, moments[0].before) if is_fresh and moments else None
        return replace(frame, before=before, steps=[teller.step(each) for each in moments], now=view.now)

    async def _follow(
        self, table: Table, me: int | None, documents: Documents
    ) -> tuple[Follower, list[Moment], bool]:
        """With what is news to the page, and whether the follower has begun at the deal."""
        told, self._told = self._told, None
        if (old := self._follower) and old.follows(table, me):
            moments = old.advance(table, await documents.journal(table.id, old.journal, table.journal))
            if not old.is_lost:
                return old, moments, False
        seen = table.journal if old else watching.last_seen(table, me) if told is None else 0
        new = self._follower = Follower(table, me)
        return (
            new,
            new.advance(table, await documents.journal(table.id, 0, table.journal), seen, told or 0),
            True,
        )

    def _term(self, _: Language, table: TableView, moments: list[Moment]) -> str:
        """A newcomer's turn comes with one line of the rules that this page has not shown yet."""
        if not table.view.legal:
            return ""
        if self._taught[0] != table.me.token:
            events = [event for moment in moments for event in moment.entry.events]
            terms = new_terms(_, table.view, events, self._terms, most=1)
            self._terms.update(term.key for term in terms)
            self._taught = table.me.token, plain(terms[0].line) if terms else ""
        return self._taught[1]

    async def cards_seen(self, ask: Ask) -> Frame:
        *_others, labels, _frame = await ask(self._read)
        if self._follower is None:
            raise Refusal("not_dealt_yet")
        return frames.cards_sheet(labels, self._follower.scene.game, self._follower.seen)

    def _read(self, reader: Reader) -> tuple[Reader, Table, TableView, Labels, protocol.Table]:
        table = watching.table_to_watch(reader.work, reader.actor, self.table)
        view = table_view(table, table.seat_of(reader.actor.user), reader.work.now)
        labels, onward = Labels(view, reader.language), games.next_game(reader, table.id)
        if table.is_open and table.home.has_clock and view.seat and not view.me.profile.zone:
            onward = onward or games.zone_offer(reader)
        onward += frames.lobby_buttons(reader, table) if table.stage == "lobby" else []
        return reader, table, view, labels, frames.table_frame(reader, view, labels, onward)


class ReplayScreen(Screen):
    def __init__(self, table: str) -> None:
        self.table, self.keys = table, [("table", table)]

    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        reader, table, journal, review = await ask(self._read)
        me = table.seat_of(reader.actor.user) if journal is None else None
        view = table_view(table, me, reader.work.now)
        labels = Labels(view, reader.language)
        frame = replace(frames.replay_frame(view, labels, review), id=self.table)
        if not self._is_news((frame, view.remarks)):
            return None
        teller = Teller(view, labels, reader.bot)
        for moment in whole_game(table, journal or await documents.journal(table.id, 0, table.journal), me):
            step = teller.step(moment, frames.review_mark(reader.language, review, moment))
            if step.text or step.events or step.mark:
                frame.steps.append(step)
            if len(frame.steps) % _STEPS_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
        return frame

    def _read(self, reader: Reader) -> tuple[Reader, Table, list[Entry] | None, Review | None]:
        """With the journal only for another's daily deal, which has no stored table."""
        if named := _DAILY_REPLAY.fullmatch(self.table):
            day = results.day_named(named[1])
            return reader, *replay_of(reader.work, reader.actor, day, int(named[2])), None
        table = watching.table_to_replay(reader.work, reader.actor, self.table)
        me = table.seat_of(reader.actor.user)
        return reader, table, None, None if me is None else reader.work.get(Review, review_id(table.id, me))
