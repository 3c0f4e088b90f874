"""The top of a table of people, at a size that does not depend on how many there are."""

from bisect import insort

from msgspec import field

from tgbot.model.stored import FrozenStored, Stored

MOST_ROWS = 48


class Row(FrozenStored, frozen=True):
    user: int | None  # None for someone who asked to be forgotten
    points: int = 0
    games: int = 0
    lasts: int = 0
    rating: int | None = None  # when its season ended


class Ranking(Stored):
    """Equal points share a place. Whoever has more points than the last row has a row too."""

    rows: list[Row] = field(default_factory=list)
    people_with: dict[int, int] = field(default_factory=dict)  # by points, with a row or not

    @property
    def people(self) -> int:
        return sum(self.people_with.values())

    @property
    def leaders(self) -> list[Row]:
        """Those in first place, if it has taken any points."""
        return [row for row in self.rows if row.points == self.rows[0].points > 0]

    def place(self, points: int) -> int:
        return 1 + sum(people for other, people in self.people_with.items() if other > points)

    def add(self, row: Row) -> None:
        self.people_with[row.points] = self.people_with.get(row.points, 0) + 1
        if len(self.rows) >= MOST_ROWS and _order(row) >= _order(self.rows[-1]):
            return
        # After a removal there is room, but it may belong to someone ahead whose row was dropped.
        if sum(other.points > row.points for other in self.rows) == self.place(row.points) - 1:
            insort(self.rows, row, key=_order)
            del self.rows[MOST_ROWS:]

    def remove(self, row: Row) -> None:
        self.rows = [other for other in self.rows if other.user != row.user]
        if (people := self.people_with.pop(row.points, 0)) > 1:
            self.people_with[row.points] = people - 1


def _order(row: Row) -> tuple[int, int, int]:
    return -row.points, row.lasts, -row.games
