"""Making a group's member tags follow the loser's title. A tag that someone else has set is never touched."""

from functools import partial

from telegram.error import TelegramError

from tgbot.actions.people.groups import migrate
from tgbot.chat.client.failures import classify
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.state.league import LeagueChat, TagsBehind, tag_of
from tgbot.model.league.standings import League
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service

_WORTH_RETRYING = ("flooded", "not_sent", "unsure", "migrated")


class MemberTags:
    def __init__(self, service: Service, telegram: Telegram, chat: int) -> None:
        self._service, self._telegram, self._chat = service, telegram, chat

    async def update(self) -> None:
        """If Telegram does not answer, the timer of `TagsBehind` asks again."""
        tagged, wanted = await self._service.read(self._tags)
        for user in tagged | wanted:
            try:
                await self._update_one(user, tagged.get(user), wanted.get(user))
            except TelegramError as error:
                if (failure := classify(error)).kind == "migrated":
                    await self._service.run(partial(migrate, old_id=self._chat, new_id=failure.new_chat))
                if failure.kind in _WORTH_RETRYING:
                    return
                await self._service.run(partial(self._refused, user, tagged.get(user)))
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

    def _tags(self, work: UnitOfWork) -> tuple[dict[int, str], dict[int, str]]:
        """Those that are noted as ours, which can be changed in place, and those that are wanted."""
        group = work.group(self._chat)
        league = work.get(League, group.first_id) if group else None
        if not group or not league:
            return {}, {}
        return LeagueChat.of(league).tagged, dict.fromkeys(
            league.holders if league.uses_tags else (), tag_of(group)
        )

    def _note(self, user: int, tag: str | None, work: UnitOfWork) -> bool:
        """Returns whether the tag is still wanted."""
        tagged, wanted = self._tags(work)
        tagged.pop(user, None)
        if tag and wanted.get(user) == tag:
            tagged[user] = tag
        return user in tagged

    def _refused(self, user: int, ours: str | None, work: UnitOfWork) -> None:
        """A tag that is left on is taken off when the bot may again, unless its wearer is forgotten."""
        if not (ours and work.players([user])):
            self._tags(work)[0].pop(user, None)

    def _done(self, wanted: dict[int, str], work: UnitOfWork) -> None:
        if self._tags(work)[1] == wanted:
            for behind in work.get_many(TagsBehind, [group.first_id for group in work.groups([self._chat])]):
                work.delete(behind)
