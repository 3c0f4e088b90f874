"""Where a table lives, and what follows from that."""

from typing import Literal

from tgbot.model.stored import FrozenStored


class CupRound(FrozenStored, frozen=True):
    """What a table knows of its cup."""

    id: str
    name: str
    number: int
    ends: float  # the round's deadline
    is_over: bool = False  # the deadline has passed, and the stand-ins finish the game


class Home(FrozenStored, frozen=True):
    kind: Literal["group", "invitation", "practice", "daily"]
    chat: int = 0  # the group
    thread: int | None = None  # its topic
    day: str = ""  # the date of a daily deal, as 2027-01-11
    cup: CupRound | None = None  # such a table is not among its group's `tables`, and posts nothing there

    @property
    def is_out_of_time(self) -> bool:
        return self.cup is not None and self.cup.is_over

    @property
    def is_practice(self) -> bool:
        return self.kind == "practice"

    @property
    def is_daily(self) -> bool:
        return self.kind == "daily"

    @property
    def is_solo(self) -> bool:
        """One person against computers, in one sitting."""
        return self.is_practice or self.is_daily

    @property
    def is_by_invitation(self) -> bool:
        return self.kind == "invitation"

    @property
    def has_log(self) -> bool:
        return self.kind == "group"

    @property
    def has_clock(self) -> bool:
        """Whether anyone is kept waiting, so that turns are timed, rung for and made automatically."""
        return not self.is_solo

    @property
    def has_hints(self) -> bool:
        """For everyone. A newcomer has them in a real game too."""
        return self.is_practice

    @property
    def has_result(self) -> bool:
        return not self.is_solo


PRACTICE = Home("practice")
INVITATION = Home("invitation")
