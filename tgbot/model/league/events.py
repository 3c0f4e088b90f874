"""What the league says has happened."""

from typing import NamedTuple

from tgbot.model.group import Group
from tgbot.model.league.review import Review
from tgbot.model.league.standings import Season


class SeasonEnded(NamedTuple):
    season: Season


class TagsBehind(NamedTuple):
    """The group's member tags have to follow the title."""

    group: Group


class ReviewChanged(NamedTuple):
    review: Review
    user: int
    is_news: bool
