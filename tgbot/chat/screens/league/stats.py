"""Bragging rights."""

from collections.abc import Sequence
from html import escape

from tgbot.chat.screens.labels import losers_title
from tgbot.chat.screens.language import Language
from tgbot.chat.screens.layout import bold, lines, paragraphs
from tgbot.chat.screens.names import tell_apart
from tgbot.model.group import GameName
from tgbot.model.screen import Screen
from tgbot.model.tally import Standing, Tally

_MOST_LISTED = 15


def group_stats(_: Language, game: GameName, games: int, standings: Sequence[Standing]) -> Screen:
    if not standings:
        return Screen(_("No game has been finished here yet."))
    ranked = sorted(standings, key=lambda each: (-each.tally.wins, each.tally.lasts, -each.tally.games))
    names = [escape(name, quote=False) for name in tell_apart([(each.first, each.last) for each in ranked])]
    people = list(zip(names, ranked, strict=True))
    holders = ", ".join(name for name, each in people if each.holds_title) or _("nobody here")
    table = [
        lines(bold(name), _record(_, each.tally), _streak(_, each.tally))
        for name, each in people[:_MOST_LISTED]
    ]

    def best(text: str, figure: str) -> str:
        name, each = max(people, key=lambda pair: getattr(pair[1].tally, figure))
        most = getattr(each.tally, figure)
        return f"{text}: {most} ({name})" if most > 1 else ""

    return Screen(
        paragraphs(
            lines(
                bold(_.plural("{n} game played here", "{n} games played here", games)),
                f"{losers_title(_, game)}: {bold(holders)}",
            ),
            *table,
            lines(*(best(text, figure) for text, figure in _feats(_))),
        )
    )


def my_stats(_: Language, tally: Tally, titles: Sequence[str]) -> Screen:
    """`titles` are the groups where the reader holds the title now."""
    if not tally.games:
        return Screen(_("You have not finished a game in a group yet."))
    held = _("You hold the loser's title in: {groups}", groups=escape(", ".join(titles[:20]), quote=False))
    feats = (f"{text}: {getattr(tally, figure)}" for text, figure in _feats(_))
    return Screen(
        paragraphs(lines(bold(_record(_, tally)), _streak(_, tally)), lines(*feats), held if titles else "")
    )


def _feats(_: Language) -> list[tuple[str, str]]:
    return [
        (_("Most wins in a row"), "most_wins_in_a_row"),
        (_("Most last places in a row"), "most_lasts_in_a_row"),
        (_("Biggest pickup"), "biggest_pickup"),
    ]


def _record(_: Language, tally: Tally) -> str:
    games, wins = _.plural("{n} game", "{n} games", tally.games), _.plural("{n} win", "{n} wins", tally.wins)
    return f"{games} · {wins} · {_.plural('{n} last place', '{n} last places', tally.lasts)}"


def _streak(_: Language, tally: Tally) -> str:
    if tally.streak > 1:
        return _("🔥 Wins in a row now: {n}", n=tally.streak)
    return _("🥶 Last places in a row now: {n}", n=-tally.streak) if tally.streak < -1 else ""
