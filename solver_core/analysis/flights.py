"""Follows a character from where it stands, through the air or up a ladder, until it lands."""

from typing import NamedTuple

import numpy as np

from solver_core.analysis.findings import Mask
from solver_core.counting.grouping import Groups, Ids
from solver_core.runtime.compiled import SLICE, kernel
from solver_core.runtime.job import Job


class _Scratch(NamedTuple):
    queue: Ids
    came_from: Ids
    seen: Mask


class Flights:
    """Breadth-first searches over `edges` that go no further than the nodes marked in `stops`."""

    def __init__(self, edges: Groups, stops: Mask) -> None:
        self._edges, self._stops = edges, stops
        queue, came_from = np.zeros((2, len(stops)), np.uint32)
        self._scratch = _Scratch(queue, came_from, np.zeros(len(stops), np.bool_))

    def explore(self, origins: Ids, job: Job) -> Ids:
        """The nodes reachable from `origins`, nearest first, including the stops."""
        queue, came_from, seen = self._scratch
        queue[: len(origins)], came_from[origins], seen[origins] = origins, origins, True
        head, tail = 0, len(origins)
        while head < tail:
            job.check()
            head, tail = _fly(self._edges, self._stops, self._scratch, head, tail)
        seen[queue[:tail]] = False
        return queue[len(origins) : tail].copy()

    def way_to(self, node: int) -> list[int]:
        """The nodes from an origin of the last exploration to one that it found."""
        way = [node]
        while (before := int(self._scratch.came_from[way[-1]])) != way[-1]:
            way.append(before)
        return way[::-1]


@kernel
def _fly(edges: Groups, stops: Mask, scratch: _Scratch, head: int, tail: int) -> tuple[int, int]:
    last = head + SLICE // 40
    while head < min(tail, last):
        node = scratch.queue[head]
        head += 1
        if stops[node] and scratch.came_from[node] != node:
            continue
        for edge in range(edges.first[node], edges.first[node + 1]):
            target = edges.values[edge]
            if not scratch.seen[target]:
                scratch.seen[target], scratch.came_from[target] = True, node
                scratch.queue[tail] = target
                tail += 1
    return head, tail
