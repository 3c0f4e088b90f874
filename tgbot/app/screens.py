"""What a page can show. Each screen reads what it needs, and gives a frame only when there is news."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

import msgspec
from msgspec.structs import replace

from tgbot.actions.play import watching
from tgbot.actions.refusal import Refusal
from tgbot.actions.talk import has_talk
from tgbot.app import frames, protocol
from tgbot.app.protocol import Frame
from tgbot.app.steps import Teller, board_of
from tgbot.app.visitors import Reader
from tgbot.model.league.review import Review, review_id
from tgbot.model.stored import Key
from tgbot.model.table import Table
from tgbot.store.documents import Documents
from tgbot.views.moments import Follower, whole_game
from tgbot.views.table_view import table_view
from tgbot.wording.labels import Labels

T = TypeVar("T")

_STEPS_AT_A_STRETCH = 20  # of a replay, before other pages get their turn


class Ask(Protocol):
    async def __call__(self, query: Callable[[Reader], T], /) -> T: ...


class Screen:
    table = ""  # the one that it shows, if any
    keys: Sequence[Key] = ()  # to fetch ahead
    _digest: int | None = None

    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        raise NotImplementedError

    def _is_news(self, content: object) -> bool:
        old, self._digest = self._digest, hash(msgspec.json.encode(content))
        return old != self._digest


class GamesScreen(Screen):
    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        frame = await ask(frames.games_frame)
        return frame if self._is_news(frame) else None


class TableScreen(Screen):
    def __init__(self, table: str, told: int | None) -> None:
        self.table, self.keys, self._told = table, [("table", table)], told
        self.is_seated = False
        self._follower: Follower | None = None

    @property
    def journal(self) -> int:
        """How far it has been sent."""
        return self._follower.journal if self._follower else 0

    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        reader, table, onward = await ask(self._read)
        me = table.seat_of(reader.actor.user)
        view, self.is_seated = table_view(table, me, reader.work.now), me is not None
        labels = Labels(view, reader.language)
        frame = frames.table_frame(view, labels, onward, has_talk(table))
        if table.start is None:
            self._told = 0  # so that the deal is shown
            return frame if self._is_news(frame) else None

        follower, seen, told = self._follower, 0, self._told or 0
        if is_fresh := follower is None or not follower.follows(table, me):
            seen = (
                table.journal if follower else 0 if self._told is not None else watching.last_seen(table, me)
            )
        if follower is None or is_fresh:
            follower = self._follower = Follower(table, me)
        entries = await documents.journal(table.id, follower.journal, table.journal)
        moments, self._told = follower.advance(table, entries, seen, told), 0

        teller, _ = Teller(view, labels, reader.bot), reader.language
        frame = replace(
            frame, board=board_of(_, follower.scene), told=follower.told, latest=teller.text(follower.latest)
        )
        if not self._is_news(frame):
            return None
        before = board_of(_, moments[0].before) if is_fresh and moments else None
        return replace(frame, before=before, steps=[teller.step(each) for each in moments], now=view.now)

    async def cards_seen(self, ask: Ask) -> Frame:
        reader, table, _onward = await ask(self._read)
        if self._follower is None:
            raise Refusal("not_dealt_yet")
        view = table_view(table, table.seat_of(reader.actor.user), reader.work.now)
        return frames.cards_sheet(
            Labels(view, reader.language), self._follower.scene.game, self._follower.seen
        )

    def _read(self, reader: Reader) -> tuple[Reader, Table, list[protocol.Button]]:
        table = watching.table_to_watch(reader.work, reader.actor, self.table)
        return reader, table, frames.onward_buttons(reader, table.id)


class ReplayScreen(Screen):
    def __init__(self, table: str) -> None:
        self.table, self.keys = table, [("table", table)]

    async def frame(self, ask: Ask, documents: Documents) -> Frame | None:
        reader, table, review = await ask(self._read)
        me = table.seat_of(reader.actor.user)
        view = table_view(table, me, reader.work.now)
        labels = Labels(view, reader.language)
        frame = frames.replay_frame(view, labels, review)
        if not self._is_news((frame, view.remarks)):
            return None
        teller, marks = Teller(view, labels, reader.bot), frames.review_marks(reader.language, review)
        for moment in whole_game(table, await documents.journal(table.id, 0, table.journal), me):
            step = teller.step(moment, marks.pop(moment.moves, ""))
            if step.text or step.events or step.mark:
                frame.steps.append(step)
            if len(frame.steps) % _STEPS_AT_A_STRETCH == 0:
                await asyncio.sleep(0)
        return frame

    def _read(self, reader: Reader) -> tuple[Reader, Table, Review | None]:
        table = watching.table_to_replay(reader.work, reader.actor, self.table)
        me = table.seat_of(reader.actor.user)
        return reader, table, None if me is None else reader.work.get(Review, review_id(table.id, me))
