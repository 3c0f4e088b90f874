"""A group's league. It is spread over small documents, so that nothing reads more as the group plays on."""

from typing import Literal, TypeAlias, get_args

from msgspec import field

from tgbot.model.league.ranking import Ranking, Row
from tgbot.model.league.tally import Tally
from tgbot.model.stored import Attachments, Document, FrozenStored

Period: TypeAlias = Literal["quarter", "month"]
Feat: TypeAlias = Literal["most_wins_in_a_row", "most_lasts_in_a_row", "biggest_pickup"]
Off: TypeAlias = Literal["left", "admin"]  # why someone is off a season's table
FEATS: tuple[Feat, ...] = get_args(Feat)


class Best(FrozenStored, frozen=True):
    figure: int
    user: int | None


class Rating(FrozenStored, frozen=True):
    """OpenSkill's estimate of a person's strength, and how unsure it is."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def shown(self) -> int:
        return round(1000 + 20 * (self.mu - 25))


class League(Document):
    kind = "league"

    id: int  # the group's `first_id`
    period: Period = "quarter"
    season: int = 0  # the number of the latest, which may be over
    results: int = 0  # the length of `history`
    all_time: Ranking = field(default_factory=Ranking)  # its points are wins
    bests: dict[Feat, Best] = field(default_factory=dict)
    holders: dict[int, float] = field(default_factory=dict)  # of the title, to since when; 0 if not known
    forfeit: str = ""
    uses_tags: bool = False
    attachments: Attachments = field(default_factory=dict)

    @property
    def history(self) -> str:
        return f"games{self.id}"


class Season(Document):
    """It begins with its first game, so none is empty."""

    kind = "season"

    id: str  # `<league>:<number>`
    began: float
    ends: float
    over: bool = False
    games: int = 0
    ranking: Ranking = field(default_factory=Ranking)
    off: dict[int, Off] = field(default_factory=dict)  # their rows are kept only in their `Member`
    zone: str | None = None  # of its dates; None is UTC

    @property
    def league(self) -> int:
        return int(self.id.partition(":")[0])

    @property
    def number(self) -> int:
        return int(self.id.partition(":")[2])

    def due_at(self) -> float | None:
        return None if self.over else self.ends


class Member(Document):
    kind = "member"

    id: str  # `<league>:<user>`
    tally: Tally = field(default_factory=Tally)
    rating: Rating = Rating()
    seasons: dict[int, Row] = field(default_factory=dict)

    @property
    def user(self) -> int:
        return int(self.id.partition(":")[2])

    @property
    def all_time_row(self) -> Row:
        return Row(self.user, self.tally.wins, self.tally.games, self.tally.lasts)


class Namesakes(Document):
    """The labels that a group has given to people whose names begin alike."""

    kind = "namesakes"

    id: str  # `<league>:<checksum of that beginning>`
    users: dict[str, int] = field(default_factory=dict)  # by how their label looks


def season_id(league: int, number: int) -> str:
    return f"{league}:{number}"


def member_id(league: int, user: int) -> str:
    return f"{league}:{user}"
