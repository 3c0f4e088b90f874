"""What the chat keeps about a league: its member tags, a season's end, and what has just been posted."""

from msgspec import field

from tgbot.actions.league.forgetting import groups_played_in
from tgbot.actions.timers import when_due
from tgbot.chat.state import live_messages
from tgbot.chat.state.live_messages import LiveMessage, live_id
from tgbot.chat.state.queued import TagUpdate, send
from tgbot.model.events import GameFinished, GroupRestored, GroupRestyled, GroupUpgraded, PlayerForgotten
from tgbot.model.group import Group
from tgbot.model.league.career import Career
from tgbot.model.league.events import LeagueChanged, LeaguesMerged, ReviewChanged, SeasonEnded
from tgbot.model.league.standings import League, Season, season_id
from tgbot.model.limits import DAY, HOUR, MINUTE
from tgbot.model.stored import Attachment, Document
from tgbot.model.unit_of_work import UnitOfWork, on
from tgbot.wording.labels import losers_title
from tgbot.wording.language import language

SEASON, MY_SEASON, REVIEW = "season", "my_season", "review"  # the subjects of its live messages

_FRESH_FOR = 5 * MINUTE
_LONGEST_TAG = 16
_TRY_TAGS_AGAIN_AFTER = 10 * MINUTE
_TAGS_IN_DOUBT_FOR = 30 * DAY


class LeagueChat(Attachment):
    front_end = "chat"

    tagged: dict[int, str] = field(default_factory=dict)  # the member tags that the bot has set, or may have
    in_doubt_until: float = 0  # after a restore, anyone may wear a tag that was set since the backup
    posted: dict[str, float] = field(default_factory=dict)  # what the group has just been sent, to when


class TagsBehind(Document):
    """A group's member tags do not follow the title yet. Delivery deletes it once Telegram has answered."""

    kind = "tags_behind"

    id: int  # the league
    try_at: float = 0

    def due_at(self) -> float:
        return self.try_at


def note_posted(work: UnitOfWork, group: Group, page: str) -> bool:
    """Returns whether the group has just been sent the same."""
    kept = LeagueChat.of(work.get_or_add(League(group.first_id)))
    fresh = {name: time for name, time in kept.posted.items() if 0 <= work.now - time < _FRESH_FOR}
    kept.posted = fresh | {page: work.now}
    return page in fresh


def tag_of(group: Group) -> str:
    """The title with no emoji. Of a long one the first word, since any other cut may leave half a phrase."""
    words = losers_title(language(group.style.language), group.style.game).partition(" ")[2]
    return words if len(words) <= _LONGEST_TAG else words.split()[0][:_LONGEST_TAG]


def check_tags(work: UnitOfWork, group: Group) -> None:
    for league in work.get_many(League, [group.first_id]):
        if LeagueChat.of(league).tagged or (league.uses_tags and league.holders):
            work.get_or_add(TagsBehind(league.id)).try_at = work.now + _TRY_TAGS_AGAIN_AFTER
            send(work, TagUpdate(chat=group.id))


def _doubt_tags(work: UnitOfWork, group: Group, league: League, users: list[int]) -> None:
    kept = LeagueChat.of(league)
    if league.uses_tags and work.now < kept.in_doubt_until:
        kept.tagged = dict.fromkeys(users, tag_of(group)) | kept.tagged
    check_tags(work, group)


@when_due(TagsBehind)
def _try_tags_again(work: UnitOfWork, behind: TagsBehind) -> None:
    work.delete(behind)
    for group in work.groups([behind.id]):
        check_tags(work, group)


on(GroupRestyled)(lambda work, restyled: check_tags(work, restyled.group))  # the tag is in the group's words


@on(LeagueChanged)
def _changed(work: UnitOfWork, changed: LeagueChanged) -> None:
    LeagueChat.of(changed.league).posted = {}
    for group in work.groups([changed.league.id]):
        check_tags(work, group)


@on(GroupRestored)
def _restored(work: UnitOfWork, restored: GroupRestored) -> None:
    group = restored.group
    for league in work.get_many(League, [group.first_id]):
        LeagueChat.of(league).in_doubt_until = work.now + _TAGS_IN_DOUBT_FOR
        seated = [user for table in work.tables(group.tables) for user in table.users]
        _doubt_tags(work, group, league, [*seated, *(row.user for row in league.all_time.rows if row.user)])


@on(GameFinished)
def _doubt_players_tags(work: UnitOfWork, finished: GameFinished) -> None:
    """The backup may not know them at all."""
    table = finished.table
    for group in work.groups([table.home.chat] if table.home.has_log else []):
        for league in work.get_many(League, [group.first_id]):
            if work.now < LeagueChat.of(league).in_doubt_until:
                _doubt_tags(work, group, league, table.users)


@on(SeasonEnded)
def _announce(work: UnitOfWork, ended: SeasonEnded) -> None:
    season = ended.season
    for group in work.groups([season.league]):
        _show_news(work, group.id, SEASON, season.id)
    players = work.players(row.user for row in season.ranking.rows if row.user)
    users = [player.id for player in players if player.profile.reachable]
    work.get_many(
        LiveMessage, [live_id(user, MY_SEASON, str(season.league)) for user in users]
    )  # in one fetch
    for user in users:
        _show_news(work, user, MY_SEASON, str(season.league))


def _show_news(work: UnitOfWork, chat: int, subject: str, about: str) -> None:
    news = live_messages.show(work, chat, subject, about)
    news.wake_at = work.now + HOUR  # a backup holds timers, but not the outbox


@on(LeaguesMerged)
def _merged(work: UnitOfWork, merged: LeaguesMerged) -> None:
    league, newer = merged
    LeagueChat.of(league).tagged |= LeagueChat.of(newer).tagged
    seasons = work.get_many(Season, [season_id(league.id, n) for n in (league.season - 1, league.season)])
    ids = {live_id(row.user, MY_SEASON, str(newer.id)) for s in seasons for row in s.ranking.rows if row.user}
    for word in work.get_many(LiveMessage, ids):  # so that nobody hears of one season's end twice
        work.delete(word)
        _show_news(work, word.chat, MY_SEASON, str(league.id))


@on(GroupUpgraded)
def _upgraded(work: UnitOfWork, upgraded: GroupUpgraded) -> None:
    """The news of a season's end may be what has found the old chat gone."""
    group = upgraded.group
    for league in work.get_many(League, [group.first_id]):
        seasons = (season_id(league.id, number + 1) for number in range(league.season))
        for news in work.get_many(LiveMessage, [live_id(league.id, SEASON, each) for each in seasons]):
            work.delete(news)
            if news.slot.current is None:
                _show_news(work, group.id, SEASON, news.about)


@on(ReviewChanged)
def _show_review(work: UnitOfWork, changed: ReviewChanged) -> None:
    live_messages.show(work, changed.user, REVIEW, changed.review.id, anew=changed.is_news)


@on(PlayerForgotten)
def _forget(work: UnitOfWork, forgotten: PlayerForgotten) -> None:
    user, groups = forgotten.player.id, groups_played_in(work, forgotten.player)
    live_messages.forget(work, user, MY_SEASON, [str(each) for group in groups for each in group.ids])
    for group in groups:
        check_tags(work, group)
    for career in work.get_many(Career, [user]):
        live_messages.forget(work, user, REVIEW, {each for each, _asked in career.reviews})
