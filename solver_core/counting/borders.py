"""What a sweep does, after each tick, with the nodes that lie on borders between columns."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.runtime.compiled import inlined


class Borders(NamedTuple):
    """Each node has a slot. The first slots are recorded, the next checked, and the rest given."""

    nodes: Ids
    first_checked: int
    first_given: int
    first_ticks: NDArray[np.int32]
    """By slot: the tick of the first row of `chances`."""
    chances: NDArray[np.float64]
    """By tick and slot. After the last row they are all 0."""
    differs: NDArray[np.bool_]
    """Its one entry says whether a check has failed."""


NO_BORDERS = Borders(
    np.zeros(0, np.uint32), 0, 0, np.zeros(0, np.int32), np.zeros((0, 0)), np.zeros(1, np.bool_)
)


@inlined
def exchange(
    borders: Borders | None, earliest: NDArray[np.int32], chances: NDArray[np.float64], tick: int
) -> None:
    """Record, check or replace the `chances`, by node, of one tick."""
    if borders is None:
        return
    for slot in range(len(borders.nodes)):
        node, row = borders.nodes[slot], tick - borders.first_ticks[slot]
        if tick <= earliest[node] or row >= len(borders.chances):
            continue
        if slot < borders.first_checked:
            borders.chances[row, slot] = chances[node]
        elif slot >= borders.first_given:
            chances[node] = borders.chances[row, slot]
        elif chances[node] != borders.chances[row, slot]:
            borders.differs[0] = True
