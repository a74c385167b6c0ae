"""A counting sort into rows, for indexes such as "the moves that lead to each node"."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.runtime.compiled import kernel, slices
from solver_core.runtime.job import Job

Ids = NDArray[np.uint32]


class Groups(NamedTuple):
    """The values with key k are `values[first[k] : first[k + 1]]`."""

    first: Ids
    values: Ids


def group(pairs: Sequence[tuple[Ids, Ids]], key_count: int, job: Job) -> Groups:
    """Group values by key. Each pair holds an array of keys and the array of their values."""
    ends = np.zeros(key_count + 1, np.uint32)
    for keys, _ in pairs:
        for start, stop in slices(len(keys), job):
            _tally(keys[start:stop], ends)
    np.cumsum(ends, out=ends)
    grouped = np.empty(ends[-1], np.uint32)
    for keys, values in pairs:
        for start, stop in slices(len(keys), job):
            _scatter(keys[start:stop], values[start:stop], ends, grouped)
    return Groups(ends, grouped)


@kernel
def _tally(keys: Ids, counts: Ids) -> None:
    for key in keys:
        counts[key] += 1


@kernel
def _scatter(keys: Ids, values: Ids, ends: Ids, grouped: Ids) -> None:
    """Fill each row from its end, which leaves `ends` holding the rows' starts."""
    for index in range(len(keys)):
        ends[keys[index]] -= 1
        grouped[ends[keys[index]]] = values[index]
