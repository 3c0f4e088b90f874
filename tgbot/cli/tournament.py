"""Many games between computer players, in parallel, and their score."""

import errno
import signal
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from multiprocessing import get_context
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from core.computer.levels import Level, choose
from core.computer.match import play_match
from core.events import Event
from core.moves import Flip, Move
from core.presets import PRESETS
from core.record import write_record
from core.rules import STALEMATE, Rules
from core.view import View

Z_95 = 1.96


class Result(NamedTuple):
    places: list[Level]  # best first
    stalemate: bool
    thoughts: list[tuple[Level, float]]  # the CPU seconds of each move that was a real choice


@dataclass(frozen=True)
class Tournament:
    rules: Rules
    levels: tuple[Level, ...]
    games: int
    seed: int
    folder: Path | None

    def prepare_folder(self) -> None:
        """Make the folder for the records, refusing to write over earlier ones."""
        if self.folder is None:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        for number in range(self.games):
            if (path := self.folder / self._file_name(number)).exists():
                raise OSError(errno.EEXIST, "already exists: choose another folder or seed", str(path))

    def run(self) -> list[Result]:
        # Ctrl-C is for the parent alone, which then stops the pool.
        with get_context("spawn").Pool(None, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            batch = 1 if "hard" in self.levels else 20
            return list(self._with_progress(pool.imap_unordered(self.play, range(self.games), batch)))

    def play(self, number: int) -> Result:
        thoughts: list[tuple[Level, float]] = []

        def timed(level: Level, view: View, history: Sequence[Event], seed: int) -> Move:
            started = time.process_time()
            move = choose(level, view, history, seed)
            if len(view.legal) > 1 and not isinstance(view.legal[-1], Flip):
                thoughts.append((level, time.process_time() - started))
            return move

        record, end = play_match(self.rules, self.levels, self.seed, number, timed)
        if self.folder is not None:
            (self.folder / self._file_name(number)).write_text(write_record(record), encoding="utf-8")
        seated = record.extras["players"]
        return Result([seated[seat] for seat in end.places], end.idle >= STALEMATE, thoughts)

    def report(self, results: list[Result]) -> str:
        stalemates = sum(result.stalemate for result in results)
        name = self.rules.preset + ("" if self.rules == PRESETS[self.rules.preset] else " with house rules")
        lines = [
            f"{name}, seed {self.seed}, games: {len(results)}, stalemates: {stalemates}",
            f"{'level':8}{'seats':7}{'wins (95% interval)':30}{'last places (95% interval)':30}CPU a choice",
        ]
        for level in dict.fromkeys(self.levels):
            wins, lasts = (sum(result.places[end] == level for result in results) for end in (0, -1))
            seconds = [spent for result in results for who, spent in result.thoughts if who == level] or [0]
            lines.append(
                f"{level:8}{self.levels.count(level):<7}"
                f"{_share(wins, len(results)):30}{_share(lasts, len(results)):30}"
                f"mean {fmean(seconds) * 1000:.2f} ms, longest {max(seconds) * 1000:.1f} ms"
            )
        return "\n".join(lines)

    def _file_name(self, number: int) -> str:
        return f"{self.rules.preset}-{self.seed}-{number + 1:0{len(str(self.games))}}.json"

    def _with_progress(self, results: Iterator[Result]) -> Iterator[Result]:
        console = Console(stderr=True)
        if console.is_terminal:
            yield from track(results, "Playing", total=self.games, console=console, transient=True)
            return
        for done, result in enumerate(results, 1):
            if done * 10 // self.games > (done - 1) * 10 // self.games:
                print(f"played {done} of {self.games}", file=sys.stderr)
            yield result


def interval(successes: int, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval, which stays honest near 0% and 100%."""
    centre = successes + Z_95**2 / 2
    spread = Z_95 * sqrt(successes * (trials - successes) / trials + Z_95**2 / 4)
    return max(0, centre - spread) / (trials + Z_95**2), (centre + spread) / (trials + Z_95**2)


def _share(successes: int, trials: int) -> str:
    low, high = interval(successes, trials)
    return f"{successes} = {successes / trials:.1%} ({low * 100:.1f}-{high:.1%})"
