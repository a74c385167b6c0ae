"""The curve's points, gathered from the live figures."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.features.curve.measures import Measure
from editor.figures import LiveFigures
from solver_core.model import LevelAnalysis, Pack, Result, Status

BLOCKED = math.inf
"""The height of a level that cannot be won. An unknown height is NaN."""


@dataclass(frozen=True, slots=True)
class Points:
    """One character's, in order of play."""

    heights: NDArray[np.float64]
    stale: NDArray[np.bool_]
    meant: NDArray[np.bool_]


class PointTable:
    """Reads again only the levels whose analysis changed, as a stroke changes just one."""

    def __init__(self, figures: LiveFigures) -> None:
        self._figures = figures
        self._question: object = None
        self._rows: dict[str, tuple[LevelAnalysis | None, NDArray[np.float64]]] = {}

    def forget(self) -> None:
        self._rows.clear()

    def read(self, pack: Pack, measure: Measure, slip: float) -> dict[str, Points]:
        ids = [character.id for character in pack.characters]
        if (question := (ids, measure, slip)) != self._question:
            self._question = question
            self.forget()

        def height(result: Result) -> float | None:
            if result.status is Status.OK:
                return measure.height(result, slip)
            return BLOCKED if result.status is Status.UNBEATABLE else math.nan

        rows = {}
        for level in pack.levels:
            analysis = self._figures.analysis(level.id)
            row = self._rows.get(level.id)
            if row is None or row[0] is not analysis:
                found = (self._figures.figure(level.id, id_, height) for id_ in ids)
                pairs = [(each.value, each.stale) if each else (math.nan, True) for each in found]
                row = analysis, np.array(pairs, np.float64)
            rows[level.id] = row
        self._rows = rows

        table = np.array([pairs for _, pairs in rows.values()])
        meant = np.ones(table.shape[:2], np.bool_)
        for index, level in enumerate(pack.levels):
            if level.characters is not None:
                meant[index] = [id_ in level.characters for id_ in ids]
        return {
            id_: Points(table[:, column, 0], table[:, column, 1] > 0, meant[:, column])
            for column, id_ in enumerate(ids)
        }
