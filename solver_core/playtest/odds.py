"""The clear chance from any moment of a play."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import build_graph
from solver_core.counting.grouping import Ids
from solver_core.counting.solver import LevelSolver
from solver_core.counting.switches import Switches
from solver_core.model.results import SMALLEST_CHANCE
from solver_core.playtest.session import Session
from solver_core.runtime.job import Job


@dataclass(frozen=True, slots=True, eq=False)
class ChancePage:
    """The clear chances for a range of ticks. A look-up is quick enough for every frame."""

    ticks: range
    """Counted as ticks already played."""
    states: NDArray[np.int64]
    """In rising order."""
    nodes: Ids
    """The main node of each of `states`."""
    switches: Switches
    chances: Chances
    """By tick, and then by node."""

    def chance(self, state: int, ticks_played: int) -> float:
        index = np.searchsorted(self.states, state)
        if index == len(self.states) or self.states[index] != state:
            return 0  # A leg's graph leaves out the states that are too far to win from.
        node = self.switches.node_on(int(self.nodes[index]), ticks_played + 1)
        return min(float(self.chances[ticks_played - self.ticks.start, node]), 1.0)


def chance_table(
    solver: LevelSolver, session: Session, budget: int, slip: float, job: Job
) -> ChanceTable:
    """For plays from the session's start, on the solver's level. Raises `TooLargeError`."""
    level, character = session.level, session.character
    if session.leg_index is not None:
        graph = solver.legs[session.leg_index].graph_of_wins(character, job)
    elif session.start == level.start_of(character.id):
        graph = solver.graph(character.id, job)
    else:
        graph = build_graph(replace(level, start=session.start, starts={}), character, job)
    assert graph is not None, "a session has checked that the body fits"
    return ChanceTable(graph, budget, slip, job)


class ChancePager:
    """Makes pages, on one thread at a time."""

    def __init__(self, table: ChanceTable, page_bytes: int = 16 << 20) -> None:
        self._table, graph = table, table.graph
        self._underflows = table.at(1)[graph.start] < SMALLEST_CHANCE
        self._can_win: ChanceTable | None = None
        """With no slips. It tells a chance too small for a float from a play that is lost."""
        nodes = np.unique(graph.main_node)
        self._nodes = nodes[np.argsort(graph.states[nodes])]
        self._states = graph.states[self._nodes]
        self._length = max(page_bytes // graph.states.nbytes, 2)

    def page(self, ticks_played: int, job: Job) -> ChancePage:
        """The page that holds this moment."""
        if self._underflows and not self._can_win:
            self._can_win = ChanceTable(self._table.graph, self._table.budget, 0, job)
        first = ticks_played - ticks_played % self._length
        ticks = range(first, min(first + self._length, self._table.budget + 1))
        graph = self._table.graph
        chances = np.empty((len(ticks), len(graph.states)))
        for row, played in zip(chances, ticks, strict=True):
            job.check()
            row[:] = self._table.at(played + 1, job)
            if self._can_win:
                np.maximum(row, SMALLEST_CHANCE * self._can_win.at(played + 1, job), out=row)
        return ChancePage(ticks, self._states, self._nodes, graph.switches, chances)
