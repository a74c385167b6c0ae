"""Counts how the tiles of a game's maps lie next to each other.

A tile's *joins* say which of its eight neighbours are of the same terrain.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_core.formats.maps.editable import NEIGHBOURS

_SIDES = range(0, 8, 2)
_MISMATCH = (5, 1, 4, 1, 4, 1, 4, 1)
"""What a wrong join costs, clockwise from the top. The surface shows most."""
WRONG_EDGE = min(_MISMATCH[::2])

Ids = NDArray[np.int32]
"""A tile's number for each cell, or -1."""
Contacts = Sequence[Counter[tuple[int, int]]]


@cache
def distance(a: int, b: int) -> int:
    """A corner counts only where both have the sides next to it."""
    corners = without_loose_corners(a & b | 0b1010_1010)
    differing = (a ^ b) & (corners | 0b0101_0101)
    return sum(cost for bit, cost in enumerate(_MISMATCH) if differing >> bit & 1)


def without_loose_corners(joins: Any) -> Any:
    """Of one tile or of an array: a corner is joined only if the sides next to it are."""
    sides = joins & 0b0101_0101
    return sides | joins & sides << 1 & (sides >> 1 | sides << 7)


def _around(cells: NDArray[np.generic], direction: int) -> NDArray[np.generic]:
    """Each cell's neighbour. Terrain is taken to go on past the edge of the map."""
    (x, y), (height, width) = NEIGHBOURS[direction], cells.shape
    return np.pad(cells, 1, mode="edge")[1 + y :, 1 + x :][:height, :width]


def joins_of(filled: NDArray[np.bool_]) -> Ids:
    bits = sum(_around(filled, it).astype(np.int32) << it for it in range(8))
    joins: Ids = without_loose_corners(bits)
    return joins


def counted(a: Ids, b: Ids, where: NDArray[np.bool_]) -> dict[tuple[int, int], int]:
    pairs, counts = np.unique(a[where].astype(np.int64) << 32 | b[where], return_counts=True)
    return {divmod(it, 1 << 32): n for it, n in zip(pairs.tolist(), counts.tolist(), strict=True)}


def contacts_in(grids: Sequence[Ids]) -> list[Counter[tuple[int, int]]]:
    """For each side, how often a tile has another there."""
    contacts: list[Counter[tuple[int, int]]] = [Counter() for _ in _SIDES]
    for grid in grids:
        for side, found in zip(_SIDES, contacts, strict=True):
            others = _around(grid, side).astype(np.int32)
            found.update(counted(grid, others, (grid >= 0) & (others >= 0)))
    return contacts


def props_in(grids: Sequence[Ids], contacts: Contacts) -> dict[int, bool]:
    """Tiles such as crates, which often touch a side of the terrain that is usually open.

    For each, whether it is whole by itself, rather than one part of a larger prop.
    """
    uses = Counter(it for grid in grids for it in grid[grid >= 0].tolist())
    covered: list[Counter[int]] = [Counter() for _ in contacts]
    for found, pairs in zip(covered, contacts, strict=True):
        for (id_, _), count in pairs.items():
            found[id_] += count
    balance: Counter[int] = Counter()
    inseparable = []
    for side, pairs in enumerate(contacts):
        for (id_, other), count in ((pair, n) for pair, n in pairs.items() if pair[0] != pair[1]):
            against_an_edge = 2 * covered[side - 2][other] < uses[other]
            if 1 < count == uses[id_] == uses[other]:
                inseparable.append((id_, other))
            else:
                balance[id_] += 2 * count if against_an_edge else -count
    props = {id_: True for id_, it in balance.items() if it > 0}
    for id_, other in inseparable * 2:  # Twice, to reach the far corner of a square.
        if id_ in props or other in props:
            props[id_] = props[other] = False
    return props
