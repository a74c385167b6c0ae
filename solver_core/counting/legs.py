"""One leg of a level with checkpoints, analysed as a level of its own.

A leg's graph stops at the states that its budget lets a play reach, so the work on a long level
grows with its length and not with the square of it.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from solver_core.counting.budget import automatic_budget
from solver_core.counting.distances import NEVER
from solver_core.counting.explore import MAX_STATES, Horizon
from solver_core.counting.graph import MoveGraph, build_graph
from solver_core.counting.shortest import shortest_win, shortest_win_without_enemies
from solver_core.errors import TooLargeError
from solver_core.model import Cell, Character, Level, Tile
from solver_core.model.limits import MAX_MOVES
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
        """Of all plays. None if the body does not fit where the leg begins.

        Raises `TooLargeError`.
        """
        horizon = np.full(self.level.width, self.budget(job), np.int32)
        build = partial(build_graph, self.level, character, job, leg=self.leg, horizon=horizon)
        return self._memo.get(("graph", self.leg, character.id), job, build)

    def graph_of_wins(self, character: Character, job: Job) -> MoveGraph | None:
        """A smaller graph, which is right only about the plays that win."""
        ticks = self.level.moves or max(self.budget(job), self._likely_budget(character, job))
        return self._wins_within(character, ticks, job)

    def shortest_win(self, character: Character, job: Job) -> int | None:
        graph = self.graph_of_wins(character, job)
        return graph and shortest_win(graph, self.budget(job), job)

    def _wins_within(self, character: Character, ticks: int, job: Job) -> MoveGraph | None:
        def build() -> MoveGraph | None:
            horizon = ticks - self._ticks_to_end(character, job)
            level, leg = self.level, self.leg
            return build_graph(level, character, job, leg=leg, horizon=horizon, win_within=ticks)

        return self._memo.get(("wins", self.leg, character.id, ticks), job, build)

    def _shortest_without_enemies(self, character: Character, job: Job) -> int | None:
        limit = self._likely_budget(character, job)
        with suppress(TooLargeError):  # Such a character plays no part in the budget.
            while graph := self._wins_within(character, limit, job):
                ticks = shortest_win_without_enemies(graph, job)
                if ticks is not None and ticks <= limit:
                    return ticks
                is_hopeless = not graph.is_cut_off and graph.to_win[graph.start] == NEVER
                if is_hopeless or limit > (MAX_MOVES if graph.has_lifts else MAX_STATES):
                    break
                limit *= 4
        return None

    def _likely_budget(self, character: Character, job: Job) -> int:
        """That of a straight run. Where it is enough, one graph serves for everything."""
        x, y = self.leg.start(self.level, character.id) or (0, 0)
        ends = self._ends(job)
        distance = min((abs(column - x) + abs(row - y) for column, row in ends), default=0)
        return automatic_budget(self.level, [distance + distance // 20])

    def _ticks_to_end(self, character: Character, job: Job) -> Horizon:
        """By column: a win needs at least so many ticks after the one that leaves from there."""
        level, columns = self.level, np.arange(self.level.width, dtype=np.int32)
        if level.portals or not (ends := [x for x, _ in self._ends(job)]):
            return np.zeros_like(columns)
        ride = max((math.ceil(lift.speed / character.speed) for lift in level.lifts), default=0)
        # Only a lift that vanishes underfoot lets one dash follow another at once.
        pace = max(character.dash if level.lifts else (character.dash + 1) / 2, 1) + ride
        away = np.maximum(min(ends) - columns - character.width, columns - max(ends))
        return np.asarray(np.maximum(away - character.dash - 1 - ride, 0) // pace, np.int32)

    def _ends(self, job: Job) -> list[Cell]:
        if self.leg.ends:
            return [self.leg.ends.at]
        return self._memo.get("goals", job, partial(self.level.find, Tile.GOAL))
