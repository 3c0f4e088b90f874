"""Making a group's member tags follow the loser's title. A tag that someone else has set is never touched."""

from functools import partial

from telegram.error import TelegramError

from tgbot.chat.client.failures import classify
from tgbot.chat.client.telegram import Telegram
from tgbot.model.league.standings import League, league_id
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.wording.labels import losers_title
from tgbot.wording.language import language

_LONGEST_TAG = 16
_WORTH_RETRYING = ("flooded", "not_sent", "unsure", "migrated")


class MemberTags:
    def __init__(self, service: Service, telegram: Telegram, chat: int) -> None:
        self._service, self._telegram, self._chat = service, telegram, chat

    async def update(self) -> None:
        """If Telegram does not answer, the league's timer asks again."""
        league, wanted = await self._service.read(self._wanted)
        if league is None:
            return
        for user in league.tagged | wanted:
            try:
                await self._update_one(user, league.tagged.get(user), wanted.get(user))
            except TelegramError as error:
                if classify(error).kind in _WORTH_RETRYING:
                    return
                await self._service.run(partial(self._refused, user, league.tagged.get(user)))
        await self._service.run(partial(self._done, wanted))

    async def _update_one(self, user: int, ours: str | None, wanted: str | None) -> None:
        member = await self._telegram.call("getChatMember", chat_id=self._chat, user_id=user)
        worn, may_wear = member.get("tag"), member["status"] in ("member", "restricted")
        if worn and worn == ours:
            if worn == wanted:
                return
            await self._set(user, "")
            worn = None
        tag = wanted if may_wear and not worn else None
        # Noted first, so that after a crash the tag is known to be ours.
        if await self._service.run(partial(self._note, user, tag)) and tag:
            await self._set(user, tag)

    async def _set(self, user: int, tag: str) -> None:
        await self._telegram.call("setChatMemberTag", chat_id=self._chat, user_id=user, tag=tag)

    def _wanted(self, work: UnitOfWork) -> tuple[League | None, dict[int, str]]:
        group = work.group(self._chat)
        league = work.get(League, league_id(group)) if group else None
        if not group or not league or not league.uses_tags:
            return league, {}
        title = losers_title(language(group.style.language), group.style.game)
        return league, dict.fromkeys(league.holders, title.partition(" ")[2][:_LONGEST_TAG].strip())

    def _note(self, user: int, tag: str | None, work: UnitOfWork) -> bool:
        """Returns whether the tag is still wanted."""
        league, wanted = self._wanted(work)
        assert league is not None
        league.tagged.pop(user, None)
        if tag and wanted.get(user) == tag:
            league.tagged[user] = tag
        return user in league.tagged

    def _refused(self, user: int, ours: str | None, work: UnitOfWork) -> None:
        """A tag that is left on is taken off when the bot may again, unless its wearer is forgotten."""
        league, _ = self._wanted(work)
        if league and not (ours and work.players([user])):
            league.tagged.pop(user, None)

    def _done(self, wanted: dict[int, str], work: UnitOfWork) -> None:
        league, wanted_now = self._wanted(work)
        if league and wanted_now == wanted:
            league.tags_due = None
