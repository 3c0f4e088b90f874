"""One open page. It shows one screen, which is read again whenever a document that it read changes."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from tgbot.actions.actor import Actor, MemberUnknown
from tgbot.actions.operator import is_served
from tgbot.actions.people.arrival import Sender, greet
from tgbot.actions.play import watching
from tgbot.actions.refusal import Refusal
from tgbot.app import presses
from tgbot.app.changes import Changes, departure_of, name_of
from tgbot.app.launch import BadLaunch, Launch
from tgbot.app.protocol import (
    Answer,
    Daily,
    Frame,
    Hello,
    Home,
    Look,
    Move,
    Open,
    Press,
    Request,
    Rewind,
    Say,
)
from tgbot.app.screens import DailyScreen, GamesScreen, ReplayScreen, Screen, TableScreen
from tgbot.app.texts import welcome
from tgbot.app.visitors import Reader, Visitor
from tgbot.model.player import Player
from tgbot.model.stored import Key
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.settings import Settings
from tgbot.tasks import cancel
from tgbot.wording import refusals
from tgbot.wording.language import N_, Language, language

T = TypeVar("T")

_NOT_SERVED = N_("Sorry, this bot is private. It plays only in the groups that its owner has chosen.")
_FORGOTTEN = N_("I have forgotten you, as you asked.")
_COSTS: dict[type, int] = {Open: 4, Rewind: 10}  # these go through a whole journal


class Host(NamedTuple):
    settings: Settings
    service: Service
    changes: Changes
    bot_name: Callable[[], str]


class Dismissed(Exception):
    """The page is told these words, and does not come back."""

    def __init__(self, words: str) -> None:
        self.words = words


class Session:
    def __init__(
        self,
        host: Host,
        launch: Launch,
        zone: str,
        visitor: Visitor,
        send: Callable[[Frame], Awaitable[None]],
        siblings: Callable[[], list["Session"]],
    ) -> None:
        self._host, self._launch, self._zone, self._visitor = host, launch, zone, visitor
        self._send, self._siblings = send, siblings
        self.language = language(launch.user.language_code or "en")
        self._welcomed_in: Language | None = None
        self._is_known = False
        self._screen: Screen | None = None
        self._group: int | None = None  # the one that the screen's reader must be in
        self._keys: Sequence[Key] = [("player", visitor.user)]  # that the screen read last
        self._names: set[str] = set()
        self._watched: str | None = None  # the table at which this page stands in for the chat
        self._seen = 0  # of its journal, when the page last spoke: what is sent later may never be shown
        self._stale, self._turn = asyncio.Event(), asyncio.Lock()

    async def run(self, receive: Callable[[], Awaitable[Request]]) -> None:
        await self._visitor.spend(1)
        await self._host.service.read(self._player, expects=self._keys)
        await self._welcome()
        tasks = [asyncio.create_task(self._answer(receive)), asyncio.create_task(self._keep_current())]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self._subscribe(set())
            await cancel(tasks)
            errors = [task.exception() for task in tasks if not task.cancelled()]
        raise next(error for error in errors if error)

    async def look_away(self) -> None:
        table, self._watched = self._watched, None
        if table and not any(other._watched == table for other in self._siblings()):
            await self._host.service.run(
                lambda work: watching.look_away(work, Actor(self._visitor.user), table, self._seen),
                expects=[("table", table)],
            )

    async def _answer(self, receive: Callable[[], Awaitable[Request]]) -> None:
        while True:
            request = await receive()
            await self._visitor.spend(_COSTS.get(type(request), 1))
            async with self._turn:
                self._seen = self._screen.journal if isinstance(self._screen, TableScreen) else 0
                await self._handle(request)

    async def _keep_current(self) -> None:
        while await self._stale.wait():
            async with self._turn:
                if self._stale.is_set():
                    await self._refresh()

    async def _handle(self, request: Request) -> None:
        match request:
            case Home():
                await self._go(GamesScreen())
            case Open(table, told):
                await self._go(TableScreen(table, told))
            case Rewind(table):
                await self._go(ReplayScreen(table))
            case Look():
                await self._look(request)
            case Move() | Say() | Press() | Daily():
                await self._act(request)
            case Hello():
                await self._send(Answer())

    async def _go(self, screen: Screen) -> None:
        await self.look_away()
        self._screen, self._group = screen, None
        self._keys = [("player", self._visitor.user), *screen.keys]
        await self._refresh()

    async def _look(self, look: Look) -> None:
        screen = self._screen
        if look.visible and isinstance(screen, TableScreen) and screen.is_seated:
            self._watched = screen.table
            await self._host.service.run(
                lambda work: watching.watch(
                    work, Actor(self._visitor.user), screen.table, look.token, screen.journal
                ),
                expects=screen.keys,
            )
        else:
            await self.look_away()
        await self._refresh()
        await self._send(Answer())

    async def _act(self, request: Move | Say | Press | Daily) -> None:
        user, screen = self._launch.user, self._screen

        def act(reader: Reader) -> presses.Outcome:
            if reader.player:  # nothing is stored of someone who only watches
                sender = Sender(user.id, user.first_name, user.last_name, user.language_code)
                greet(reader.work, sender, in_private=False)
            return presses.perform(reader, request)

        outcome: Frame | presses.Outcome
        try:
            if isinstance(screen, TableScreen) and request == Press("cards", screen.table):
                outcome = await screen.cards_seen(self._ask)
            else:
                outcome = await self._ask(act, commit=True)
        except Refusal as refusal:
            outcome = self._refusal(refusal)
        if isinstance(outcome, Open):
            await self._handle(outcome)
        elif isinstance(outcome, Daily):
            await self._go(DailyScreen())
        elif screen is None:  # a page's first request must end with something to show
            await self._send(outcome)
            await self._go(GamesScreen())
        else:
            await self._refresh()
            await self._send(outcome)

    async def _refresh(self) -> None:
        self._stale.clear()
        if (screen := self._screen) is None:
            return
        try:
            frame = await screen.frame(partial(self._ask, for_screen=True), self._host.service.documents)
        except Refusal as refusal:
            await self._send(self._refusal(refusal))
            await self._go(GamesScreen())
            return
        await self._welcome()
        if isinstance(frame, Open):
            await self._handle(frame)
        elif frame:
            await self._send(frame)

    async def _welcome(self) -> None:
        if self._welcomed_in is not self.language:
            self._welcomed_in = self.language
            await self._send(welcome(self.language))

    def _refusal(self, refusal: Refusal) -> Answer:
        return Answer(
            self.language(refusals.WORDS[refusal.code], **refusal.values, bot=self._host.bot_name())
        )

    async def _ask(self, query: Callable[[Reader], T], commit: bool = False, for_screen: bool = False) -> T:
        """Runs it as this person, and again with Telegram's answer if it asks whether they are in a group."""
        service, group = self._host.service, self._group if for_screen else None

        def run(actor: Actor, work: UnitOfWork) -> tuple[T, list[Key]]:
            return query(self._reader(work, actor)), list(work.documents)

        while True:
            is_member = None if group is None else await self._visitor.belongs_to(group)
            command = partial(run, Actor(self._visitor.user, is_member=is_member))
            try:
                result, keys = await (service.run if commit else service.read)(command, expects=self._keys)
            except MemberUnknown as question:
                group = question.chat
                continue
            if for_screen:
                self._keys, self._group = keys, group
                self._subscribe({departure_of(self._visitor.user), *map(name_of, keys)})
            return result

    def _reader(self, work: UnitOfWork, actor: Actor) -> Reader:
        """Every request and every refresh passes here, so an open page loses a right when the chat does."""
        if work.now >= self._launch.expires:
            raise BadLaunch("expired")
        player = self._player(work)
        if not self._is_served(work):
            raise Dismissed(_NOT_SERVED)
        return Reader(work, actor, player, self.language, self._zone, self._host.bot_name())

    def _player(self, work: UnitOfWork) -> Player | None:
        if player := work.player(self._visitor.user):
            self._is_known, self.language = True, language(player.profile.language)
        elif self._is_known:
            raise Dismissed(_FORGOTTEN)
        return player

    def _is_served(self, work: UnitOfWork) -> bool:
        """A member of an allowed group may watch its tables without ever having played."""
        settings = self._host.settings
        serves = partial(is_served, work, allowed=settings.allowed_chats, configured=settings.operator_id)
        if serves(self._visitor.user):
            return True
        table = work.table(self._screen.table) if self._screen and self._screen.table else None
        return table is not None and table.home.has_log and serves(table.home.chat)

    def _subscribe(self, names: set[str]) -> None:
        changes, wake = self._host.changes, self._stale.set
        changes.unsubscribe(self._names - names, wake)
        if new := names - self._names:
            changes.subscribe(new, wake)
            wake()  # one of them may have changed since it was read
        self._names = names
