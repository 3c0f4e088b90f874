"""Delivering what comes after a game: the league's picture, recaps, reviews and a season's end."""

from collections.abc import Sequence
from functools import partial
from html import escape

from msgspec.structs import replace

from core.computer.review import view_before
from tgbot.actions.timing.awake import night_until
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import Call, Upload
from tgbot.chat.delivery.files import chart_of, game_record, legend_of
from tgbot.chat.delivery.live_feed import presents
from tgbot.chat.delivery.member_tags import MemberTags
from tgbot.chat.delivery.reconciler import Picture, Showing
from tgbot.chat.screen import Screen
from tgbot.chat.screens.league.review import review_screen, slip_caption
from tgbot.chat.screens.league.standings import (
    my_season_screen,
    picture_caption,
    season_lines,
    season_over_screen,
    season_screen,
)
from tgbot.chat.state.league import MY_SEASON, REVIEW, SEASON
from tgbot.chat.state.live_messages import LiveMessage
from tgbot.chat.state.queued import Chart, LeagueMessage, LeaguePicture, ReviewPicture, TagUpdate, send
from tgbot.model.journal import Entry
from tgbot.model.league.review import Review
from tgbot.model.league.standings import Season
from tgbot.model.limits import DAY, HOUR
from tgbot.model.table import Table
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.views.league import last_season_view, season_view
from tgbot.views.table_view import table_view
from tgbot.wording.labels import Labels
from tgbot.wording.language import language
from tgbot.wording.table_text import fits_a_caption
from tgbot.wording.text import paragraphs

_OLD_NEWS = 30 * DAY


async def call_for_league(queued: LeagueMessage, service: Service, telegram: Telegram) -> Call | None:
    if isinstance(queued, TagUpdate):
        await MemberTags(service, telegram, queued.chat).update()
        return None
    if isinstance(queued, LeaguePicture):
        return await service.read(partial(_league_call, queued))
    table = await service.read(lambda work: work.table(queued.table))
    if table is None:
        return Call(queued.caption)
    journal = await service.documents.journal(table.id, 0, table.journal)
    text = paragraphs(queued.caption.text, legend_of(table_view(table, None, table.active)))
    if not fits_a_caption(text):
        await service.run(lambda work: send(work, replace(queued, caption=Screen(""))))
        return Call(queued.caption)
    draw = (
        partial(chart_of, table, journal)
        if isinstance(queued, Chart)
        else partial(position_of, table, journal, queued.seat, queued.move)
    )
    return Call(Screen(text, queued.caption.keyboard), upload=Upload("game.png", draw, queued.caption))


def _league_call(queued: LeaguePicture, work: UnitOfWork) -> Call | None:
    from tgbot.chat.screens.league.picture import draw_league, league_legend  # Pillow loads when it is needed

    group = work.group(queued.chat)
    if group is None:
        return None
    _, view = language(group.style.language), season_view(work, group, reader=queued.reader)
    text = season_screen(_, view)
    caption = picture_caption(_, view, escape(league_legend(_, view), quote=False))
    if not view.lines or not fits_a_caption(caption.text):
        return Call(text)
    return Call(caption, upload=Upload("league.png", partial(draw_league, _, view), text))


@presents(SEASON)
def _season_over(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """A group where the bot cannot write just then is told later."""
    from tgbot.chat.screens.league.picture import draw_league, league_legend

    season = work.get(Season, live.about)
    for group in work.groups([live.chat]):
        if season is None or work.now - season.ends >= _OLD_NEWS:
            break
        _, view = language(group.style.language), season_view(work, group, season.number)
        screen = season_over_screen(_, view, season, escape(league_legend(_, view), quote=False))
        has_picture = view.lines and fits_a_caption(screen.text)
        picture = Picture(partial(draw_league, _, view)) if has_picture else None
        showing = Showing(screen, picture=picture, wake_at=work.now + 6 * HOUR)
        return showing._replace(final=live.slot.current is not None, on_posted=partial(_leave, live))
    return None


@presents(MY_SEASON)
def _my_season(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """It is silent, and waits for the morning: the group's, for someone whose zone is not known."""
    player, group = work.player(live.chat), work.group(int(live.about))
    view = last_season_view(work, group, live.chat) if group else None
    if not (player and view and view.season) or work.now - view.season.ends >= _OLD_NEWS:
        return None
    if (line := next((each for each in season_lines(view) if each.row.user == player.id), None)) is None:
        return None
    profile = replace(player.profile, zone=player.profile.zone or view.season.zone or "UTC")
    morning = night_until(profile, work.now)
    screen = my_season_screen(language(profile.language), view, view.season, line)
    return Showing(screen, may_post=not morning, wake_at=morning, on_posted=partial(_leave, live))


def _leave(news: LiveMessage, work: UnitOfWork) -> None:
    """It stays as it was posted."""
    work.delete(news)


@presents(REVIEW)
def _review(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    review = work.get(Review, live.about)
    table = work.table(review.table) if review else None
    if review is None or table is None:
        return None
    labels = Labels(table_view(table, review.seat, work.now))

    def send_pictures(posting: UnitOfWork) -> None:
        for slip in review.slips:
            caption = slip_caption(labels.language, review.goal, slip)
            send(posting, ReviewPicture(table.id, review.seat, slip.index, caption, chat=live.chat))

    return Showing(review_screen(labels, review), final=review.stage != "working", on_posted=send_pictures)


def position_of(table: Table, journal: Sequence[Entry], seat: int, move: int) -> bytes:
    """The table as the seat saw it before that move."""
    from tgbot.chat.screens.pictures.table import draw_table

    labels = Labels(table_view(table, seat, table.active))
    _, seen = labels.language, view_before(game_record(table, journal), move)
    return draw_table(seen, labels.plain_names, _("Review"), _)
