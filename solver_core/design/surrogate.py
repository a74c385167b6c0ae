"""Learns from every level measured so far what each gene does to each character's difficulty.

Surviving a level is surviving each stretch in turn, so risks, −ln(clear chance), roughly add up.
A linear regression shares each measured risk out among the level's genes. Its guesses only choose
which children are worth measuring: no figure that anyone sees comes from here.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from solver_core.design.generate.building import Genome, Segment
from solver_core.design.generate.enemies import Foe
from solver_core.design.generate.terrain import METHODS
from solver_core.design.generate.terrain_limits import HOTTEST

Risks = NDArray[np.float64]
_HEATS = range(HOTTEST + 1)


def risks_of(difficulties: Sequence[float], worst: float = 6.0) -> Risks:
    return np.array([-math.log(max(1 - each, math.exp(-worst))) for each in difficulties])


def difficulties_of(risks: Risks) -> list[float]:
    return [1 - math.exp(-max(risk, 0)) for risk in risks.tolist()]


class SurrogateModel:
    def __init__(self, pool: Sequence[Foe], characters: int) -> None:
        genes: list[Hashable] = [
            *product(METHODS, _HEATS),
            *_HEATS,
            *METHODS,
            *pool,
            "foe",
            "heart",
        ]
        self._column = {gene: column for column, gene in enumerate(genes)}
        self._effects = np.zeros((characters, len(genes)))
        self._covariance = np.tile(np.eye(len(genes)), (characters, 1, 1))
        self._known: dict[Segment, Risks] = {}

    def learn(self, genome: Genome, difficulties: Sequence[float]) -> None:
        """One step of recursive least squares, for all characters at once.

        It needs no BLAS, whose threads would fight the evaluators for the cores.
        """
        columns = [column for stretch in genome for column in self._columns(stretch)]
        risks = risks_of(difficulties)
        noise = (0.3 + risks) ** 2  # A large risk has a large error, and must not drown the rest.
        spread = self._covariance[:, columns].sum(axis=1)
        gain = spread / (noise + spread[:, columns].sum(axis=1))[:, None]
        self._effects += gain * (risks - self._effects[:, columns].sum(axis=1))[:, None]
        self._covariance -= gain[:, :, None] * spread[:, None, :]
        self._known.clear()

    def risks(self, stretch: Segment) -> Risks:
        if stretch not in self._known:
            self._known[stretch] = self._effects[:, list(self._columns(stretch))].sum(axis=1)
        return self._known[stretch]

    def _columns(self, stretch: Segment) -> Iterator[int]:
        yield self._column[stretch.method, stretch.heat]
        yield self._column[stretch.heat]
        for foe in stretch.foes:
            yield from (self._column[foe], self._column["foe"], self._column[stretch.method])
        if stretch.heart:
            yield self._column["heart"]
