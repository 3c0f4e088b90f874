"""A person's own record: in all, in each league, and against each other person."""

from html import escape

from tgbot.chat.buttons.league import ShowHistory, ShowMyRecord
from tgbot.chat.screen import Button, Screen
from tgbot.chat.screens.league.standings import FEAT_NAMES
from tgbot.chat.screens.league.words import Names, games, held_for, ordinal, wins
from tgbot.model.league.tally import Tally
from tgbot.views.league import RIVALS_A_PAGE, Membership, RecordView
from tgbot.wording.labels import group_name, losers_title
from tgbot.wording.language import Language
from tgbot.wording.text import bold, lines, paragraphs


def my_record_screen(_: Language, view: RecordView) -> Screen:
    tally, history = view.tally, Button(_("History"), ShowHistory().data)
    if not tally.games:
        return Screen(_("You have not finished a game with another person yet."), [[history]])
    text = paragraphs(
        lines(bold(_totals(_, tally)), _streak(_, tally)),
        lines(*(f"{_(name)}: {n}" for feat, name in FEAT_NAMES.items() if (n := getattr(tally, feat)) > 1)),
        lines(*(_league(_, each, view.now) for each in view.leagues)),
        _rivals(_, view),
    )
    paging = [
        Button(label, ShowMyRecord(offset).data)
        for offset, label in (
            (view.offset - RIVALS_A_PAGE, _("‹ Back")),
            (view.offset + RIVALS_A_PAGE, _("More people ›")),
        )
        if 0 <= offset < view.rivalries
    ]
    return Screen(text, [[*paging, history]])


def _totals(_: Language, tally: Tally) -> str:
    lasts = _.plural("{n} last place", "{n} last places", tally.lasts)
    return f"{games(_, tally.games)} · {wins(_, tally.wins)} · {lasts}"


def _streak(_: Language, tally: Tally) -> str:
    if tally.streak > 1:
        return _("🔥 Wins in a row now: {n}", n=tally.streak)
    return _("🥶 Last places in a row now: {n}", n=-tally.streak) if tally.streak < -1 else ""


def _league(_: Language, mine: Membership, now: float) -> str:
    parts = [bold(escape(group_name(_, mine.style.title), quote=False))]
    if mine.place:
        parts.append(_("{place} this season", place=ordinal(_, mine.place)))
    parts.append(_("rating {n}", n=mine.member.rating.shown))
    if mine.title_since is not None:
        parts.append(f"{losers_title(_, mine.style.game)} {held_for(_, mine.title_since, now)}".strip())
    return " · ".join(parts)


def _rivals(_: Language, view: RecordView) -> str:
    names = Names(_, view.people)
    rows = [f"{names.of(r.user)}: {bold(f'{r.ahead}–{r.behind}')} · {games(_, r.games)}" for r in view.rivals]
    return lines(f"<i>{_('Times you finished ahead of, and behind, each person')}</i>", *rows) if rows else ""
