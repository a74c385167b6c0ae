"""Searches ever wider windows, from around the blockage up to the whole level if that fits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solver_core.analysis.goal_distance import GoalDistance
from solver_core.counting.distances import NEVER
from solver_core.design.repair.changes import Change, Changes, changes_within
from solver_core.design.repair.cuts import CutFinder
from solver_core.design.repair.outcome import Bound, Window
from solver_core.design.repair.relaxed_graph import Start, build_relaxed_graph
from solver_core.design.repair.search import RepairSearch
from solver_core.design.repair.validator import RepairValidator
from solver_core.errors import TooLargeError
from solver_core.model import Cell, Character, Level
from solver_core.movement.body import body_of
from solver_core.movement.state import ENDINGS, GROUNDED, RISE, WIN, unpack

FIRST_MARGIN = 10
_OTHER_PHASES = 6
"""Besides those of the arcs: grounded, and the five of a throw from a spring."""


@dataclass(frozen=True, slots=True)
class RepairGoal:
    """A repair must let `character` win from each of `starts`."""

    level: Level
    """The level from which to build the relaxed graph."""
    character: Character
    starts: Callable[[Sequence[Change]], Sequence[Start]]
    places: tuple[Cell, ...]
    """The blockage or trap around which the first window is placed."""
    is_trap: bool = False


class ExpandingSearch:
    def __init__(self, goal: RepairGoal, validator: RepairValidator) -> None:
        self._goal, self._validator, self._work = goal, validator, validator.work
        self.best: Changes | None = None
        self.bound: Bound | None = None
        self.way_out: Bound | None = None
        """For a trap: the bound on repairs that let the character out rather than keep it out."""
        self.search: RepairSearch | None = None
        """The last one that ran."""

    def run(self) -> None:
        try:
            for window, search in self._searches():
                before = self.best
                self._search_in(window, search)
                if self.best and (len(self.best) == 1 or len(self.best) == len(before or ())):
                    break
        except TooLargeError:
            pass  # What the narrower windows gave still stands.
        if self.best and len(self.best) == 1:
            self.bound = Bound(Window.whole(self._goal.level), 1)

    def _search_in(self, window: Window, search: RepairSearch) -> None:
        self.search, work, before = search, self._work, self.best
        work.job.report(None, f"Looking for the fewest changes within {window}")
        work.allow(work.limits.to_guess)
        self.best = min(filter(None, (self.best, search.guess())), key=len, default=None)
        bound = self._solve(window, search, with_cuts=True)
        if self._goal.is_trap:
            self.way_out, bound = bound, self._solve(window, search, with_cuts=False)
        # A proof in a narrow window says more than the lack of one in a wide window.
        narrow = self.bound.at_least if self.bound else 0
        if not (before and before is self.best and narrow == len(before) > bound.at_least):
            self.bound = bound

    def _solve(self, window: Window, search: RepairSearch, with_cuts: bool) -> Bound:
        last_chance = self.best is None and window.is_whole
        limits = self._work.limits
        units = limits.to_prove if with_cuts or self.bound else limits.to_block_trap
        self._work.allow(limits.to_find_any if last_chance else units)
        self.best, at_least = search.solve(self.best, with_cuts=with_cuts)
        return Bound(window, at_least)

    def _searches(self) -> Iterator[tuple[Window, RepairSearch]]:
        """A search for each window that might hold a repair, from the narrowest up."""
        level, places, margin = self._goal.level, list(self._goal.places), FIRST_MARGIN
        window = Window.around(level, places, margin)
        while not self._work.out_of_time:
            self._work.job.report(None, f"Working out what changes within {window} would do")
            changes, cut_finder = self._prepare(window)
            start = cut_finder.hopeless_start()
            if start is None or self._goal.is_trap:
                yield window, RepairSearch(changes, cut_finder, self._validator)
            else:
                self.bound = Bound(window, float("inf"))
            if window.is_whole:
                return
            if self._whole_is_affordable():
                window = Window.whole(level)
                continue
            further = None if start is None else self._next_blockage(cut_finder, start)
            if further is None or further in places:
                margin *= 2
            else:
                places.append(further)
            window = Window.around(level, places, margin)

    def _prepare(self, window: Window) -> tuple[list[Change], CutFinder]:
        goal, job = self._goal, self._work.job
        level, characters = self._validator.level, self._validator.pack.characters
        changes = sorted(changes_within(level, window.areas, characters), key=self._preference)
        starts = goal.starts(changes)
        graph = build_relaxed_graph(goal.level, goal.character, changes, starts, job)
        return changes, CutFinder(graph, changes, len(starts), goal.level.moves, job)

    def _preference(self, change: Change) -> float:
        x, y = change.cell
        distance = min(abs(x - near_x) + abs(y - near_y) for near_x, near_y in self._goal.places)
        return self._validator.scorer.awkwardness(change) + min(distance, 20) / 20

    def _whole_is_affordable(self) -> bool:
        level, body = self._goal.level, body_of(self._goal.character)
        flights = (body.air_jumps + 1) * (2 if body.dash else 1)
        phases = (len(body.rows) - RISE + _OTHER_PHASES) * flights
        return level.width * level.height * phases <= self._work.limits.whole_level_states

    def _next_blockage(self, cut_finder: CutFinder, start: int) -> Cell | None:
        """If no changes in the window win: the reachable standing place nearest a goal."""
        reached, states = cut_finder.ticks_from(start) != NEVER, cut_finder.graph.states
        standing = unpack(
            states[reached & (states >= ENDINGS) & (unpack(states).phase == GROUNDED)]
        )
        if reached[WIN] or not len(standing.x):
            return None
        goal, job = self._goal, self._work.job
        distance = GoalDistance(goal.level, goal.character, job, through_walls=True)
        nearest = np.argmin(distance.at(standing.x, standing.y))
        return int(standing.x[nearest]), int(standing.y[nearest])
