"""Outlines measured in cells, and the cells that they cover."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from solver_core.model import Cell, Rect
from solver_core.model.editing.shapes import overlap

Point = tuple[float, float]

_EPSILON = 1e-3


def nearest(value: float) -> int:
    """Rounds halves up, so that equal lengths cover equally many cells."""
    return math.floor(value + 0.5)


@dataclass(frozen=True, slots=True)
class Shape:
    """A polygon, an open line, or a single point."""

    points: tuple[Point, ...]
    closed: bool = True

    @classmethod
    def box(cls, x: float, y: float, width: float, height: float) -> "Shape":
        if not width and not height:
            return cls(((x, y),))
        return cls(((x, y), (x + width, y), (x + width, y + height), (x, y + height)))

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def centre(self) -> Cell:
        left, top, right, bottom = self.bounds
        return math.floor((left + right) / 2), math.floor((top + bottom) / 2)

    @property
    def feet(self) -> Cell:
        """The cell in which a character with this outline stands."""
        x, y = self.centre
        return x, max(y, nearest(self.bounds[3]) - 1)

    @property
    def sloped(self) -> bool:
        return any(min(abs(a[0] - b[0]), abs(a[1] - b[1])) > 0.1 for a, b in self._edges())

    def _edges(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.points + self.points[:1] if self.closed else self.points)

    def blocks(self, width: int, height: int) -> list[Rect]:
        """The cells of a grid whose middles it covers. A thinner shape still gets one cell."""
        if not self.closed and len(self.points) > 1:
            found = list(self._traced(width, height))
        elif len(self.points) <= 4 and not self.sloped:
            found = [self.frame()]
        else:
            found = list(self._filled(height)) or [self.frame()]
        return [inside for block in found if (inside := clipped(block, width, height))]

    def frame(self) -> Rect:
        """The block of cells nearest to its bounds."""
        left, top, right, bottom = self.bounds
        (x, width), (y, height) = _run(left, right), _run(top, bottom)
        return Rect(x, y, width, height)

    def _filled(self, height: int) -> Iterator[Rect]:
        x0, y0, x1, y1 = np.array([(*a, *b) for a, b in self._edges()]).T
        _, top, _, bottom = self.bounds
        for y in range(max(nearest(top), 0), min(nearest(bottom), height)):
            cut = (y0 <= y + 0.5) != (y1 <= y + 0.5)
            share = (y + 0.5 - y0[cut]) / (y1[cut] - y0[cut])
            crossings = np.sort(x0[cut] + share * (x1[cut] - x0[cut]))
            for left, right in crossings.reshape(-1, 2).tolist():
                x, length = _run(left, right)
                yield Rect(x, y, length, 1)

    def _traced(self, width: int, height: int) -> Iterator[Rect]:
        for a, b in self._edges():
            along = 0 if abs(b[0] - a[0]) >= abs(b[1] - a[1]) else 1
            low, high = sorted((a, b), key=lambda point: point[along])
            first, length = _run(low[along], high[along])
            slope = (high[1 - along] - low[1 - along]) / (high[along] - low[along] or 1)
            for step in range(max(first, 0), min(first + length, (width, height)[along])):
                across = math.floor(low[1 - along] + slope * (step + 0.5 - low[along]) + _EPSILON)
                yield Rect(across, step, 1, 1) if along else Rect(step, across, 1, 1)


def _run(low: float, high: float) -> tuple[int, int]:
    """The first cell and the number of cells between two edges."""
    first, end = nearest(low), nearest(high)
    return (first, end - first) if end > first else (math.floor((low + high) / 2), 1)


def clipped(block: Rect, width: int, height: int) -> Rect | None:
    return overlap(block, Rect(0, 0, width, height))
