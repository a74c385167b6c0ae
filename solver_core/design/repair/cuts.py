"""Tests a set of changes on the relaxed graph and, if it fails, finds the changes that it lacks."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.findings import Mask
from solver_core.counting.distances import NEVER, distances_from
from solver_core.counting.grouping import Groups, Ids, group
from solver_core.design.repair.changes import Change
from solver_core.design.repair.cheapest_path import BANNED, FREE, PRICED, cheapest_path
from solver_core.design.repair.relaxed_graph import RelaxedGraph
from solver_core.model import Tile
from solver_core.movement.state import WIN
from solver_core.runtime.job import Job

Choice = frozenset[int]
"""Indexes into a window's list of changes."""

Distances = NDArray[np.int32]


class _Direction(NamedTuple):
    """The moves, forward or backward. `moves` groups them by the end at which they are entered."""

    moves: Groups
    near: Ids
    far: Ids


class CutFinder:
    """Finds cuts for winning from each start, within `limit` ticks if there is one.

    A *cut* is a set of changes of which every repair in the window makes at least one. A failed
    choice reaches only part of the graph. Any real win must leave that part by a move that needs a
    change which the choice lacks, so one such change from each of those moves forms a cut.
    """

    def __init__(
        self,
        graph: RelaxedGraph,
        changes: Sequence[Change],
        starts: int,
        limit: int | None,
        job: Job,
    ) -> None:
        self.graph, self._job = graph, job
        self._limit = limit and limit + 1  # The move out of a start's node takes no time.
        self.starts = range(1, starts + 1)
        nodes, moves = len(graph.states), len(graph.targets)
        numbers, targets = np.arange(moves, dtype=np.uint32), graph.targets
        sources = np.repeat(np.arange(nodes, dtype=np.uint32), np.diff(graph.first_move))
        self._move_of_need = np.repeat(numbers, np.diff(graph.first_need))
        self._forward = _Direction(Groups(graph.first_move, numbers), sources, targets)
        self._backward = _Direction(group([(targets, numbers)], nodes, job), targets, sources)
        # Moves that lack several changes should pick the same one, to keep the cut small.
        self._pick_order = np.array(
            [(c.tile is not Tile.EMPTY) * 4 + c.cell[1] % 2 * 2 + c.cell[0] % 2 for c in changes],
            np.uint8,
        )
        self._to_win = self._distances(self._backward, WIN, np.zeros(moves, np.bool_))
        self._from_start: dict[int, Distances] = {}

    def hopeless_start(self) -> int | None:
        """A start that could not win in time even if every move had the changes that it needs."""
        return next((node for node in self.starts if not self._in_time(self._to_win[node])), None)

    def ticks_from(self, start: int) -> Distances:
        """By node: the fewest ticks from a start, with any changes."""
        if start not in self._from_start:
            none_blocked = np.zeros(len(self.graph.targets), np.bool_)
            self._from_start[start] = self._distances(self._forward, start, none_blocked)
        return self._from_start[start]

    def stuck_start(self, choice: Choice) -> int | None:
        """A start that cannot win with these changes. If there is one, they are not a repair."""
        to_win = self._distances(self._backward, WIN, self._blocked(self._lacking(choice)))
        return next((node for node in self.starts if not self._in_time(to_win[node])), None)

    def cuts(self, choice: Choice, start: int, *, backward: bool) -> Iterator[Choice]:
        """Cuts that share no change with `choice` or each other, outward from one end."""
        direction, origin, end = (
            (self._backward, WIN, start) if backward else (self._forward, start, WIN)
        )
        remaining = self.ticks_from(start) if backward else self._to_win
        while True:
            lacking = self._lacking(choice)
            blocked = self._blocked(lacking)
            ticks = self._distances(direction, origin, blocked)
            if self._in_time(ticks[end]):
                return
            moves = np.flatnonzero(blocked & (ticks != NEVER).take(direction.near))
            arrival, far = ticks[direction.near[moves]] + 1, direction.far[moves]
            if self._limit is None:
                gains = (ticks[far] == NEVER) & (remaining[far] != NEVER)
            else:
                gains = (arrival < ticks[far]) & (remaining[far] <= self._limit - arrival)
            yield (cut := self._one_change_of_each(moves[gains], lacking))
            if not cut:
                return
            choice |= cut

    def guess(self, banned: Iterable[int] = ()) -> Choice | None:
        """A few changes that let every start win, none of them banned."""
        free = Choice()
        prices = np.full(len(self._pick_order), PRICED, np.uint8)
        prices[list(banned)] = BANNED
        latest = np.int32(self._limit or NEVER - 1) - self._to_win
        while (start := self.stuck_start(free)) is not None:
            prices[list(free)] = FREE
            more = cheapest_path(self.graph, start, prices, latest, bool(self._limit), self._job)
            if not more:
                return None
            free |= more
        return free

    def _in_time(self, ticks: int) -> bool:
        return bool(ticks <= (self._limit or NEVER - 1))

    def _lacking(self, choice: Choice) -> Mask:
        """By need."""
        absent = np.ones(len(self._pick_order), np.bool_)
        absent[list(choice)] = False
        return absent.take(self.graph.needs)

    def _blocked(self, lacking: Mask) -> Mask:
        """By move."""
        blocked = np.zeros(len(self.graph.targets), np.bool_)
        blocked[self._move_of_need[lacking]] = True
        return blocked

    def _distances(self, direction: _Direction, origin: int, blocked: Mask) -> Distances:
        ends = np.where(blocked, np.uint32(origin), direction.far).take(direction.moves.values)
        return distances_from(origin, Groups(direction.moves.first, ends), self._job)

    def _one_change_of_each(self, moves: NDArray[np.intp], lacking: Mask) -> Choice:
        wanted = np.zeros(len(self.graph.targets), np.bool_)
        wanted[moves] = True
        needs = np.flatnonzero(lacking & wanted.take(self._move_of_need))
        owners, changes = self._move_of_need[needs], self.graph.needs[needs]
        cut = np.zeros(len(self._pick_order), np.bool_)
        # A move that lacks a single change forces it into the cut, where it may cover others.
        cut[changes[np.bincount(owners)[owners] == 1]] = True
        for order in np.unique(self._pick_order[changes]):
            wanted[owners[cut[changes]]] = False
            cut[changes[wanted[owners] & (self._pick_order[changes] == order)]] = True
        return Choice(np.flatnonzero(cut).tolist())
