"""The python-telegram-bot application. It keeps no state: each update is one commit."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial

import msgspec
from telegram import Chat, MaybeInaccessibleMessage, Message, Update, User
from telegram.error import TelegramError
from telegram.ext import (
    ApplicationBuilder,
    CallbackQueryHandler,
    ChatMemberHandler,
    ContextTypes,
    MessageHandler,
)

from tgbot.actions.actor import AdminUnknown, MemberUnknown
from tgbot.actions.operator import is_served, operator_id
from tgbot.actions.people.arrival import Sender
from tgbot.actions.refusal import Refusal
from tgbot.chat.buttons.people import Forget
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.handlers import membership, operator, routes
from tgbot.chat.handlers.registry import Action
from tgbot.chat.handlers.request import NOT_SERVED, Answer, Origin, open_request, turn_away
from tgbot.chat.state.cursor import read_cursor
from tgbot.model.stored import Key
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.monitoring.reports import Status
from tgbot.service import AlreadyDone, Service
from tgbot.settings import Settings
from tgbot.store.errors import is_newer, is_outage
from tgbot.wording import refusals
from tgbot.wording.language import ENGLISH, N_, language

TOO_FAST = "too_fast"  # what intake adds to an update that is past its sender's limit

_SLOW_DOWN = N_("That is too fast for me. Try again in a minute.")
_WENT_WRONG = N_("Something went wrong on my side, and nothing was changed. Please try again later.")


@dataclass
class Job:
    """How handling an update went. The library swallows a handler's errors, so they are caught on the way."""

    entry: str
    table: str = ""
    too_fast: bool = False
    is_about_own_data: bool = False  # which a private bot answers for anyone
    committed: bool = False
    error: Exception | None = None


_job: ContextVar[Job] = ContextVar("job")


class Handlers:
    def __init__(
        self,
        telegram: Telegram,
        service: Service,
        settings: Settings,
        status: Callable[[], Awaitable[Status]],
    ) -> None:
        self._telegram, self._service, self._status = telegram, service, status
        routes.load_handlers()
        self._operator = settings.operator_id
        self._is_served = partial(is_served, allowed=settings.allowed_chats, configured=settings.operator_id)
        self._application = ApplicationBuilder().bot(telegram).updater(None).job_queue(None).build()
        self._application.add_handlers(
            [
                CallbackQueryHandler(self._on_tap),
                MessageHandler(None, self._on_message),
                ChatMemberHandler(self._on_membership, ChatMemberHandler.ANY_CHAT_MEMBER),
            ]
        )
        self._application.add_error_handler(self._on_error)

    async def start(self) -> None:
        await self._application.initialize()

    async def stop(self) -> None:
        await self._application.shutdown()
        await self._telegram.request.shutdown()

    async def handle(self, entry: str, raw: bytes) -> Job:
        _job.set(job := Job(entry))
        try:
            update = msgspec.json.decode(raw)
            job.too_fast = update.pop(TOO_FAST, False)
            await self._application.process_update(Update.de_json(update, self._telegram))
        except Exception as error:
            job.error = error
        return job

    async def _on_error(self, update: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        _job.get().error = context.error

    async def _on_tap(self, update: Update, context: object) -> None:
        query, answer = update.callback_query, Answer()
        assert query
        try:
            if tapped := query.message:
                origin, data = _origin_of_tap(tapped, query.from_user), query.data or ""
                _job.get().is_about_own_data = origin.in_private and data == Forget().data
                _job.get().table = table = _table_named_in(data)
                answer = await self._serve(origin, routes.for_tap(data, origin.in_private), table)
        except Exception as error:
            if not _comes_again(error):
                apology = language(query.from_user.language_code or ENGLISH)(_WENT_WRONG)
                await self._answer(query.id, Answer(apology, True))
            raise
        await self._answer(query.id, answer)

    async def _answer(self, query: str, answer: Answer) -> None:
        # A tap waits only seconds for its answer, and whatever it did is shown by other means.
        with suppress(TelegramError):
            await self._telegram.call("answerCallbackQuery", callback_query_id=query, **answer._asdict())

    async def _on_message(self, update: Update, context: object) -> None:
        message = update.message
        assert message
        if found := membership.of_a_message(message):
            await self._commit(found)
            return
        origin = _origin_of_message(message)
        if message.sender_chat:  # an anonymous admin writes as the group; anyone may write as a channel
            origin = origin._replace(is_admin=message.sender_chat.id == origin.chat)
        if place := message.location:
            origin = origin._replace(location=(place.latitude, place.longitude))
        if quoted := message.reply_to_message:  # intake keeps it only if it is ours, and in private
            table = await self._table_of_message(origin.chat, quoted.message_id)
            origin = origin._replace(replies_to=quoted.message_id, replied_table=table)
        text = message.text or ""
        _job.get().is_about_own_data = origin.in_private and text.strip().lower() in ("/forget", "/privacy")
        if (secret := operator.secret_in(origin, text)) is not None:
            await self._commit(
                partial(operator.follow_link, origin, secret, self._operator, self._telegram.username)
            )
            return
        if text.lower().startswith("/status") and origin.chat == await self._service.read(
            partial(operator_id, configured=self._operator)
        ):
            origin = origin._replace(status=await self._status())
        if action := routes.for_text(text, origin.in_private, self._telegram.username):
            try:
                await self._serve(origin, action)
            except Exception as error:
                if not _comes_again(error):
                    await self._service.run(partial(turn_away, origin, _WENT_WRONG))
                raise

    async def _table_of_message(self, user: int, message: int) -> str | None:
        """Which of their games it belongs to. Only delivery's cursors know, and no command can read those."""
        seats = await self._service.read(
            lambda work: [s for each in work.players([user]) for s in work.seats_of(each)]
        )
        for table, index in seats:
            cursor = read_cursor(table.id, (await self._service.documents.cursors(table.id)).get(index))
            if any(each.id == message for each in cursor.slot.messages):
                return table.id
        return None

    async def _on_membership(self, update: Update, context: object) -> None:
        if update.chat_member:
            await self._commit(membership.of_a_member(update.chat_member))
        elif (mine := update.my_chat_member) and mine.chat.type != Chat.CHANNEL:
            was_in, is_in = map(membership.is_in_chat, (mine.old_chat_member, mine.new_chat_member))
            if mine.chat.type != Chat.PRIVATE and is_in and not was_in:
                await self._commit(partial(membership.added, mine, self._is_served))
            else:
                await self._commit(membership.of_the_bot(mine))

    async def _serve(self, origin: Origin, action: Action, table: str = "") -> Answer:
        if _job.get().too_fast:
            return await self._commit(partial(turn_away, origin, _SLOW_DOWN))
        expects: list[Key] = [("player", origin.sender.id)] if origin.sender else []
        expects += [("table", table)] if table else []
        expects += [] if origin.in_private else [("group", origin.chat)]
        while True:  # each question is asked once, since its answer goes into the origin
            try:
                return await self._commit(partial(self._act, origin, action), expects)
            except (AdminUnknown, MemberUnknown) as question:
                try:
                    origin = await self._ask_telegram(origin, question)
                except TelegramError:
                    return await self._commit(partial(turn_away, origin, _WENT_WRONG))

    async def _ask_telegram(self, origin: Origin, question: AdminUnknown | MemberUnknown) -> Origin:
        chat, sender = question.chat, origin.sender
        if isinstance(question, MemberUnknown):
            there = not origin.in_private
            is_member = not sender or await self._telegram.is_member(chat, sender.id, seen_there=there)
            return origin._replace(is_member=is_member)
        return origin._replace(is_admin=bool(sender and await self._telegram.is_admin(chat, sender.id)))

    def _act(self, origin: Origin, action: Action, work: UnitOfWork) -> Answer:
        if not (_job.get().is_about_own_data or self._is_served(work, origin.chat)):
            return turn_away(origin, NOT_SERVED, work)
        request = open_request(work, origin, self._telegram.username)
        try:
            action(request)
        except Refusal as refusal:
            work.discard()
            request = open_request(work, origin, self._telegram.username)
            request.tell(refusals.WORDS[refusal.code], **refusal.values)
        return request.answer

    async def _commit(
        self, command: Callable[[UnitOfWork], Answer | None], expects: list[Key] | None = None
    ) -> Answer:
        job, answer = _job.get(), None
        with suppress(AlreadyDone):
            answer = await self._service.run(command, expects=expects or (), entry=job.entry)
        job.committed = True
        return answer or Answer()


def _comes_again(error: Exception) -> bool:
    """Whether the update stays in the inbox, to be handled and answered later."""
    return is_outage(error) or is_newer(error)


def _origin_of_tap(message: MaybeInaccessibleMessage, user: User) -> Origin:
    return _origin(message, _sender(user))._replace(tapped=message.message_id)


def _origin_of_message(message: Message) -> Origin:
    return _origin(message, None if message.sender_chat else _sender(message.from_user))


def _origin(message: MaybeInaccessibleMessage, sender: Sender | None) -> Origin:
    """A private chat's topics are passed over: prompts know of none, so replies would be apart from them."""
    chat = message.chat
    is_forum = bool(chat.is_forum) and chat.type != Chat.PRIVATE
    thread = message.message_thread_id if isinstance(message, Message) and message.is_topic_message else None
    return Origin(chat.id, chat.title or "", thread if is_forum else None, sender, is_forum=is_forum)


def _sender(user: User | None) -> Sender | None:
    if user is None or user.is_bot:
        return None
    return Sender(user.id, user.first_name, user.last_name or "", user.language_code)


def _table_named_in(data: str) -> str:
    """A guess, to fetch ahead and to label the log."""
    word = f"{data}:".split(":")[1]
    return word if len(word) == 10 and word.isalnum() and word.isascii() else ""
