"""The shortest win and the safest one.

Both are found by a breadth-first search through the ticks. Of equally short wins it takes the
one that costs the fewest hearts and key presses, as a person would.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.analysis.route import Route
from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph
from solver_core.counting.grouping import Ids
from solver_core.counting.shortest import shortest_win
from solver_core.counting.timeline import Timeline, seek, timeline_of
from solver_core.errors import TooLargeError
from solver_core.movement.state import ENDINGS, WIN, unpack
from solver_core.movement.step import NO_ACTION
from solver_core.runtime.compiled import inlined, kernel
from solver_core.runtime.job import Job

TIE = 1e-9
"""Moves whose chances are this close, relatively, are equally good."""

_HARM_EFFORT = 100

_ARRIVAL = np.dtype([(name, np.uint32) for name in ("node", "move", "parent", "effort")])
"""The easiest way found to be at a node. `parent` is an index into the previous tick's arrivals."""
Arrivals = NDArray[np.void]


class RouteMemory(NamedTuple):
    """The bytes that a search may use for its recent ticks, and for its checkpoints."""

    history: int = 32 << 20
    checkpoints: int = 128 << 20


_MEMORY = RouteMemory()


def shortest_route(
    graph: MoveGraph, budget: int, job: Job, memory: RouteMemory = _MEMORY
) -> Route | None:
    """A win in the fewest ticks, or None if there is none within the budget."""
    fewest = shortest_win(graph, budget, job)
    return None if fewest is None else _RouteSearch(graph, fewest, None, job, memory).run()


def safest_route(table: ChanceTable, job: Job, memory: RouteMemory = _MEMORY) -> Route | None:
    """The shortest win that makes a best move on every tick, or None if there is no win."""
    return _RouteSearch(table.graph, table.budget, table, job, memory).run()


@inlined
def best_move_threshold(graph: MoveGraph, timeline: Timeline, later: Chances, node: int) -> float:
    """The lowest clear chance at which a move from this node still ties for best."""
    best = 0.0
    for move in range(graph.first_move[node], graph.first_move[node + 1]):
        best = max(best, later[timeline.targets[move]])
    return best * (1 - TIE)


class _SavedFrontier(NamedTuple):
    tick: int
    arrivals: Arrivals


@dataclass
class _RouteSearch:
    """Keeps the arrivals of recent ticks only. Tracing the win back recomputes the others."""

    graph: MoveGraph
    deadline: int
    table: ChanceTable | None
    job: Job
    memory: RouteMemory

    def __post_init__(self) -> None:
        self._timeline, nodes = timeline_of(self.graph), len(self.graph.states)
        self._found, self._slots = np.zeros(nodes, _ARRIVAL), np.zeros(nodes, np.uint32)
        self._equal_chances = np.zeros(0 if self.table else nodes)

    def run(self) -> Route | None:
        start = np.array([(self.graph.start, 0, 0, 0)], _ARRIVAL)
        checkpoints = [_SavedFrontier(0, start)]
        while True:
            history = self._run_from(checkpoints[-1])
            last = history[-1]
            if not len(last):
                return None
            if WIN in last["node"]:
                return self._traced(checkpoints[:-1], history)
            checkpoints.append(_SavedFrontier(checkpoints[-1].tick + len(history), last))
            if sum(each.arrivals.nbytes for each in checkpoints) > self.memory.checkpoints:
                raise TooLargeError(
                    "Finding this route needs more memory than analysis may take. Split the "
                    "level, or lower its budget."
                )

    def _run_from(self, checkpoint: _SavedFrontier) -> list[Arrivals]:
        """The arrivals of the ticks that follow, until they win, die out or fill the memory."""
        (tick, arrivals), history, size = checkpoint, [], 0
        while True:
            tick += 1
            self.job.check()
            later = self.table.at(tick + 1, self.job) if self.table else self._equal_chances
            seek(self.graph, self._timeline, tick)
            left = self.deadline - tick
            count, won = _advance(
                self.graph, self._timeline, later, left, arrivals, self._found, self._slots
            )
            arrivals = self._found[:count].copy()
            history.append(arrivals)
            size += arrivals.nbytes
            if won or not count or size > self.memory.history:
                return history

    def _traced(self, earlier: list[_SavedFrontier], history: list[Arrivals]) -> Route:
        index = int(np.argmax(history[-1]["node"] == WIN))
        nodes, moves = [], []
        while history:
            node, move, index, _ = history.pop()[index].item()
            nodes.append(node)
            moves.append(move)
            if earlier and not history:
                history = self._run_from(earlier.pop())
        nodes.append(self.graph.start)
        graph = self.graph
        return Route(graph.states[nodes[::-1]], graph.moves[moves[::-1]], graph.tracks)


@kernel
def _advance(
    graph: MoveGraph,
    timeline: Timeline,
    later: Chances,
    ticks_left: int,
    before: Arrivals,
    after: Arrivals,
    slots: Ids,
) -> tuple[int, bool]:
    """Fill `after` with where the best moves lead. Returns how many, and whether one is the win.

    `slots` maps nodes to their index in `after`. It is never cleared: an entry counts only if it
    points at its own node.
    """
    count, won = 0, False
    for parent in range(len(before)):
        node = before[parent]["node"]
        threshold = best_move_threshold(graph, timeline, later, node)
        for move in range(graph.first_move[node], graph.first_move[node + 1]):
            target = timeline.targets[move]
            if later[target] < threshold or graph.to_win[target] > ticks_left:
                continue
            effort = before[parent]["effort"] + _effort(graph, node, move, target)
            if slots[target] >= count or after[slots[target]]["node"] != target:
                slots[target] = count
                count += 1
            elif after[slots[target]]["effort"] <= effort:
                continue
            arrival = after[slots[target]]
            arrival["node"], arrival["move"] = target, move
            arrival["parent"], arrival["effort"] = parent, effort
            won |= target == WIN
    return count, won


@inlined
def _effort(graph: MoveGraph, node: int, move: int, target: int) -> int:
    record = graph.moves[move]
    effort = int(record["direction"] != 0) + 2 * int(record["action"] != NO_ACTION)
    if (
        target >= ENDINGS
        and unpack(graph.states[target]).hearts < unpack(graph.states[node]).hearts
    ):
        effort += _HARM_EFFORT
    return effort
