"""The clear chance from any moment of a play."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from solver_core.counting.chance import Chances, ChanceTable
from solver_core.counting.graph import build_graph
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
    chances: Chances
    """By tick, and then as `states`."""

    def chance(self, state: int, ticks_played: int) -> float:
        column = np.searchsorted(self.states, state)
        return min(float(self.chances[ticks_played - self.ticks.start, column]), 1.0)


def chance_table(session: Session, budget: int, slip: float, job: Job) -> ChanceTable:
    """For plays from the session's start. Raises `TooLargeError`."""
    level = replace(session.level, start=session.start, starts={})
    graph = build_graph(level, session.character, job)
    assert graph is not None, "a session has checked that the body fits"
    return ChanceTable(graph, budget, slip, job)


class ChancePager:
    """Makes pages, on one thread at a time."""

    def __init__(self, table: ChanceTable, page_bytes: int = 16 << 20) -> None:
        self._table, graph = table, table.graph
        self._underflows = table.at(1)[graph.start] < SMALLEST_CHANCE
        self._can_win: ChanceTable | None = None
        """With no slips. It tells a chance too small for a float from a play that is lost."""
        self._order = np.argsort(graph.states)
        self._states = graph.states[self._order]
        self._length = max(page_bytes // graph.states.nbytes, 2)

    def page(self, ticks_played: int, job: Job) -> ChancePage:
        """The page that holds this moment."""
        if self._underflows and not self._can_win:
            self._can_win = ChanceTable(self._table.graph, self._table.budget, 0, job)
        first = ticks_played - ticks_played % self._length
        ticks = range(first, min(first + self._length, self._table.budget + 1))
        chances = np.empty((len(ticks), len(self._states)))
        for row, played in zip(chances, ticks, strict=True):
            job.check()
            self._table.at(played + 1, job).take(self._order, out=row)
            if self._can_win:
                floor = SMALLEST_CHANCE * self._can_win.at(played + 1, job).take(self._order)
                np.maximum(row, floor, out=row)
        return ChancePage(ticks, self._states, chances)
