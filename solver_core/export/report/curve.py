"""The geometry of the report's difficulty curve."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from solver_core.export.selection import Selection
from solver_core.model import LevelAnalysis, Status

_MAX_LABELS = 25


class CurvePoint(NamedTuple):
    position: int
    x: float
    y: float
    beatable: bool


@dataclass(frozen=True, slots=True)
class Curve:
    selection: Selection
    analyses: Sequence[LevelAnalysis]
    slip: float

    WIDTH, HEIGHT = 1100, 320
    LEFT, RIGHT, TOP, BOTTOM = 84, 1090, 46, 288
    UNBEATABLE = 18
    """The y of unbeatable levels' marks, above the plot and off its scale."""

    def x(self, index: int) -> float:
        return round(self.LEFT + (self.RIGHT - self.LEFT) * (index + 0.5) / len(self.analyses), 1)

    def y(self, difficulty: float) -> float:
        return round(self.BOTTOM + (self.TOP - self.BOTTOM) * min(max(difficulty, 0), 1), 1)

    def labelled(self) -> range:
        return range(0, len(self.analyses), math.ceil(len(self.analyses) / _MAX_LABELS))

    def marks(self, character_id: str) -> list[CurvePoint]:
        """Levels that have no figure, being incomplete or too large, have no mark."""
        ids = [character.id for character in self.selection.characters]
        spacing = min(14, (self.RIGHT - self.LEFT) / len(self.analyses) / len(ids))
        offset = (ids.index(character_id) - (len(ids) - 1) / 2) * spacing
        marks = []
        for index, analysis in enumerate(self.analyses):
            result = analysis.results[character_id]
            if result.status is Status.OK:
                y = self.y(1 - result.clear[self.slip])
                marks.append(CurvePoint(index, self.x(index), y, True))
            elif result.status is Status.UNBEATABLE:
                marks.append(CurvePoint(index, self.x(index) + offset, self.UNBEATABLE, False))
        return marks

    def line(self, character_id: str) -> str:
        """An SVG path, with a gap wherever a level has no point."""
        points = [mark for mark in self.marks(character_id) if mark.beatable]
        runs = groupby(enumerate(points), lambda pair: pair[1].position - pair[0])
        return "".join(_path((mark.x, mark.y) for _, mark in run) for _, run in runs)

    def band(self) -> str:
        """The outline of the pack's target, if it has one and every level is shown."""
        target = self.selection.pack.target
        if not target or self.selection.levels != self.selection.pack.levels:
            return ""
        wanted = list(enumerate(target.targets(len(self.analyses))))
        upper = [(self.x(index), self.y(each + target.tolerance)) for index, each in wanted]
        lower = [(self.x(index), self.y(each - target.tolerance)) for index, each in wanted]
        return _path([*upper, *reversed(lower)]) + "z"


def _path(points: Iterable[tuple[float, float]]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in points)
