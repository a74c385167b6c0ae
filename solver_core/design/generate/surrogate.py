"""Predicts each character's difficulty from a genome, learning from every level measured so far.

The risks of a level's segments roughly add up, so a linear regression can divide each measured
risk among the genes. Predictions only choose which children to measure, and are never shown.
"""

from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from statistics import fmean

import numpy as np

from solver_core.design.generate.building import Genome, Segment
from solver_core.design.generate.enemies import EnemyType
from solver_core.design.generate.mechanics import Hazard
from solver_core.design.generate.terrain import METHODS
from solver_core.design.generate.terrain_limits import MAX_INTENSITY
from solver_core.design.target import Risks, risks_of

_INTENSITIES = range(MAX_INTENSITY + 1)


class SurrogateModel:
    def __init__(self, pool: Sequence[EnemyType], characters: int) -> None:
        terrain = (*product(METHODS, _INTENSITIES), *_INTENSITIES, *METHODS)
        genes: list[Hashable] = [*terrain, *pool, "enemy"]
        self._column = {gene: column for column, gene in enumerate(genes)}
        self._effects = np.zeros((characters, len(genes)))
        self._covariance = np.tile(np.eye(len(genes)), (characters, 1, 1))
        self._known: dict[Segment, Risks] = {}
        self._mean_risks: dict[Segment, tuple[float, float]] = {}

    def learn(self, genome: Genome, difficulties: Sequence[float]) -> None:
        """One step of recursive least squares, for all characters at once.

        It needs no BLAS, whose threads would compete with the evaluators for the cores.
        """
        columns = [column for segment in genome for column in self._columns(segment)]
        risks = risks_of(difficulties)
        noise = (0.3 + risks) ** 2  # Large risks are noisy, so they get less weight.
        spread = self._covariance[:, columns].sum(axis=1)
        gain = spread / (noise + spread[:, columns].sum(axis=1))[:, None]
        self._effects += gain * (risks - self._effects[:, columns].sum(axis=1))[:, None]
        self._covariance -= gain[:, :, None] * spread[:, None, :]
        self._known.clear()
        self._mean_risks.clear()

    def risks(self, segment: Segment) -> Risks:
        if segment not in self._known:
            self._known[segment] = self._effects[:, list(self._columns(segment))].sum(axis=1)
        return self._known[segment]

    def losses(self, genome: Genome, difficulty: float) -> dict[Hazard, float]:
        """A guess at how a level's difficulty divides among the hazards."""
        risks = dict.fromkeys(Hazard, 0.0)
        for segment in genome:
            of_terrain, of_enemies = self._mean_risks_of(segment)
            risks[METHODS[segment.method].hazard] += of_terrain
            risks[Hazard.ENEMIES] += of_enemies
        total = sum(risks.values()) or 1
        return {hazard: difficulty * risk / total for hazard, risk in risks.items()}

    def _mean_risks_of(self, segment: Segment) -> tuple[float, float]:
        """Of its terrain, and of its enemies."""
        if segment not in self._mean_risks:
            bare, whole = (fmean(self.risks(it)) for it in (segment._replace(enemies=()), segment))
            self._mean_risks[segment] = max(bare, 0), max(whole - bare, 0)
        return self._mean_risks[segment]

    def _columns(self, segment: Segment) -> Iterator[int]:
        yield self._column[segment.method, segment.intensity]
        yield self._column[segment.intensity]
        for enemy in segment.enemies:
            yield from (self._column[enemy], self._column["enemy"], self._column[segment.method])
