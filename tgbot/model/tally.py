"""Bragging rights."""

from tgbot.model.stored import Stored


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


class Standing(Stored):
    """One person's record in one group."""

    first: str
    last: str
    tally: Tally
    holds_title: bool = False
