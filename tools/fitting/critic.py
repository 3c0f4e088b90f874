"""A small network that sees every card and guesses a seat's result. It takes the luck out of the fitting."""

from functools import lru_cache

import numpy as np

from core.board import Board
from core.cards import RANK_OF, RANKS
from core.position import EMPTY_SEAT, card_to_beat, next_seat
from core.rules import Powers
from tools.fitting.policy import Array
from tools.fitting.tables import Player

_KINDS = 16  # eleven heights of plain cards, and five kinds of wild ones
_ZONES = 9
_HIDDEN = 96
_BATCH = 256


class Sights:
    """The positions of a round, as counts of each kind of card in each zone, and a few numbers."""

    def __init__(self) -> None:
        self._cards: list[bytes] = []
        self._numbers: list[tuple[float, ...]] = []

    def add(self, board: Board, me: int, players: list[Player], swapping: bool = False) -> int:
        rules, seats = board.rules, board.seats
        rival = next_seat(seats, me, board.direction)
        top = card_to_beat(rules, board.pile)
        zones = (*seats[me], *seats[rival], board.pile, b"" if top is None else bytes([top]), board.stock[:2])
        kinds = _kinds(rules.powers)
        self._cards.append(b"".join([zone.translate(kind) for zone, kind in zip(zones, kinds, strict=True)]))
        others = [
            (len(seat[0]) / 8, (len(seat[1]) + len(seat[2])) / 4)
            for index, seat in enumerate(seats)
            if index != me and seat != EMPTY_SEAT
        ]
        self._numbers.append(
            (
                *max(others, key=sum),
                *min(others, key=sum),
                1 / len(others),
                len(others) == 1,
                len(board.out) / len(seats),
                min(len(board.stock), 32) / 16,
                not board.stock,
                board.idle / 30,
                swapping,
                rules.ending == "first_out",
                rules.after_pickup == "same",
                rules.four == "together",
                players[me] == "informed",
                players[rival] == "informed",
                players[rival] == "easy",
                players.count("easy") / len(players),
            )
        )
        return len(self._cards) - 1

    def array(self) -> Array:
        count, width = len(self._cards), _ZONES * _KINDS
        owners = np.repeat(np.arange(count), [len(cards) for cards in self._cards])
        places = owners * width + np.frombuffer(b"".join(self._cards), np.uint8)
        cards = np.bincount(places, minlength=count * width).astype(np.float32).reshape(count, _ZONES, _KINDS)
        held = np.sqrt(cards)
        # Running totals tell the network that neighbouring heights are alike.
        lower = np.sqrt(np.cumsum(cards[:, :, :11] > 0, axis=2, dtype=np.float32))[:, :, 2::2]
        totals = np.stack([np.sqrt(cards.sum(2)), np.sqrt(cards[:, :, 11:].sum(2)), cards.sum(2) == 0], 2)
        parts = [part.reshape(count, -1) for part in (held / 2, lower / 2, totals / 2)]
        return np.hstack([*parts, np.array(self._numbers, np.float32)], dtype=np.float32)


class Critic:
    """Two hidden layers, trained by Adam."""

    def __init__(self, seed: int) -> None:
        self._random = np.random.default_rng(seed)
        self._layers: list[Array] = []
        self._moments: list[tuple[Array, Array]] = []

    def guess(self, sights: Array) -> Array:
        return self._forward(sights)[-1][:, 0]

    def learn(self, sights: Array, results: Array, rate: float) -> None:
        for batch in np.array_split(self._random.permutation(len(sights)), len(sights) // _BATCH + 1):
            *inputs, output = self._forward(sights[batch])
            error = (output - results[batch, None]) / len(batch)
            for number in reversed(range(len(inputs))):
                layer, (mean, square) = self._layers[number], self._moments[number]
                gradient = np.vstack([inputs[number].T @ error, error.sum(0)])
                if number:
                    error = (error @ layer[:-1].T) * (inputs[number] > 0)
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient * gradient + 1e-16 - square)
                layer -= rate * mean / np.sqrt(square)

    def _forward(self, sights: Array) -> list[Array]:
        if not self._layers:
            for inputs, outputs in (sights.shape[1], _HIDDEN), (_HIDDEN, _HIDDEN // 2), (_HIDDEN // 2, 1):
                layer = self._random.normal(0, inputs**-0.5, (inputs + 1, outputs)).astype(np.float32)
                self._layers.append(layer)
                self._moments.append((np.zeros_like(layer), np.zeros_like(layer)))
        values = [sights]
        for layer in self._layers[:-1]:
            values.append(np.maximum(values[-1] @ layer[:-1] + layer[-1], 0))
        last = self._layers[-1]
        return [*values, 0.5 + 0.5 * np.tanh(values[-1] @ last[:-1] + last[-1])]


@lru_cache(maxsize=64)
def _kinds(powers: Powers) -> list[bytes]:
    """For each zone, a table from a card to its place in the counts."""
    plain = [rank for rank in RANKS if "wild" not in powers[rank]]
    special = ("burn", "reset", "lower", "attack", "wild")
    kinds = [
        round(10 * plain.index(rank) / max(1, len(plain) - 1))
        if rank in plain
        else 11 + next(index for index, power in enumerate(special) if power in powers[rank])
        for rank in RANKS
    ]
    cards = [kinds[rank] for rank in RANK_OF if rank in RANKS]
    return [bytes(zone * _KINDS + kind for kind in cards).ljust(256, b"\0") for zone in range(_ZONES)]
