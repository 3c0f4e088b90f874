"""The rounds of a fitting, and the module that holds its result."""

from collections.abc import Iterator
from random import Random
from statistics import fmean
from textwrap import fill

from core.computer.weights import Table
from tools.fitting import terms
from tools.fitting.critic import Critic
from tools.fitting.games import Round
from tools.fitting.policy import Policy

_DECAY = 0.016
_CRITIC_ALONE = 0.04  # the share of the rounds in which only the critic learns, since it starts out useless


class Fitting:
    def __init__(self, seed: int) -> None:
        self._random = Random(f"fitting {seed}")  # no arena seed gives these deals
        self._critic = Critic(self._random.getrandbits(32))
        self._done = 0
        self.play, self.swap = Policy(terms.PLAY), Policy(terms.SWAP)

    def run(self, rounds: int, games: int) -> Iterator[float]:
        """Yield the learning seats' mean result in each round."""
        for number in range(rounds):
            played = Round(self.play, self.swap, self._random)
            for _ in range(games):
                played.play()
            sights, remaining = played.sights.array(), 1 - number / rounds
            guesses = self._critic.guess(sights)
            advantages = played.advantages(guesses)
            self._critic.learn(sights, guesses + advantages, 0.0003 + 0.0015 * remaining)
            trusted = number >= int(rounds * _CRITIC_ALONE)
            for policy in self.play, self.swap:
                policy.learn(advantages * trusted, _DECAY * (0.3 + remaining) * trusted)
            self._done += 1
            yield fmean(result for _, result in played.lives)

    def source(self, command: str) -> str:
        heading = f'"""Round {self._done} of `{command}`. Do not edit."""'
        tables = _write("PLAY", self.play.result()), _write("SWAP", self.swap.result())
        return "\n".join([heading, "", "# fmt: off", *tables, "# fmt: on", ""])


def _write(name: str, table: Table) -> str:
    lines = [f"{name}: dict[str, dict[str, float]] = {{"]
    for trait, row in table.items():
        # The tilde keeps a name and its number on one line.
        cells = ", ".join(f'"{key}":~{round(weight, 1) + 0:g}' for key, weight in row.items())
        line = fill(f'"{trait}": {{{cells}}},', 110, initial_indent=" " * 4, subsequent_indent=" " * 8)
        lines.append(line.replace("~", " "))
    return "\n".join([*lines, "}"])
