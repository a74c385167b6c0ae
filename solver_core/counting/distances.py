"""Breadth-first distances, with no regard to where enemies are at each tick."""

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.grouping import Groups, Ids
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job

NEVER = 1 << 30
"""The distance of a node that cannot be reached."""


def distances_from(origin: int, neighbours: Groups, job: Job) -> NDArray[np.int32]:
    """By node: the fewest edges from `origin`, or `NEVER`."""
    distances = np.full(len(neighbours.first) - 1, NEVER, np.int32)
    queue = np.empty(len(distances) + 1, np.uint32)
    distances[origin], queue[0] = 0, origin
    head, tail = 0, 1
    while head < tail:
        job.check()
        head, tail = _spread(neighbours, distances, queue, head, tail)
    return distances


@kernel
def _spread(
    neighbours: Groups, distances: NDArray[np.int32], queue: Ids, head: int, tail: int
) -> tuple[int, int]:
    stop = head + SLICE // 40
    while head < min(tail, stop):
        node = queue[head]
        head += 1
        further = distances[node] + 1
        for edge in range(neighbours.first[node], neighbours.first[node + 1]):
            # Without a branch: whether a neighbour is new is too hard to predict.
            neighbour = neighbours.values[edge]
            known = distances[neighbour]
            queue[np.uint64(tail)] = neighbour
            tail += known == NEVER
            distances[neighbour] = min(known, further)
    return head, tail
