"""Outlines measured in cells, and the cells that they cover."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, starmap
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.transform import Point, Transform
from solver_core.model import Cell, Rect
from solver_core.model.editing.shapes import overlap

_Value = TypeVar("_Value", bound=np.generic)

_EPSILON = 1e-3
SLACK = 0.25
"""How far, in cells, a shape drawn by hand may miss the edge that it was aimed at."""
_LEAST_RAMP, _STEEPEST_RAMP = 0.3, 1.5
"""In cells, and in rows to a column. A smaller edge only rounds a corner off."""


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

    def transformed(self, transform: Transform) -> "Shape":
        # Rounding keeps an edge that lies on a cell's middle from falling to either side of it.
        points = starmap(transform.apply, self.points)
        return Shape(tuple([(round(x, 4), round(y, 4)) for x, y in points]), self.closed)

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        xs, ys = zip(*self.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def size(self) -> Point:
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def middle(self) -> Point:
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2

    @property
    def centre(self) -> Cell:
        x, y = self.middle
        return math.floor(x), math.floor(y)

    @property
    def feet(self) -> Cell:
        """The cell in which a character with this outline stands."""
        x, y = self.centre
        return x, max(y, nearest(self.bounds[3]) - 1)

    @property
    def sloped(self) -> bool:
        return any(min(abs(a[0] - b[0]), abs(a[1] - b[1])) > 0.1 for a, b in self._edges())

    @property
    def ramps(self) -> list[tuple[float, float]]:
        """The left and right ends of each slanting edge that faces up, and can be walked on."""
        clockwise = sum(a[0] * b[1] - b[0] * a[1] for a, b in self._edges()) > 0
        return [
            (min(a[0], b[0]), max(a[0], b[0]))
            for a, b in self._edges()
            if _LEAST_RAMP < abs(b[1] - a[1]) <= _STEEPEST_RAMP * abs(b[0] - a[0])
            and abs(b[0] - a[0]) > 2 * _LEAST_RAMP
            and (not self.closed or (b[0] > a[0]) == clockwise)
        ]

    def _edges(self) -> Iterator[tuple[Point, Point]]:
        return pairwise(self.points + self.points[:1] if self.closed else self.points)

    def blocks(self, window: Rect) -> list[Rect]:
        """The cells of the window whose middles it covers. A thinner shape still gets one cell."""
        if not self.closed and len(self.points) > 1:
            found = list(self._traced(window))
        elif len(self.points) <= 4 and not self.sloped:
            found = [self.frame()]
        else:
            found = list(self._filled(window)) or [self.frame()]
        return [inside for block in found if (inside := overlap(block, window))]

    def frame(self) -> Rect:
        """The block of cells nearest to its bounds."""
        left, top, right, bottom = self.bounds
        (x, width), (y, height) = _run(left, right), _run(top, bottom)
        return Rect(x, y, width, height)

    def _filled(self, window: Rect) -> Iterator[Rect]:
        x0, y0, x1, y1 = np.array([(*a, *b) for a, b in self._edges()]).T
        _, top, _, bottom = self.bounds
        for y in _within(nearest(top), nearest(bottom), window.y, window.height):
            cut = (y0 <= y + 0.5) != (y1 <= y + 0.5)
            share = (y + 0.5 - y0[cut]) / (y1[cut] - y0[cut])
            crossings = np.sort(x0[cut] + share * (x1[cut] - x0[cut]))
            for left, right in crossings.reshape(-1, 2).tolist():
                x, length = _run(left, right)
                yield Rect(x, y, length, 1)

    def _traced(self, window: Rect) -> Iterator[Rect]:
        for a, b in self._edges():
            along = 0 if abs(b[0] - a[0]) >= abs(b[1] - a[1]) else 1
            low, high = sorted((a, b), key=lambda point: point[along])
            first, length = _run(low[along], high[along])
            slope = (high[1 - along] - low[1 - along]) / (high[along] - low[along] or 1)
            for step in _within(first, first + length, window[along], window[along + 2]):
                across = math.floor(low[1 - along] + slope * (step + 0.5 - low[along]) + _EPSILON)
                yield Rect(across, step, 1, 1) if along else Rect(step, across, 1, 1)


@dataclass(frozen=True, slots=True)
class Outline:
    """Where a tile or an object lies, and which parts of it collide."""

    frame: Shape
    """For a tile, the rectangle of its image."""
    hitboxes: tuple[Shape, ...] = ()
    """Its collision shapes. Without any, the whole frame collides."""

    def transformed(self, transform: Transform) -> "Outline":
        hitboxes = tuple(it.transformed(transform) for it in self.hitboxes)
        return Outline(self.frame.transformed(transform), hitboxes)

    @property
    def sloped(self) -> bool:
        return any(it.sloped for it in self.hitboxes or (self.frame,))

    @property
    def ramps(self) -> list[tuple[float, float]]:
        return [ramp for it in self.hitboxes or (self.frame,) for ramp in it.ramps]

    def blocks(self, window: Rect) -> list[Rect]:
        """The cells of the window that collide."""
        if not self.hitboxes:
            return self.frame.blocks(window)
        frame, found = self.frame.frame(), []
        for hitbox in self.hitboxes:
            if self._holds(hitbox):
                # A line along the image's edge belongs to this tile, not to its neighbour.
                around = Rect(window.x - 1, window.y - 1, window.width + 2, window.height + 2)
                found += [clamped(block, frame) for block in hitbox.blocks(around)]
            else:
                found += hitbox.blocks(window)
        return [inside for block in dict.fromkeys(found) if (inside := overlap(block, window))]

    def _holds(self, hitbox: Shape) -> bool:
        left, top, right, bottom = (
            a - b for a, b in zip(hitbox.bounds, self.frame.bounds, strict=True)
        )
        return min(left, top, -right, -bottom) >= -SLACK


def between(start: Cell, end: Cell) -> Cell:
    return end[0] - start[0], end[1] - start[1]


def view_of(cells: NDArray[_Value], block: Rect, corner: Cell = (0, 0)) -> NDArray[_Value]:
    """A block inside an array whose first cell lies at `corner`."""
    x, y = between(corner, block[:2])
    return cells[y : y + block.height, x : x + block.width]


def clamped(block: Rect, into: Rect) -> Rect:
    """The part of the block inside `into`, or else the nearest cells of its edge."""

    def corner(x: int, y: int) -> Cell:
        right, bottom = into.x + into.width - 1, into.y + into.height - 1
        return min(max(x, into.x), right), min(max(y, into.y), bottom)

    far = corner(block.x + block.width - 1, block.y + block.height - 1)
    return Rect.spanning(corner(block.x, block.y), far)


def _within(first: int, end: int, start: int, length: int) -> range:
    return range(max(first, start), min(end, start + length))


def _run(low: float, high: float) -> tuple[int, int]:
    """The first cell and the number of cells between two edges."""
    first, end = nearest(low), nearest(high)
    return (first, end - first) if end > first else (math.floor((low + high) / 2), 1)
