"""Delivering what comes after a game: the league's picture, recaps, reviews and a season's end."""

from functools import partial
from html import escape

from msgspec.structs import replace

from tgbot.actions.league import seasons
from tgbot.chat.client.telegram import Telegram
from tgbot.chat.delivery.calls import NextCall, Upload
from tgbot.chat.delivery.files import chart_of, legend_of
from tgbot.chat.delivery.live.presenters import Showing, presents
from tgbot.chat.delivery.live.review import position_of
from tgbot.chat.delivery.member_tags import MemberTags
from tgbot.chat.screens.layout import paragraphs
from tgbot.chat.screens.league.standings import picture_caption, season_over_screen, season_screen
from tgbot.chat.screens.play.table_text import fits_a_caption
from tgbot.model.limits import DAY, HOUR
from tgbot.model.messages.live_message import LiveMessage
from tgbot.model.messages.outgoing import Chart, LeagueMessage, LeaguePicture, TagUpdate
from tgbot.model.screen import Screen
from tgbot.model.unit_of_work import UnitOfWork
from tgbot.service import Service
from tgbot.views.league import season_view
from tgbot.views.table_view import table_view
from tgbot.wording.language import language

_OLD_NEWS = 30 * DAY


async def call_for_league(queued: LeagueMessage, service: Service, telegram: Telegram) -> NextCall | None:
    if isinstance(queued, TagUpdate):
        await MemberTags(service, telegram, queued.chat).update()
        return None
    if isinstance(queued, LeaguePicture):
        return await service.read(partial(_league_call, queued))
    table = await service.read(lambda work: work.table(queued.table))
    if table is None:
        return NextCall(queued.caption)
    journal = await service.documents.journal(table.id, 0, table.journal)
    text = paragraphs(queued.caption.text, legend_of(table_view(table, None, table.active)))
    if not fits_a_caption(text):
        await service.run(lambda work: work.send(replace(queued, caption=Screen(""))))
        return NextCall(queued.caption)
    draw = (
        partial(chart_of, table, journal)
        if isinstance(queued, Chart)
        else partial(position_of, table, journal, queued.seat, queued.move)
    )
    return NextCall(Screen(text, queued.caption.keyboard), upload=Upload("game.png", draw, queued.caption))


def _league_call(queued: LeaguePicture, work: UnitOfWork) -> NextCall | None:
    from tgbot.chat.screens.league.picture import draw_league, league_legend  # Pillow loads when it is needed

    group = work.group(queued.chat)
    if group is None:
        return None
    _, view = language(group.style.language), season_view(work, group, reader=queued.reader)
    text = season_screen(_, view)
    caption = picture_caption(_, view, escape(league_legend(_, view), quote=False))
    if not view.lines or not fits_a_caption(caption.text):
        return NextCall(text)
    return NextCall(caption, upload=Upload("league.png", partial(draw_league, _, view), text))


@presents(seasons.ANNOUNCEMENT)
def _season_over(work: UnitOfWork, live: LiveMessage, bot: str) -> Showing | None:
    """A group where the bot cannot write just then is told later."""
    for group in work.groups([live.chat]):
        view = season_view(work, group, int(live.about.partition(":")[2]))
        if view.season and (live.message or work.now - view.season.ends < _OLD_NEWS):
            screen = season_over_screen(language(group.style.language), view, view.season)
            return Showing(screen, final=live.message is not None, wake_at=work.now + 6 * HOUR)
    return None
