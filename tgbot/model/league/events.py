"""What the league says has happened."""

from typing import NamedTuple

from tgbot.model.league.review import Review
from tgbot.model.league.standings import League, Season


class LeagueChanged(NamedTuple):
    league: League


class LeaguesMerged(NamedTuple):
    league: League
    newer: League  # it is deleted next


class SeasonEnded(NamedTuple):
    season: Season


class ReviewChanged(NamedTuple):
    review: Review
    user: int
    is_news: bool
