"""What a sweep does, after each tick, with the nodes that lie on borders between columns."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.runtime.compiled import inlined

BORDERS = 7


class Border(NamedTuple):
    """The states that some move leads to across a column, and their chances on every tick."""

    states: NDArray[np.int64]
    lefts: int
    """This many of them, the first, are left of it."""
    first_ticks: NDArray[np.int32]
    """By state: the tick of the first row of `chances`."""
    chances: NDArray[np.float64]
    """By tick and state. After the last row they are all 0."""


class Borders(NamedTuple):
    """Several `Border`s, as a kernel takes them. The first `recorded` get the sweep's chances.

    Of the next, the left side is checked against the sweep's, and the right side replaces them.
    """

    recorded: int
    lefts: int
    first_node: NDArray[np.int64]
    nodes: Ids
    first_ticks: NDArray[np.int32]
    chances: tuple[NDArray[np.float64], ...]
    """Always `BORDERS` of them, so that the kernel is compiled only once."""
    differs: NDArray[np.bool_]
    """Its one entry says whether a check has failed."""


def borders_of(borders: Sequence[Border], nodes: Sequence[Ids], recorded: int) -> Borders:
    """`nodes` has those of each border's states."""
    return Borders(
        recorded,
        borders[recorded].lefts if recorded < len(borders) else 0,
        np.array([0, *accumulate(map(len, nodes))], np.int64),
        np.concatenate([np.zeros(0, np.uint32), *nodes]),
        np.concatenate([np.zeros(0, np.int32), *(each.first_ticks for each in borders)]),
        (*(each.chances for each in borders), *[np.zeros((0, 0))] * (BORDERS - len(borders))),
        np.zeros(1, np.bool_),
    )


NO_BORDERS = borders_of([], [], 0)


@inlined
def exchange(
    borders: Borders | None, earliest: NDArray[np.int32], chances: NDArray[np.float64], tick: int
) -> None:
    """Record, check or replace the `chances`, by node, of one tick."""
    if borders is None:
        return
    for border in range(len(borders.first_node) - 1):
        first, kept = borders.first_node[border], borders.chances[border]
        for slot in range(kept.shape[1]):
            node, row = borders.nodes[first + slot], tick - borders.first_ticks[first + slot]
            if tick <= earliest[node]:
                continue
            if border < borders.recorded:
                if row < len(kept):
                    kept[row, slot] = chances[node]
                continue
            chance = kept[row, slot] if row < len(kept) else 0.0
            if slot >= borders.lefts:
                chances[node] = chance
            elif chances[node] != chance:
                borders.differs[0] = True
