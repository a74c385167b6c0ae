"""Groups nearby cells, so that a row of coins or the floor of one hole is one finding."""

from collections.abc import Iterable
from itertools import product

from solver_core.model import Cell, Rect


def clusters(cells: Iterable[Cell], within: int = 1) -> list[list[Cell]]:
    """Cells joined by steps of at most `within` each way, from left to right."""
    ordered = sorted(cells)
    left = set(ordered)
    steps = list(product(range(-within, within + 1), repeat=2))
    found = []
    for first in ordered:
        if first not in left:
            continue
        left.remove(first)
        cluster = [first]
        for x, y in cluster:
            near = left.intersection((x + dx, y + dy) for dx, dy in steps)
            left -= near
            cluster += near
        found.append(sorted(cluster))
    return found


def bounds(cells: Iterable[Cell]) -> Rect:
    columns, rows = zip(*cells, strict=True)
    return Rect.spanning((min(columns), min(rows)), (max(columns), max(rows)))
