"""What is counted about a person: over all their games, and during one."""

from tgbot.model.stored import FrozenStored, Stored


class Tally(Stored):
    games: int = 0
    wins: int = 0
    lasts: int = 0
    streak: int = 0  # wins in a row when positive, last places in a row when negative
    most_wins_in_a_row: int = 0
    most_lasts_in_a_row: int = 0
    biggest_pickup: int = 0

    def count(self, won: bool, last: bool, biggest_pickup: int) -> None:
        self.games += 1
        self.wins += won
        self.lasts += last
        self.streak = max(self.streak, 0) + 1 if won else min(self.streak, 0) - 1 if last else 0
        self.most_wins_in_a_row = max(self.most_wins_in_a_row, self.streak)
        self.most_lasts_in_a_row = max(self.most_lasts_in_a_row, -self.streak)
        self.biggest_pickup = max(self.biggest_pickup, biggest_pickup)

    def add(self, later: "Tally") -> None:
        goes_on = abs(later.streak) == later.games and self.streak * later.streak >= 0
        self.streak = later.streak + (self.streak if goes_on else 0)
        self.games += later.games
        self.wins += later.wins
        self.lasts += later.lasts
        self.most_wins_in_a_row = max(self.most_wins_in_a_row, later.most_wins_in_a_row, self.streak)
        self.most_lasts_in_a_row = max(self.most_lasts_in_a_row, later.most_lasts_in_a_row, -self.streak)
        self.biggest_pickup = max(self.biggest_pickup, later.biggest_pickup)


class Standing(Stored):
    """One person's record as the first release kept it, in the group's document. It moves to a `Member`."""

    first: str
    last: str
    tally: Tally
    holds_title: bool = False


class Score(FrozenStored, frozen=True):
    """What one game did for one person in the group's league."""

    season: int
    points: int
    place: int  # in the season, afterwards; 0 if they are off its table
    place_before: int | None  # None for their first game of the season
    rating_change: int
    title_since: float | None = None  # if they hold the title now
    forfeit: str = ""  # what holding it costs them
    total: int | None = None  # their points in the season, afterwards


class SeatFigures(Stored):
    """Counted move by move, so that the end of a game need not read its journal."""

    moves: int = 0
    stand_in_moves: int = 0
    waited: int = 0  # seconds for which the table waited for this seat
    biggest_burn: int = 0
    lucky_flip: int | None = None  # the last card, turned blind onto a pile that could have refused it
    score: Score | None = None  # once the game is over, if it counted

    @property
    def by_stand_in(self) -> bool:
        return 2 * self.stand_in_moves > self.moves
