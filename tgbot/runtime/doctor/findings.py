"""What a check has found."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    verdict: Literal["ok", "warn", "FAIL", "skip"]
    subject: str
    text: str  # with the remedy, unless all is well

    def __str__(self) -> str:
        return f"{self.verdict:<5} {self.subject}: {self.text}"


def judged(subject: str, trouble: str | None, otherwise: str) -> Finding:
    return Finding("FAIL", subject, trouble) if trouble else Finding("ok", subject, otherwise)
