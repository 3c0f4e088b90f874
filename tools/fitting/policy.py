"""Weights while they are fitted: options are drawn by a softmax of their scores (natural policy gradient)."""

from math import exp
from random import Random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from core.computer.traits import Traits
from core.computer.weights import Circumstances, Model, Table, score
from tools.fitting.terms import Terms

Array: TypeAlias = NDArray[np.float32]

_RATE = 30.0
_MEMORY = 0.8  # how much of the curvature is kept from round to round
_DAMPING = 10.0  # in choices: a weight that few of them bear on moves little
_LONGEST_STEP = 0.3  # the root mean square change in the scores that a round may make
_NEGLIGIBLE = 0.002


class Policy:
    def __init__(self, terms: Terms) -> None:
        self._traits = {trait: index for index, trait in enumerate(terms)}
        self._terms = [(trait, name) for trait in terms for name in ("always", *terms[trait][1].split())]
        self._weights = np.array([float(terms[trait][0]) * (name == "always") for trait, name in self._terms])
        self._mean = self._weights.copy()
        self._damping = np.array([_DAMPING * (1 if name == "always" else 3) for _, name in self._terms])
        self._curvature = np.zeros((len(self._terms), len(self._terms)))
        self._model = Model(self._table(self._weights))
        self._rounds = 0
        self._choices: list[tuple[int, list[float], Circumstances]] = []

    def result(self) -> Table:
        """A mean that leans to the later rounds, which is steadier than the last round alone."""
        return self._table(self._mean)

    def choose(self, options: list[Traits], now: Circumstances, step: int, random: Random) -> int:
        """Draw an option, and remember how its traits differ from the expected ones."""
        weights = self._model.weights(now)
        scores = [score(weights, traits) for traits in options]
        best = max(scores)
        odds = [exp(own - best) for own in scores]
        chosen, total = random.choices(range(len(options)), odds)[0], sum(odds)
        if odds[chosen] / total < 1 - _NEGLIGIBLE:
            surprise = [0.0] * len(self._traits)
            for number, traits in enumerate(options):
                if abs(share := int(number == chosen) - odds[number] / total) > _NEGLIGIBLE / 4:
                    for trait, amount in traits.items():
                        surprise[self._traits[trait]] += share * amount
            self._choices.append((step, surprise, now))
        return chosen

    def learn(self, advantages: Array, decay: float) -> None:
        """Move towards the choices that turned out better than expected. The decay keeps it exploring."""
        if not self._choices:
            return
        names = list(self._choices[0][2])
        surprises = np.array([surprise for _, surprise, _ in self._choices])
        values = np.array([list(now.values()) for _, _, now in self._choices], float)
        slopes = surprises[:, [self._traits[trait] for trait, _ in self._terms]]
        slopes *= values[:, [names.index(name) for _, name in self._terms]]
        self._rounds += 1
        self._curvature += (slopes.T @ slopes - self._curvature) * max(1 - _MEMORY, 1 / self._rounds)
        gain = advantages[[step for step, _, _ in self._choices]] @ slopes
        pull = self._curvature @ self._weights + self._damping * self._weights / 20
        move = np.linalg.solve(self._curvature + np.diag(self._damping), _RATE * gain - decay * pull)
        length = float(np.sqrt(np.mean((slopes @ move) ** 2)))
        self._weights += move * _LONGEST_STEP / max(length, _LONGEST_STEP)
        self._mean += (self._weights - self._mean) * min(1, 4 / self._rounds)
        self._model, self._choices = Model(self._table(self._weights)), []

    def _table(self, weights: NDArray[np.float64]) -> Table:
        table: Table = {trait: {} for trait in self._traits}
        for (trait, name), weight in zip(self._terms, weights.tolist(), strict=True):
            table[trait][name] = weight
        return table
