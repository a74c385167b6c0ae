"""The clear chance from any moment of a play."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.grouping import Ids
from solver_core.counting.solver import LevelSolver
from solver_core.counting.switches import Switches
from solver_core.model.limits import MAX_MOVES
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


class ChancePager:
    """Makes pages for plays from a session's start, on one thread at a time.

    A play with no time limit is judged by the level's budget, renewed whenever a quarter has gone.
    """

    def __init__(
        self, solver: LevelSolver, session: Session, slip: float, page_bytes: int = 16 << 20
    ) -> None:
        self._solver, self._session, self._slip = solver, session, slip
        self._page_bytes = page_bytes
        self._tables: _Tables | None = None
        self._whole_graph: MoveGraph | None = None

    def page(self, ticks_played: int, job: Job) -> ChancePage:
        """The page that holds this moment. Raises `TooLargeError`."""
        solver, index, limit = self._solver, self._session.leg_index, self._session.budget
        budget = limit or (solver if index is None else solver.legs[index]).budget(job)
        period = budget + 1 if limit else max(budget // 4, 1)
        renewed = ticks_played - ticks_played % period
        deadline = min(renewed + budget, MAX_MOVES)
        if not self._tables or self._tables.chance.budget != deadline:
            graph = self._graph(renewed > 0, job)
            self._tables = _tables(graph, deadline, self._slip, job)
        table, can_win, nodes = self._tables
        graph = table.graph
        length = max(self._page_bytes // graph.states.nbytes, 2)
        first = ticks_played - (ticks_played - renewed) % length
        ticks = range(first, min(first + length, renewed + period))
        chances = np.empty((len(ticks), len(graph.states)))
        for row, played in zip(chances, ticks, strict=True):
            job.check()
            row[:] = table.at(played + 1, job)
            if can_win:
                np.maximum(row, SMALLEST_CHANCE * can_win.at(played + 1, job), out=row)
        return ChancePage(ticks, graph.states[nodes], nodes, graph.switches, chances)

    def _graph(self, past_budget: bool, job: Job) -> MoveGraph:
        session, solver = self._session, self._solver
        level, character = session.level, session.character
        if session.leg_index is None and session.start == level.start_of(character.id):
            graph = solver.graph(character.id, job)
        elif session.leg_index is not None and not past_budget:
            graph = solver.legs[session.leg_index].graph_of_wins(character, job)
        else:
            level = replace(level, start=session.start, starts={})
            graph = self._whole_graph or build_graph(level, character, job, leg=session.leg)
            self._whole_graph = graph
        assert graph is not None, "a session has checked that the body fits"
        return graph


class _Tables(NamedTuple):
    chance: ChanceTable
    can_win: ChanceTable | None
    """With no slips. It tells a chance too small for a float from a play that is lost."""
    nodes: Ids
    """The main nodes, in order of state."""


def _tables(graph: MoveGraph, deadline: int, slip: float, job: Job) -> _Tables:
    table = ChanceTable(graph, deadline, slip, job)
    underflows = table.at(1)[graph.start] < SMALLEST_CHANCE
    nodes = np.unique(graph.main_node)
    can_win = ChanceTable(graph, deadline, 0, job) if underflows else None
    return _Tables(table, can_win, nodes[np.argsort(graph.states[nodes])])
