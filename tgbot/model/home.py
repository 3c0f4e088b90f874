"""Where a table lives, and what follows from that."""

from typing import Literal

from tgbot.model.stored import FrozenStored


class Home(FrozenStored, frozen=True):
    kind: Literal["group", "invitation", "practice"]
    chat: int = 0  # the group
    thread: int | None = None  # its topic

    @property
    def is_practice(self) -> bool:
        return self.kind == "practice"

    @property
    def is_by_invitation(self) -> bool:
        return self.kind == "invitation"

    @property
    def has_log(self) -> bool:
        return self.kind == "group"

    @property
    def has_clock(self) -> bool:
        """Whether anyone is kept waiting, so that turns are timed, rung for and made automatically."""
        return not self.is_practice

    @property
    def has_hints(self) -> bool:
        return self.is_practice

    @property
    def has_result(self) -> bool:
        return not self.is_practice


PRACTICE = Home("practice")
INVITATION = Home("invitation")
