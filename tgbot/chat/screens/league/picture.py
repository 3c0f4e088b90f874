"""A season's table as a picture."""

from tgbot.chat.screens.league.standings import figures_of, season_lines, season_name
from tgbot.chat.screens.league.words import Names
from tgbot.chat.screens.pictures.canvas import (
    GOLD,
    HEADER,
    MARGIN,
    MUTED,
    PANEL,
    TRACK,
    WHITE,
    WIDTH,
    Box,
    Canvas,
)
from tgbot.chat.screens.pictures.drawing_thread import in_drawing_thread
from tgbot.chat.screens.pictures.name_labels import legend, seat_labels
from tgbot.views.league import LeagueView
from tgbot.wording.labels import group_name
from tgbot.wording.language import Language

_HEADINGS, _ROW, _GAP, _FOOTER = 44, 62, 6, 64
_PLACE, _NAME = 62, 112
_COLUMNS = (465, 578, 700, 816)  # the middle of each
_COLUMN_ROOM = 108


def league_legend(_: Language, view: LeagueView) -> str:
    return legend(_plain_names(_, view))


@in_drawing_thread
def draw_league(_: Language, view: LeagueView) -> bytes:
    assert view.season is not None
    shown, top = season_lines(view), HEADER + _HEADINGS
    bottom = top + len(shown) * (_ROW + _GAP)
    canvas = Canvas(bottom + _FOOTER)
    canvas.header(group_name(_, view.style.title), season_name(_, view.season.number))
    for x, heading in zip(_COLUMNS, (_("Points"), _("Games"), _("Average"), _("Rating")), strict=True):
        canvas.text(heading, x, top - 24, 27, MUTED, align="m", room=_COLUMN_ROOM)
    for index, (line, name) in enumerate(zip(shown, seat_labels(_plain_names(_, view)), strict=True)):
        box = Box(MARGIN, top + index * (_ROW + _GAP), WIDTH - 2 * MARGIN, _ROW)
        canvas.fill(box, TRACK if line is view.own_line else PANEL, 12)
        y, colour = box.centre[1], GOLD if line.place == 1 and line.row.points else WHITE
        canvas.text(str(line.place), _PLACE, y, 34, colour, align="m", room=76)
        canvas.text(name, _NAME, y, 36, colour, bold=True, room=_COLUMNS[0] - _NAME - 50)
        for x, figure in zip(_COLUMNS, figures_of(line), strict=True):
            is_points = x == _COLUMNS[0]
            canvas.text(figure, x, y, 36, colour if is_points else MUTED, align="m", bold=is_points, room=96)
    rule = _("A game gives a point for every person you finish ahead of.")
    canvas.text(rule, WIDTH // 2, bottom + _FOOTER // 2 - 4, 27, MUTED, align="m", room=WIDTH - 2 * MARGIN)
    return canvas.png()


def _plain_names(_: Language, view: LeagueView) -> list[str]:
    names = Names(_, view.people)
    return [names.plain(line.row.user) for line in season_lines(view)]
