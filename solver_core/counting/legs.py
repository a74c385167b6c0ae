"""One leg of a level with checkpoints, analysed as a level of its own.

A leg's graph stops at the states that its budget lets a play reach, so the work on a long level
grows with its length and not with the square of it.
"""

from collections.abc import Sequence
from functools import partial

from solver_core.counting.budget import automatic_budget
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.shortest import shortest_win, shortest_win_without_enemies
from solver_core.errors import TooLargeError
from solver_core.model import Character, Level, Tile
from solver_core.movement.legs import Leg
from solver_core.runtime.job import Job
from solver_core.runtime.memo import Memo


class LegSolver:
    def __init__(self, level: Level, leg: Leg, meant_for: Sequence[Character], memo: Memo) -> None:
        self.level, self.leg, self._meant_for, self._memo = level, leg, meant_for, memo

    def budget(self, job: Job) -> int:
        if self.level.moves is not None:
            return self.level.moves
        wins = (self._shortest_without_enemies(each, job) for each in self._meant_for)
        return self._memo.get(("budget", self.leg), job, lambda: automatic_budget(self.level, wins))

    def graph(self, character: Character, job: Job) -> MoveGraph | None:
        """None if the body does not fit where the leg begins. Raises `TooLargeError`."""
        horizon = self.level.moves or max(self.budget(job), self._likely_budget(character, job))
        return self._graph_within(character, horizon, job)

    def shortest_win(self, character: Character, job: Job) -> int | None:
        graph = self.graph(character, job)
        return graph and shortest_win(graph, self.budget(job), job)

    def _graph_within(self, character: Character, horizon: int, job: Job) -> MoveGraph | None:
        build = partial(build_graph, self.level, character, job, leg=self.leg, horizon=horizon)
        return self._memo.get(("graph", self.leg, character.id, horizon), job, build)

    def _shortest_without_enemies(self, character: Character, job: Job) -> int | None:
        horizon = self._likely_budget(character, job)
        try:
            while graph := self._graph_within(character, horizon, job):
                ticks = shortest_win_without_enemies(graph, job)
                if not graph.is_cut_off or (ticks is not None and ticks <= horizon):
                    return ticks
                horizon *= 4
        except TooLargeError:
            pass  # Such a character plays no part in the budget.
        return None

    def _likely_budget(self, character: Character, job: Job) -> int:
        """That of a straight run. Where it is enough, one graph serves for everything."""
        x, y = self.leg.start(self.level, character.id) or (0, 0)
        goals = partial(self._memo.get, "goals", job, partial(self.level.find, Tile.GOAL))
        ends = [self.leg.ends.at] if self.leg.ends else goals()
        distance = min((abs(column - x) + abs(row - y) for column, row in ends), default=0)
        return automatic_budget(self.level, [distance + distance // 20])
