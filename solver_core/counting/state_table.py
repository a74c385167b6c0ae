"""A hash table from packed states to their numbers. An empty slot holds 0, which is an ending."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Ids
from solver_core.movement.state import ENDINGS
from solver_core.runtime.compiled import inlined, kernel, slices
from solver_core.runtime.job import Job

_LINE = 16
"""Slots in a cache line. States that differ only in the lowest bits of x share one."""


def fill_table(states: NDArray[np.int64], count: int, job: Job) -> Ids:
    """A table of the first `count` states, which is at most half full when `states` is."""
    table = np.zeros(1 << (2 * len(states) - 1).bit_length(), np.uint32)
    for start, stop in slices(count, job, cost=25):
        _enter(states, table, max(start, ENDINGS), int(stop))
    return table


@inlined
def slot_of(states: NDArray[np.int64], table: Ids, state: int) -> Any:
    """Where the table holds this state's number, or the empty slot where it would."""
    mask = np.uint64(len(table) - 1)
    line, column = np.uint64(state // _LINE), np.uint64(state)
    slot = (
        line * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(38) ^ column % np.uint64(_LINE)
    ) & mask
    while table[slot] != 0 and states[table[slot]] != state:
        slot = (slot + np.uint64(_LINE + 1)) & mask
    return slot


@kernel
def _enter(states: NDArray[np.int64], table: Ids, start: int, stop: int) -> None:
    for number in range(start, stop):
        table[slot_of(states, table, states[number])] = number
