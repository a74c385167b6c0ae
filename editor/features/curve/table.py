"""The curve's points, gathered from the live figures."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.features.curve.measures import Measure
from editor.state.figures import LiveFigures
from solver_core.model import LevelAnalysis, Pack, Result, Status

BLOCKED = math.inf
"""The height of a level that cannot be won. An unknown height is NaN."""


@dataclass(frozen=True, slots=True)
class SeriesData:
    """One character's points, in the order of the levels."""

    heights: NDArray[np.float64]
    stale: NDArray[np.bool_]
    meant: NDArray[np.bool_]


class _CurveRow:
    """One level's heights by character id, each kept until a newer one arrives."""

    def __init__(self) -> None:
        self.results: Mapping[str, Result] | None = None
        self.heights: dict[str, float] = {}
        self.cells: NDArray[np.float64] = np.empty((2, 0))
        """The heights in the characters' order, then 1 for each that is stale."""

    def take(
        self, results: Mapping[str, Result], ids: list[str], measure: Measure, slip: float
    ) -> None:
        self.results = results
        found = ((id_, _height(result, measure, slip)) for id_, result in results.items())
        fresh = {id_: height for id_, height in found if height is not None}
        self.heights |= fresh
        heights = [self.heights.get(id_, math.nan) for id_ in ids]
        self.cells = np.array([heights, [id_ not in fresh for id_ in ids]])


class PointTable:
    """Recomputes only the levels whose results changed, since a stroke changes just one."""

    def __init__(self, figures: LiveFigures) -> None:
        self._figures = figures
        self._last_request: object = None
        self._rows: dict[str, _CurveRow] = {}
        self._overtaken: LevelAnalysis | None = None

    def forget(self) -> None:
        self._rows.clear()

    def read(self, pack: Pack, measure: Measure, slip: float) -> dict[str, SeriesData]:
        """Call `forget` before changing the measure, whose heights are on another scale."""
        ids = [character.id for character in pack.characters]
        request_changed = (ids, slip) != self._last_request
        self._last_request = ids, slip
        self._rows = {level.id: self._rows.get(level.id) or _CurveRow() for level in pack.levels}
        known, self._overtaken = self._overtaken, self._figures.overtaken
        if (late := self._overtaken) and late is not known and late.level_id in self._rows:
            self._rows[late.level_id].take(late.results, ids, measure, slip)
        for level_id, row in self._rows.items():
            analysis = self._figures.analysis(level_id)
            results = analysis.results if analysis else {}
            if request_changed or results != row.results:
                row.take(results, ids, measure, slip)

        heights, stale = np.array([row.cells for row in self._rows.values()]).transpose(1, 2, 0)
        meant = np.ones(heights.shape, np.bool_)
        for index, level in enumerate(pack.levels):
            if level.characters is not None:
                meant[:, index] = [id_ in level.characters for id_ in ids]
        return {id_: SeriesData(heights[n], stale[n] > 0, meant[n]) for n, id_ in enumerate(ids)}


def _height(result: Result, measure: Measure, slip: float) -> float | None:
    if result.status is Status.OK:
        return measure.height(result, slip)
    return BLOCKED if result.status is Status.UNBEATABLE else math.nan
